"""A recording of a user's program, for export. Nothing here runs the program."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import cast

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.export.content import About, Block, ExportSubject, Fact, Run, Verbatim, run_of_scenes
from visualizer.export.program.heading import details, problem, worksheet
from visualizer.export.request import Request
from visualizer.scene.model import Role, Scene, Shade
from visualizer.scene.program.layout import SliceLayout
from visualizer.scene.program.show import ProgramShow, shown_table
from visualizer.scene.program.table_show import TableShow
from visualizer.scene.program.tree_show import ProgramTreeShow
from visualizer.scene.program.views import viewed_show, views_of
from visualizer.solver.program.program import Program
from visualizer.solver.trace import Array
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.words import INTRODUCTION, notices, tamed, without_a_table
from visualizer.tracing.model import NOTHING, Recording, Table
from visualizer.tracing.result import result_json

_LONGEST_FACT = 60


def _recording(request: Request) -> Recording:
    if request.recording is None:
        raise InputError(msg("There is no run to export. Run the program first."))
    return request.recording


def _content(request: Request, progress: Progress) -> Run:
    program = cast(Program, request.case)
    if run_of_a_failure := _two_tables(program, request):
        return run_of_a_failure
    recording = _recording(request)
    show = viewed_show(recording, request.playing, progress, source=program.source)
    answer = recording.answer or ""
    about = About(
        worksheet(program, show.table) if request.playing.hide_answer else INTRODUCTION,
        details(
            program, request.playing.hide_answer, not isinstance(show, ProgramTreeShow) or show.tree.memo
        ),
        lambda _: _facts(recording),
        [Verbatim(msg("Program"), program.source, program.language), Verbatim(msg("Input"), program.input)],
        Verbatim(msg("Output"), answer) if "\n" in answer or len(answer) > _LONGEST_FACT else None,
        partial(problem, program, recording, show.table),
    )
    scenes = partial(_scene, show), partial(_overview, show)
    traceback = show.steps - show.fill_steps
    run = partial(Run, about, show.steps, *scenes, traceback_steps=traceback, line_at=show.line_at)
    if isinstance(show, TableShow):
        return run(partial(_table_blocks, show), show.whole, _cells(show.table))
    if isinstance(show, ProgramTreeShow) and isinstance(show.base, TableShow) and show.both:
        return run(partial(_table_blocks, show.base), show.base.whole, _cells(show.base.table))
    note = msg("The program has no table, so the file holds only its answer.")
    rows = [[line] for line in ("" if request.playing.hide_answer else answer).splitlines()]
    return run(lambda step: iter([Block("", (), len(rows), rows, note)]), lambda step: ())


def _cells(table: Table) -> int:
    return math.prod(table.shape) if table.states is None else len(table.states) * (len(table.shape) + 1)


def _two_tables(program: Program, request: Request) -> Run | None:
    if request.failure is None:
        return None
    from visualizer.scene.solution_check import failure_show  # Late, since it brings in the judge.

    verdict, diagnosis = request.failure
    if (
        verdict.failure is None
        or (show := failure_show(verdict, diagnosis, request.playing, program.source)) is None
    ):
        return None
    code = Verbatim(msg("Program"), program.source, program.language)
    listings = [code, Verbatim(msg("Input"), verdict.failure.text)]
    given = details(replace(program, input=verdict.failure.text), request.playing.hide_answer, True)
    about = About(INTRODUCTION, given, lambda _: [(msg("Diagnosis"), diagnosis.words)], listings)
    return replace(run_of_scenes(about, show.steps, show.scene), line_at=show.line_at)


def _facts(recording: Recording) -> list[Fact]:
    if (error := recording.error) is None:
        return []
    name = msg("Error") if error.line is None else msg("Error on line {line}", line=error.line)
    return [(name, tamed(error.message))]


def _scene(show: ProgramShow, step: int) -> Scene:
    """A step's scene, for a reader who has no window round it."""
    scene, recording = show.scene(step), show.recording
    legend = [entry for entry in scene.legend if step or isinstance(entry[0], Shade)]  # Step 0 has no marks.
    explanation = replace(scene.explanation, sentence=lines(scene.explanation.sentence, scene.summary))
    bare = show.table is None and scene.tree is None
    notes = without_a_table(recording).sentence if bare else tamed(tuple(recording.notes))
    remarks = (notes, *notices(recording))
    return replace(scene, explanation=explanation, summary="", legend=legend, uncounted=remarks)


def _overview(show: ProgramShow, step: int) -> Scene:
    scene, unseen = _scene(show, step), (Role.READ, Role.CHOSEN)
    return replace(scene, legend=[entry for entry in scene.legend if entry[0] not in unseen])


def _result(request: Request, progress: Progress) -> Iterator[str]:
    return result_json(
        _recording(request), request.playing.table, progress, cast(Program, request.case).expected
    )


def _recursion_views(request: Request) -> Sequence[str]:
    recording = None if request.failure else request.recording
    return () if recording is None else views_of(recording, shown_table(recording, request.playing))


def _plain(table: Table, value: int) -> str:
    """A string loses its quotes, and a limit such as INT_MAX is a number."""
    values = table.values
    text = values.text(value)
    return str(values.json(value)) if text.startswith(("'", '"')) or text in table.limits else text


def _state_block(show: TableShow, step: int, states: Array) -> Block:
    table = show.table
    values = table.state_at(show.writes_at(step), states).values.tolist()
    rows: Iterator[list[str | None]] = (
        [
            *(str(one.keys[at]) for one, at in zip(table.dimensions, place, strict=True)),
            _plain(table, value) if value >= 0 and tuple(place) != show.board.secret else None,
        ]
        for place, value in zip(states.tolist(), values, strict=True)
    )
    return Block(table.name, [*(one.name for one in table.dimensions), table.name], len(states), rows)


def _table_blocks(show: TableShow, step: int) -> Iterator[Block]:
    """One for each slice. Keys that are not 0, 1, 2 and so on head the rows and the columns."""
    if (states := show.table.states) is not None:
        yield _state_block(show, step, states)
        return
    table, layout, secret = show.table, SliceLayout(show.table), show.board.secret
    writes, (height, width) = show.writes_at(step), layout.shape
    keyed = any(axis.key or axis.origin for axis in (layout.rows, layout.columns) if axis)
    header = [*[""] * bool(layout.rows), *map(str, layout.dimensions[-1].keys)] if keyed else []

    def rows(layer: int) -> Iterator[list[str | None]]:
        hidden = layout.cell_of(secret) if secret and layout.layer_of(secret) == layer else None
        for row in range(height):
            values = layout.state(writes, layer, (slice(row, row + 1), slice(0, width))).values[0].tolist()
            if hidden and hidden[0] == row:
                values[hidden[1]] = NOTHING
            label = [str(layout.dimensions[-2].keys[row])] if keyed and layout.rows else []
            yield [*label, *(_plain(table, value) if value >= 0 else None for value in values)]

    for layer in range(layout.layers):
        yield Block(layout.title(layer), header, height, rows(layer))


SUBJECT = ExportSubject(_content, result=_result, recursion_views=_recursion_views)
