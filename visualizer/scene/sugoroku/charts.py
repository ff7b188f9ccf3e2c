"""Sugoroku's charts."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from visualizer.base.messages import Message, counted, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.scene.chart import Bars, Chart, Convergence, HeatChart, Series
from visualizer.solver.sugoroku.answer import rounds
from visualizer.solver.sugoroku.chances import ALMOST_SURE, winning_chances
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.losers import losers
from visualizer.solver.sugoroku.simulation import CONFIDENCE, Estimate
from visualizer.solver.sugoroku.starts import start_chances
from visualizer.solver.trace import Array
from visualizer.teaching.sugoroku.words import percentage

CHART_TITLES = {
    "rounds": msg("Who wins, and in which round"),
    "loser": msg("Where the loser stands at the end"),
    "starts": msg("First player's chance by start"),
}
SIMULATION_TITLE = msg("The estimate, game by game")

_CHANCE = msg("Chance")
_FIRST_WINS, _SECOND_WINS = msg("First wins"), msg("Second wins")
_TOO_SHORT_TO_SEE = 1e-3  # of the tallest bar
_FEWEST_SHOWN = 10


def sugoroku_chart(
    game: Game,
    kind: str,
    *,
    cumulative: bool = False,
    hide_answer: bool = False,
    earlier: Game | None = None,
    progress: Progress = unwatched,
) -> Chart:
    """`kind` is a key of CHART_TITLES. Only the rounds can be cumulative, or outline an `earlier` game."""
    builders: dict[str, Callable[[], Chart]] = {
        "rounds": lambda: rounds_chart(game, cumulative, hide_answer, earlier, progress),
        "loser": lambda: _loser_chart(game, hide_answer, progress),
        "starts": lambda: _starts_chart(game, hide_answer, progress),
    }
    return builders[kind]()


def rounds_chart(
    game: Game, cumulative: bool, hidden: bool, earlier: Game | None, progress: Progress
) -> Bars:
    if earlier is None or hidden:
        return _one_game_by_round(game, cumulative, hidden, progress)
    new, old = (
        _one_game_by_round(one, cumulative, hidden, portion(progress, index, 2))
        for index, one in enumerate((game, earlier))
    )
    shown = range(min(new.shown.start, old.shown.start), max(new.shown.stop, old.shown.stop))
    beyond = 0, max(0, shown[-1] - old.count)
    outlines = (
        np.pad(np.asarray(one.values), beyond, "edge" if cumulative else "constant") for one in old.series
    )
    return replace(
        new,
        series=[replace(one, earlier=line) for one, line in zip(new.series, outlines, strict=True)],
        shown=shown,
        tallest=max(new.tallest, old.tallest),
        earlier_legend=msg("Before the change ({first})", first=old.series[0].legend),
    )


def _one_game_by_round(game: Game, cumulative: bool, hidden: bool, progress: Progress) -> Bars:
    found = rounds(game, progress)
    totals = found.probability, found.second_probability
    lines = [found.first, found.second]
    shown = _worth_showing(found.first + found.second)
    if cumulative:
        lines = [_running(line, total) for line, total in zip(lines, totals, strict=True)]
    return Bars(
        title=msg("Who has won by each round") if cumulative else CHART_TITLES["rounds"],
        x_label=msg("Round"),
        y_label=_CHANCE,
        series=_players(lines, totals, hidden),
        count=len(found.first),
        shown=shown,
        tallest=_tallest(lines, hidden),
        place=_by_round if cumulative else _in_round,
    )


def _running(chances: Array, total: float) -> Array:
    """Running sums that reach the total with the last chance above 0, and never 1 before it."""
    sums: Array = np.minimum(np.cumsum(chances), min(total, ALMOST_SURE))
    if total:
        sums[np.flatnonzero(chances)[-1] :] = total
    return sums


def _loser_chart(game: Game, hidden: bool, progress: Progress) -> Bars:
    found = losers(game, progress)
    totals = winning_chances(game, found.first_wins.sum(), found.second_wins.sum())
    return Bars(
        title=CHART_TITLES["loser"],
        x_label=msg("Loser's square"),
        y_label=_CHANCE,
        series=_players(found, totals, hidden),
        count=game.n - 1,
        shown=_worth_showing(found.first_wins + found.second_wins),
        tallest=_tallest(found, hidden),
        place=_on_square,
    )


def _players(lines: Sequence[Array], totals: Sequence[float], hidden: bool) -> list[Series]:
    return [
        Series(name, name, player, None)
        if hidden
        else Series(name, msg("{name}, {chance}", name=name, chance=percentage(total)), player, line)
        for player, (name, line, total) in enumerate(
            zip((_FIRST_WINS, _SECOND_WINS), lines, totals, strict=True)
        )
    ]


def _tallest(lines: Sequence[Array], hidden: bool) -> float:
    """An axis that ended at the tallest bar would give a hidden answer away."""
    tallest = float(np.max(lines))
    return float(10 ** np.ceil(np.log10(tallest))) if hidden else tallest


def _worth_showing(chances: Array) -> range:
    """The stretch with bars tall enough to see, with a little room on each side."""
    visible = np.flatnonzero(chances >= chances.max() * _TOO_SHORT_TO_SEE) + 1
    low, high = int(visible[0]), int(visible[-1])
    room = max(1, (_FEWEST_SHOWN - (high - low)) // 2)
    low = 1 if low - room <= (high - low) // 2 else low - room
    return range(low, min(max(high + room, _FEWEST_SHOWN), len(chances)) + 1)


def _starts_chart(game: Game, hidden: bool, progress: Progress) -> HeatChart:
    chances = start_chances(game, progress)
    return HeatChart(
        title=CHART_TITLES["starts"],
        x_label=msg("Second starts on B"),
        y_label=msg("First starts on A"),
        size=game.n - 1,
        values=None if hidden else chances,
        value_label=_FIRST_WINS,
        marker=(game.b, game.a),
        marker_legend=msg("This game"),
        even_legend=msg("Fair"),
        below_legend=msg("Second is favoured"),
        corner="A \\ B",
        place=_from_squares,
    )


def simulation_chart(estimates: Sequence[Estimate], planned: int, exact: float | None) -> Convergence:
    """The estimates so far, of `planned` games. Without `exact`, the chart keeps the answer back."""
    lows, highs = np.array([estimate.band for estimate in estimates]).reshape(-1, 2).T
    return Convergence(
        title=SIMULATION_TITLE,
        x_label=msg("Games played"),
        y_label=_FIRST_WINS,
        planned=planned,
        trials=np.array([estimate.games for estimate in estimates], int),
        estimates=np.array([estimate.chance for estimate in estimates]),
        lows=lows,
        highs=highs,
        exact=exact,
        estimate_legend=(
            msg("Estimate, {chance}", chance=percentage(estimates[-1].chance))
            if estimates
            else msg("Estimate")
        ),
        band_legend=msg("{level} band", level=f"{CONFIDENCE:.0%}"),
        exact_legend="" if exact is None else msg("Exact, {chance}", chance=percentage(exact)),
        place=_after_games,
    )


def games_won(estimate: Estimate, seed: int) -> Message:
    return msg(
        "With seed {seed}, the first player won {wins:,} of {games:,}.",
        seed=seed,
        wins=estimate.wins,
        games=estimate.games,
    )


def _in_round(number: int) -> Message:
    return msg("In round {number}.", number=number)


def _by_round(number: int) -> Message:
    return msg("By the end of round {number}.", number=number)


def _on_square(square: int) -> Message:
    return msg("The loser is on square {square}.", square=square)


def _from_squares(b: int, a: int) -> Message:
    return msg("A = {a} and B = {b}.", a=a, b=b)


def _after_games(games: int) -> Message:
    return counted("After {count:,} game.", "After {count:,} games.", games)
