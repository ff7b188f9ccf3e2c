"""The paths that survive, beside the routes, which are only some of them."""

from visualizer.base.messages import Message, counted, msg
from visualizer.base.numbers import rounded
from visualizer.solver.grid.solution import Surviving


def surviving_title(surviving: Surviving | None, routes: int) -> Message:
    if surviving is None:
        return msg("Surviving paths: not counted yet")
    if surviving.paths is None:
        return msg("Surviving paths: at least {count}", count=rounded(routes))
    return msg("Surviving paths: {count}", count=rounded(surviving.paths))


def how_they_differ(surviving: Surviving, routes: int, health: str) -> Message:
    if surviving.paths == routes:
        return msg(
            "A route always steps to a neighbour of least need. No other path survives on {health} health.",
            health=health,
        )
    if surviving.paths is None:
        return msg(
            "A route always steps to a neighbour of least need. Other paths may survive on {health} health "
            "too, but counting them here is too much work.",
            health=health,
        )
    return counted(
        "A route always steps to a neighbour of least need. One other path survives on {health} health too, "
        "making {total}.",
        "A route always steps to a neighbour of least need. Another {others} paths survive on {health} "
        "health too, making {total}.",
        surviving.paths - routes,
        others=rounded(surviving.paths - routes),
        health=health,
        total=rounded(surviving.paths),
    )
