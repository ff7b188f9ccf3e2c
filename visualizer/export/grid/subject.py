"""A grid problem, solved for export."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from visualizer.base.digits import digits
from visualizer.base.messages import InputError, Message, Words, msg
from visualizer.base.numbers import cell_name, rounded
from visualizer.base.progress import Progress, portion
from visualizer.export.content import About, Block, ExportSubject, Fact, Run
from visualizer.export.request import Request
from visualizer.scene.grid.analysis import Analysis
from visualizer.scene.grid.change import changes_of
from visualizer.scene.grid.show import GridShow
from visualizer.scene.grid.tree_show import GridTreeShow, grid_recursion, has_tree, shows_tree
from visualizer.scene.grid.what_if import Ripple
from visualizer.scene.grid.whole_show import begin_analyses, show_of
from visualizer.scene.model import Role, Scene, Shade, Show
from visualizer.scene.playing import BOTH
from visualizer.scene.recursion import CALL_VIEWS
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.solution import order_in_use
from visualizer.solver.library import table_rows
from visualizer.solver.trace import EVERYTHING
from visualizer.teaching.grid.catalogue import ORDER_TITLES, method_text, text_of

_LONGEST_ANSWER = 80  # digits that a picture shows whole


def _content(request: Request, progress: Progress) -> Run:
    board, playing = cast(Board, request.case), request.playing
    begun = begin_analyses(board, playing, portion(progress, 0, 2))
    analyses = [
        one.completed(portion(progress, len(begun) + index, 2 * len(begun)))
        for index, one in enumerate(begun)
    ]
    if playing.path is not None:
        assert analyses[0].counts is not None
        analyses[0].counts.path(playing.path)  # refuses a number that is out of range
    changes = changes_of(analyses, playing.edit, lambda _: progress(1))
    show, shows = show_of(analyses, playing, changes)
    ripple = show if isinstance(show, Ripple) else None
    tabled = shows = shows[:1] if ripple else shows
    tree = None
    if shows_tree(board, playing):
        tree = grid_recursion(analyses[0], playing.hide_answer).tree(playing.memo, progress)
        tabled = shows if playing.view == BOTH and playing.memo else []
    names = [_method_title(one) for one in shows]
    methods = msg("{first} beside {second}", first=names[0], second=names[1]) if len(names) > 1 else names[0]
    used = (order_in_use(board.problem, method, playing.order) for method in playing.methods)
    orders = [ORDER_TITLES[order] for order in used if order]
    if not playing.memo and shows_tree(board, playing):
        orders = [msg("Recursive, memo off")]
    if ripple:
        orders = [msg("The change that an edit makes")]
    marked = [msg("Old values in brackets")] if changes and not playing.hide_answer else []
    about = About(
        text_of(board.problem).introduction, [methods, *orders[:1], *marked], lambda _: _facts(shows)
    )

    def run(*, concludes: bool) -> Run:
        near, far = (
            show_of(each, playing, changes, concludes=concludes)[0]
            for each in (analyses, [*map(_unlit, analyses)])
        )
        if tree is not None:
            near, far = (GridTreeShow(one, shows[0], tree, playing.view) for one in (near, far))
        scene, overview = partial(_scene, near, shows[0]), partial(_overview, far, shows[0])
        blocks, traceback = partial(_blocks, tabled, ripple), near.steps - near.fill_steps
        return Run(about, near.steps, scene, overview, blocks, traceback_steps=traceback)

    return replace(run(concludes=True), still=run(concludes=False))


def _unlit(analysis: Analysis) -> Analysis:
    """With no numbers, the finished table must keep the colours of its values beneath the paths."""
    return replace(
        analysis, weights=analysis.weights and replace(analysis.weights, shades=analysis.table_shades)
    )


def _method_title(show: GridShow) -> Message:
    return method_text(show.analysis.solution).title


def _scene(show: Show, first: GridShow, step: int) -> Scene:
    """A step's scene, for a reader who cannot click or hover."""
    scene, text = show.scene(step), text_of(first.analysis.board.problem)
    grid, *tables = scene.panels
    if grid.caption == text.input_caption:
        grid = replace(grid, caption=(grid.caption, "\n", text.introduction.moves))
    lasting = (*Shade, Role.CHANGED, Role.GHOST)  # Step 0 has no marks of its own.
    legend = [entry for entry in scene.legend if step or entry[0] in lasting]
    headline = scene.headline
    if isinstance(headline.figure, str) and "…" in headline.figure:
        answer = first.analysis.solution.answer(first.analysis.counts)
        headline = replace(headline, figure=answer) if len(answer) <= _LONGEST_ANSWER else headline
    return replace(scene, panels=(grid, *tables), legend=legend, headline=headline)


