"""Sugoroku, solved for export: one of its charts, or its state table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import cast

import numpy as np

from visualizer.base.digits import fraction_digits
from visualizer.base.messages import Words, msg
from visualizer.base.progress import Progress, portion
from visualizer.export.content import About, Block, Content, ExportSubject, Fact, Graph, Run
from visualizer.export.request import Request
from visualizer.scene.model import Scene, Shade
from visualizer.scene.playing import TABLE, Playing
from visualizer.scene.sugoroku.charts import (
    CHART_TITLES,
    SIMULATION_TITLE,
    games_won,
    simulation_chart,
    sugoroku_chart,
)
from visualizer.scene.sugoroku.race_show import RACE, RACE_TITLE, ROUNDS, RaceShow, track_panel, view_on_show
from visualizer.scene.sugoroku.show import StateShow, arithmetic_of, state_show
from visualizer.solver.sugoroku import answer
from visualizer.solver.sugoroku.game import LETTERS, PRIME, Game
from visualizer.solver.sugoroku.simulation import simulate
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.explanation import Headline
from visualizer.teaching.sugoroku.words import INTRODUCTION, METHOD_TITLES, percentage

_SIMULATE = "simulate"


def _views(playing: Playing) -> dict[str, Words]:
    simulated = {_SIMULATE: SIMULATION_TITLE} if playing.simulation else {}
    return {**CHART_TITLES, RACE: RACE_TITLE, TABLE: msg("The state table"), **simulated}


def _content(request: Request, progress: Progress) -> Content:
    game, playing = cast(Game, request.case), request.playing
    inputs = ", ".join(f"{letter} = {value}" for letter, value in zip(LETTERS, game.plain(), strict=True))
    facts, method = partial(_facts, game), playing.method
    if playing.view == TABLE:
        show = state_show(game, playing, progress)
        about = About(INTRODUCTION, [inputs, METHOD_TITLES[method]], facts)
        return Run(
            about,
            show.steps,
            partial(_with_the_track, show),
            show.scene,
            partial(_blocks, show, arithmetic_of(game, playing)),
            glimpse=show.glimpse,
        )
    earlier = cast(Game, playing.edit.before) if playing.edit else None
    if playing.view == RACE:
        race = RaceShow(game, playing.hide_answer, earlier, progress)
        about = About(INTRODUCTION, [inputs], facts)
        return Run(about, race.steps, race.scene, race.scene, partial(_race_blocks, race))
    chance = answer.rounds(game, portion(progress, 0, 2)).probability
    headline = Headline(percentage(chance), msg("is the first player's chance"))
    track = track_panel(game.n, (game.a, game.b)).diagram
    if playing.view == _SIMULATE:
        assert playing.simulation is not None
        games, seed, shown = playing.simulation
        estimates = list(islice(simulate(game, games, seed, portion(progress, 1, 2)), shown))
        closing_in = simulation_chart(estimates, games, None if playing.hide_answer else chance)
        return Graph(
            About(INTRODUCTION, [inputs, games_won(estimates[-1], seed)], facts), closing_in, headline, track
        )
    view = playing.view or ROUNDS
    chart = sugoroku_chart(
        game,
        view,
        cumulative=playing.cumulative,
        hide_answer=playing.hide_answer,
        earlier=earlier,
        progress=portion(progress, 1, 2),
    )
    # The rounds have the race for a picture with the track.
    return Graph(About(INTRODUCTION, [inputs], facts), chart, headline, None if view == ROUNDS else track)


def _with_the_track(show: StateShow, step: int) -> Scene:
    scene, (i, j, _) = show.scene(step), show.state_at(step)
    return replace(scene, panels=[*scene.panels, track_panel(show.game.n, (i, j))])


def _facts(game: Game, progress: Progress) -> list[Fact]:
    facts: list[Fact] = [(msg("Modulo {prime}", prime=PRIME), str(answer.residue(game, progress)))]
    if (fraction := answer.fraction(game, progress)) is not None:
        facts.append((msg("As a fraction"), fraction_digits(fraction)))
    return facts


def _blocks(show: StateShow, arithmetic: str, step: int) -> Iterator[Block]:
    fractions, squares = arithmetic == "fraction", range(1, show.game.n + 1)
    note = msg("The chances are written as decimals, since a spreadsheet takes 2/3 for a date.")
    for turn, panel in enumerate(show.scene(step).panels):
        values = show.trace.values_at(step, EVERYTHING, turn).fields[0 if fractions else 1]
        lines = zip(squares, values, panel.shades(EVERYTHING) != Shade.EMPTY, strict=True)
        rows = ([i, *np.where(shown, line.astype(object), np.array(None))] for i, line, shown in lines)
        yield Block(
            panel.title, ["i \\ j", *map(str, squares)], len(squares), rows, note if fractions else ""
        )


def _race_blocks(show: RaceShow, step: int) -> Iterator[Block]:
    """The chart's numbers, as far as the race has got."""
    header, body = show.chart.rows()
    filled = show.bars_at(step)
    rows = [
        [number, *(chance if index < bars else None for chance, bars in zip(chances, filled, strict=True))]
        for index, (number, *chances) in enumerate(body[: filled[0]])
    ]
    yield Block(show.chart.title, header, len(rows), rows)


SUBJECT = ExportSubject(
    _content, _views, moving=(TABLE, RACE), played={ROUNDS: RACE}, view_on_show=view_on_show
)
