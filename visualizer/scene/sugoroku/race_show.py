"""The race, one turn a step, and a last step that adds up the bars."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.scene.model import Panel, Scene
from visualizer.scene.playing import TABLE, Playing
from visualizer.scene.sugoroku.charts import rounds_chart
from visualizer.scene.track import Lane, Move, TrackDiagram
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.race import Race, Runner, Standing, rolls_after
from visualizer.solver.trace import Cell, Kind
from visualizer.teaching.explanation import Headline
from visualizer.teaching.sugoroku.formulas import UNKNOWN
from visualizer.teaching.sugoroku.race import ending, opening, turn_explained, won_so_far, worked_square
from visualizer.teaching.sugoroku.words import percentage

ROUNDS, RACE = "rounds", "race"  # as views: the finished chart, and the race that fills it
RACE_TITLE = msg("The race, turn by turn")

_PLAYERS = msg("First"), msg("Second")
_CAPTION = msg("Each player's chance of being on each square")
_RACE_SHAPE, _TRACK_SHAPE = (10, 16), (2, 16)
_HEADROOM = 1.5
_SPREADING, _POURING = 1.0, 1.9  # seconds


def view_on_show(playing: Playing) -> str:
    """A document that names none, and was left part-way through its table, opens there."""
    return playing.view or (ROUNDS if playing.step == 0 else TABLE)


class RaceShow:
    """Making one is slow, and its scenes are instant. `earlier` is a game to keep as an outline."""

    def __init__(
        self,
        game: Game,
        hide_answer: bool = False,
        earlier: Game | None = None,
        progress: Progress = unwatched,
    ) -> None:
        self.race, self._hidden = Race(game, portion(progress, 0, 2)), hide_answer
        self.chart = rounds_chart(game, False, hide_answer, earlier, portion(progress, 1, 2))
        self._lowest_tops = [_lowest_top(runner) for runner in self.race.runners]
        self.headline = Headline(
            UNKNOWN if hide_answer else percentage(self.race.rounds.probability),
            msg("is the first player's chance"),
        )

    @property
    def steps(self) -> int:
        return self.race.turns + 1

    @property
    def fill_steps(self) -> int:
        return self.steps

    def scene(self, step: int) -> Scene:
        race, rolls = self.race, rolls_after(min(step, self.race.turns))
        lanes = [self._lane(player, rolls[player], self.bars_at(step)[player]) for player in (0, 1)]
        diagram, explanation, kind = TrackDiagram(race.game.n, lanes, self.chart), opening(), None
        summary: Words = ""
        if step == self.steps:
            diagram, explanation = replace(diagram, summed=0), ending(race, self._hidden)
        elif step:
            diagram, explanation = (
                replace(diagram, move=self._move(step)),
                turn_explained(race, step, self._hidden),
            )
            kind, summary = Kind.PUSH, "" if self._hidden else won_so_far(race, rolls)
        seconds = _POURING if diagram.move and diagram.move.pours else _SPREADING
        panel = Panel.of_diagram(RACE_TITLE, _CAPTION, _RACE_SHAPE, diagram)
        return Scene([panel], explanation, self.headline, kind=kind, summary=summary, seconds=seconds)

    def bars_at(self, step: int) -> tuple[int, int]:
        """How many rounds of each player the chart has."""
        return (self.chart.count, self.chart.count) if step == self.steps else rolls_after(step)

    def asked(self, step: int, panel: int, cell: Cell) -> Scene:
        """It has no cells to ask about."""
        return self.scene(step)

    def step_of(self, panel: int, cell: Cell) -> int | None:
        return None

    def _lane(self, player: int, rolls: int, bars: int) -> Lane:
        runner = self.race.runners[player]
        standing = runner.standing(rolls)
        return Lane(
            _PLAYERS[player],
            standing,
            max(float(standing.chances.max(initial=0)), self._lowest_tops[player]),
            runner.home(rolls),
            bars,
            UNKNOWN if self._hidden else percentage(self.race.won_by(player, bars)),
        )

    def _move(self, turn: int) -> Move:
        player, rolls = 1 - turn % 2, (turn + 1) // 2
        winning = 0.0 if self._hidden else float(self.race.wins[player][rolls - 1])
        faces, before = self.race.runners[player].faces, self._lane(player, rolls - 1, rolls - 1)
        return Move(player, faces, before, winning, worked_square(self.race, turn))


def _lowest_top(runner: Runner) -> float:
    """A lane's scale follows its tallest bar only so far, so that bars are seen to drain into the goal."""
    on_the_way = runner.standing(max(0, int(np.count_nonzero(runner.short > 0.9)) - 1))
    return min(1 / runner.faces, _HEADROOM * float(on_the_way.chances.max()))


@lru_cache(2)  # The same panel again is not painted again.
def track_panel(goal: int, squares: tuple[int, int]) -> Panel:
    """The track alone, with a token on each of the squares."""
    lanes = [Lane(name, Standing(square, np.ones(1))) for name, square in zip(_PLAYERS, squares, strict=True)]
    return replace(Panel.of_diagram(msg("Track"), "", _TRACK_SHAPE, TrackDiagram(goal, lanes)), is_input=True)
