"""What every traceback shares: how its steps are counted, and how a long path is cut into runs."""

from visualizer.base.messages import Message, msg

MOST_TRACED = 24  # steps that find a path
MOST_WALKED = 12  # steps that walk it


def traceback_counter(step: int, steps: int) -> Message:
    """Both count from the end of the fill."""
    return msg("Path, {step:,} of {steps:,}", step=step, steps=steps)


def gliding_seconds(moves: int) -> float:
    """Of a walk that is a single step."""
    return min(0.4 * moves, 4.0)


def stops_along(cells: int, most: int) -> list[int]:
    """The cells of a path that get a step: all, or else the first, the last and some evenly between."""
    if cells <= most:
        return list(range(cells))
    return [index * (cells - 1) // (most - 1) for index in range(most)]