def _overview(show: Show, first: GridShow, step: int) -> Scene:
    """Without the words about numbers and arrows, which a heat map has no room for."""
    scene = _scene(show, first, step)
    grid, *tables = scene.panels
    if any(trail.badges is not None for trail in grid.trails):
        grid = replace(grid, caption=_path_title(first, rounded))
    unseen = (Shade.PATH, Role.READ, Role.CHOSEN)
    legend = [
        (key, msg("changed") if key is Role.CHANGED else words)
        for key, words in scene.legend
        if key not in unseen
    ]
    return replace(
        scene, panels=(grid, *tables), legend=legend, path=scene.uncounted if first.path else scene.path
    )


def _path_title(show: GridShow, written: Callable[[int], str]) -> Message:
    analysis = show.analysis
    assert analysis.counts is not None
    if analysis.solution.method.wrong:
        return msg("The path that the wrong method picks")
    return text_of(analysis.board.problem).path_title(
        written(show.path_number), written(analysis.counts.total)
    )


def _facts(shows: Sequence[GridShow]) -> list[Fact]:
    facts: list[Fact] = []
    for show in shows:
        analysis, text = show.analysis, text_of(show.analysis.board.problem)
        assert analysis.counts is not None
        total, wrong = digits(analysis.counts.total), analysis.solution.method.wrong
        found: list[Fact] = [(msg("Answer"), analysis.solution.answer(analysis.counts))]
        found += [] if wrong else [(text.paths_title, total)]
        if show.path is not None:
            found.append((_path_title(show, digits), " → ".join(map(cell_name, show.path))))
        facts += [(_of(show, name) if len(shows) > 1 else name, value) for name, value in found]
    return facts


def _of(show: GridShow, name: Words) -> Message:
    return msg("{name} ({method})", name=name, method=_method_title(show))


def _blocks(shows: Sequence[GridShow], ripple: Ripple | None, step: int) -> Iterator[Block]:
    """A block for each number that a cell holds, with just the cells that the scene shows."""
    for show in shows:
        table = ripple.table_at(step) if ripple else show.analysis.table
        if table is None:
            raise InputError(
                msg("The {method} method has no table.", method=show.analysis.solution.method.name)
            )
        played = ripple or show
        shown = played.scene(min(step, played.steps)).panels[1].shades(EVERYTHING) != Shade.EMPTY
        recurrence = table.method.recurrence
        for field in range(recurrence.shown):
            counts = field == recurrence.count_field
            yield Block(
                _of(show, msg("Paths") if counts else msg("Values")),
                (),
                len(shown),
                table_rows(table, shown) if recurrence.shown == 1 else _part(table_rows(table, shown), field),
                msg("The grid is too large for exact counts in every cell: they are modulo 1,000,000,007.")
                if counts and not table.exact
                else "",
            )


def _part(rows: Iterator[list[int | list[int] | None]], field: int) -> Iterator[list[int | None]]:
    return ([cell[field] if isinstance(cell, list) else cell for cell in row] for row in rows)


def _recursion_views(request: Request) -> Sequence[str]:
    return CALL_VIEWS if has_tree(cast(Board, request.case), request.playing) else ()


SUBJECT = ExportSubject(_content, recursion_views=_recursion_views)
