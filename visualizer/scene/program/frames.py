"""What one step of a run draws and says."""

from dataclasses import replace
from typing import NamedTuple

from visualizer.base.formula import leaves
from visualizer.base.messages import Words, msg
from visualizer.scene.model import LegendEntries, Role
from visualizer.scene.program.drawing import MOST_MARKED, Drawing
from visualizer.scene.program.stage import TableStage
from visualizer.scene.program.timeline import CallTimeline, Moment, timeline_of
from visualizer.solver.trace import Cell, Kind
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.teaching.program import moves, steps, words
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.working import givens
from visualizer.tracing.model import CallLog, Finding, Move, Place, Recording, Write

MOST_WORKED = 40  # of a step's writes, whose arrows are drawn


class Frame(NamedTuple):
    drawing: Drawing
    explanation: Explanation
    legend: LegendEntries
    focus: Cell | None = None
    kind: Kind | None = None
    summary: Words = ""
    path: Words = ""
    seconds: float = 0.0  # of its motion, if that is not the usual


class Frames:
    def __init__(self, stage: TableStage, source: SourceLines, recording: Recording, hide: bool) -> None:
        self._stage, self._source, self._hide = stage, source, hide
        self._board, self._table = stage.board, stage.board.table
        self._opening = words.before_the_first_step(self._table, recording)
        warnings = recording.warnings if self._table.name == recording.main else ()
        self._warnings = [one for one in warnings if one.call is None]
        is_main = self._table.calls is recording.calls
        self._call_warnings = {one.call: one for one in recording.warnings if is_main}
        self.timeline = timeline_of(self._table, recording.complete and recording.error is None)

    def at(self, step: int) -> Frame:
        moment, calls = self.timeline.at(step), self._table.calls
        if moment.write is not None and (move := self._table.move(moment.write)):
            frame = self._moving(moment, self._table.step_of(moment.write), move)
        elif moment.write is not None and self._is_of_many(moment.write):
            frame = self._changing(moment, self._table.step_of(moment.write))
        elif moment.write is not None:
            frame = self._writing(moment, self._board.write(moment.write))
        elif moment.call is not None and calls is not None:
            frame = self._calling(moment, calls, moment.call)
        else:
            return Frame(self._stage.drawing(0), self._opening, self._stage.legend())
        return self._with_open_calls(self._with_writes_on_the_way(frame, step), step)

    def line_at(self, step: int) -> int | None:
        moment, calls = self.timeline.at(step), self._table.calls
        if moment.write is not None:
            return self._table.write(moment.write).line or None
        if moment.call is None or calls is None:
            return None
        return self._source.return_line(calls, moment.call) if moment.returns else calls.line(moment.call)

    def last(self) -> Frame:
        """The last step of a run with no traceback also shows which cells the answer is made of."""
        frame, table = self.at(self.timeline.steps), self._table
        if self._hide or not len(table) or len(places := table.answer_sources) < 2:
            return frame
        told = steps.answer_sources(
            table, places, lambda place: table.values.text(self._board.held(len(table), place)[0])
        )
        frame.drawing.mark(table.name, places, Role.PATH)
        is_drawn = any(frame.drawing.find(table.name, place) for place in places)
        return frame._replace(
            explanation=replace(frame.explanation, sentence=lines(frame.explanation.sentence, told)),
            legend=[*frame.legend, *[(Role.PATH, msg("in the answer"))] * is_drawn],
        )

    def failed(self, error: Finding) -> Frame:
        table, missed, legend = self._table, error.at, self._stage.lasting
        place = missed.place if missed and missed.table == table.name else None
        drawing = self._stage.drawing(len(table), place)
        if missed and (slot := drawing.find(missed.table, missed.place)):
            drawing.panes[slot[0]].tags.append((slot[1:], "" if missed.key is None else f"[{missed.key}]"))
            drawing.mark(missed.table, [missed.place], Role.WRONG)
            legend = [(Role.WRONG, msg("out of range")), *legend]
        frame = Frame(
            drawing, steps.explain_failure(error, self._source), legend, drawing.focus(table.name, place)
        )
        return self._with_open_calls(frame, self.timeline.steps)

    def _is_of_many(self, number: int) -> bool:
        return len(self._table.step_of(number)) > 1 or self._table.write(number).by_comparison

    def _moving(self, moment: Moment, numbers: range, move: Move) -> Frame:
        """A step that puts items into a set, a deque, a heap or a bitset, or takes them out."""
        table = self._table
        writes = [self._board.write(number) for number in numbers[-MOST_WORKED:]]
        worked = [write for write in writes if not write.by_comparison]
        shown = (worked or writes)[-1]
        drawing = self._stage.drawing(moment.writes, shown.place, shown.reads)
        for write in worked:
            drawing.write(table.name, write)
        places = [table.place_of(number) for number in numbers[:MOST_MARKED]]
        if len(worked) != 1:
            drawing.mark(table.name, places, Role.CURRENT)
        told, title = moves.told(table, move), self._source.quoted(shown.line)
        explanation = Explanation(title, told)
        if self._board.secret in places:
            explanation = Explanation(title, steps.HIDDEN_VALUE)
        elif len(worked) == 1:
            why = steps.reasons(table, shown) if shown.reads or shown.foreign or shown.tests else ""
            explanation = Explanation(title, lines((told, why), *self._warned(numbers)), shown.working)
        return Frame(
            drawing,
            self._as_return(moment, explanation),
            self._stage.legend(shown),
            drawing.focus(table.name, shown.place),
            Kind.PULL if shown.reads else Kind.BASE,
            steps.variables(shown),
        )

    def _warned(self, numbers: range) -> list[Words]:
        return [words.warning(one) for one in self._warnings if one.write and one.write in numbers]

    def _as_return(self, moment: Moment, explanation: Explanation) -> Explanation:
        """In a recursion, a step that writes is the return of a call."""
        if moment.call is None or self._table.calls is None:
            return explanation
        sentence = lines(explanation.title, explanation.sentence)
        return replace(
            explanation, title=steps.return_title(self._table.calls, moment.call), sentence=sentence
        )

    def _changing(self, moment: Moment, numbers: range) -> Frame:
        """A step that changes many cells, or one in a way that has no working."""
        table = self._table
        writes = [table.write(number) for number in numbers[:MOST_MARKED]]
        kept = [write.place for write in writes if not write.removed]
        drawing = self._stage.drawing(moment.writes, writes[0].place)
        drawing.mark(
            table.name, kept if len(kept) == len(numbers) or not writes[0].fills else (), Role.CURRENT
        )
        if writes[0].fills:
            explanation = steps.explain_filling(table, writes[0], self._source)
        else:
            changed = self._changed(numbers)
            explanation = steps.explain_changes(
                table, writes[0].line, self._source, changed, len(numbers), numbers[-1] == len(table)
            )
        explanation = self._as_return(moment, explanation)
        focus = drawing.focus(table.name, writes[0].place)
        return Frame(drawing, explanation, self._stage.legend(), focus, Kind.BASE)

    def _changed(self, numbers: range) -> list[steps.ChangedCell]:
        """The first few cells that some writes change, before and after all of them."""
        table, board = self._table, self._board

        def text(made: int, place: Place) -> str | None:
            value = board.held(made, place)[0]
            return "?" if place == board.secret else table.values.text(value) if value >= 0 else None

        places = dict.fromkeys(table.write(number).place for number in numbers[: steps.MOST_NAMED])
        return [steps.ChangedCell(at, text(numbers.start - 1, at), text(numbers[-1], at)) for at in places]

    def _with_writes_on_the_way(self, frame: Frame, step: int) -> Frame:
        """A recursion's steps are calls and returns, so what is written between two goes with the second."""
        moment = self.timeline.at(step)
        stop = self._table.step_of(moment.write).start if moment.write else moment.writes + 1
        numbers = range(self.timeline.at(step - 1).writes + 1, stop)
        changed = [one for one in self._changed(numbers) if one.before != one.after] if numbers else []
        if not changed:
            return frame
        count = len(numbers) if len(numbers) > steps.MOST_NAMED else len(changed)
        told = (msg("Just before this:"), steps.list_changes(self._table, changed, count))
        if (first := self._table.write(numbers.start)).fills and self._table.step_of(
            numbers.start
        ) == numbers:
            told = (msg("Just before this:"), steps.filled(self._table, first))
        sentence = lines(frame.explanation.sentence, told)
        return frame._replace(explanation=replace(frame.explanation, sentence=sentence))

    def _writing(self, moment: Moment, write: Write) -> Frame:
        table = self._table
        drawing = self._stage.drawing(moment.writes, write.place, (*write.chosen, *write.reads, *write.tests))
        drawing.write(table.name, write)
        if write.place == self._board.secret:
            explanation = steps.withheld(table, write.place, self._source.quoted(write.line))
        else:
            value, written = self._board.held(moment.writes - 1, write.place)
            before = table.values.text(value) if written and value >= 0 else None
            explanation = steps.explain_write(table, write, self._source, before)
            drawn = [
                steps.spelling(table, write, one)
                for one in write.reads[:MOST_MARKED]
                if drawing.find(table.name, one)
            ]
            explanation = replace(explanation, given=givens(write, drawn))
        remarks: list[Words] = [
            words.warning(one)
            for one in self._warnings
            if one.write == moment.write and one.message not in write.faults
        ]
        remarks[:0] = self._changed_since(moment.writes, write)
        # A variable might hold the answer.
        scope = "" if self._hide else steps.in_scope(table, moment.writes, write)
        if moment.call is not None and table.calls is not None:
            remarks.append(scope)  # The open calls take the summary's place.
            remarks.insert(0, explanation.title)
            explanation = replace(explanation, title=steps.return_title(table.calls, moment.call))
        return Frame(
            drawing,
            replace(explanation, sentence=lines(explanation.sentence, *remarks)),
            self._stage.legend(write),
            drawing.focus(table.name, write.place),
            Kind.PULL if write.reads else Kind.BASE,
            lines(steps.variables(write), scope),
        )

    def _changed_since(self, writes: int, write: Write) -> list[Words]:
        """Of a cell that was read and no longer shows what the working has for it, as in a swap."""
        table, shared = self._table, any(one.kind == "shared-rows" for one in self._warnings)
        for leaf in leaves(write.working.expression or ""):
            if leaf.cell and leaf.cell.table == table.name and (place := leaf.cell.place) != write.place:
                value = self._board.held(writes, place)[0]
                is_whole = leaf.value and leaf.name == steps.spelling(table, write, place)
                if is_whole and value >= 0 and table.values.text(value) not in (leaf.value, "?"):
                    return [steps.changed_since(leaf.name, leaf.value, shared)]
        return []

    def _calling(self, moment: Moment, calls: CallLog, call: int) -> Frame:
        name, place, parent = self._table.name, calls.stands_at(call), int(calls.parents[call])
        caller = calls.stands_at(parent) if parent >= 0 else None
        drawing = self._stage.drawing(moment.writes, place or caller, [caller] if caller else ())
        if place:
            drawing.mark(name, [place], Role.CURRENT)
        if moment.returns:
            result, secret = int(calls.results[call]), place is not None and place == self._board.secret
            value = (
                "?"
                if result < 0 or secret or (self._hide and parent < 0)
                else self._table.values.text(result)
            )
            explanation = steps.explain_return(self._table, calls, call, value, self._source)
            if warning := self._call_warnings.get(call):
                told = lines(explanation.sentence, words.warning(warning))
                explanation = replace(explanation, sentence=told)
        else:
            explanation = steps.explain_call(self._table, calls, call, self._source)
        if place and caller and calls.hits[call]:
            drawing.point(name, place, caller, Role.READ)
        kind = Kind.MEMO_HIT if calls.hits[call] else Kind.BASE if moment.returns else Kind.CALL
        return Frame(drawing, explanation, self._stage.legend(), drawing.focus(name, place), kind)

    def _with_open_calls(self, frame: Frame, step: int) -> Frame:
        timeline = self.timeline
        if not isinstance(timeline, CallTimeline) or step > timeline.end:
            return frame
        stack, (made, hits, depth) = timeline.stack(step), timeline.tally(step)
        places = filter(None, map(timeline.calls.stands_at, stack))
        frame.drawing.walk(self._table.name, places, Role.OPEN_CALL)
        return frame._replace(
            summary=lines(steps.open_calls(timeline.calls, stack, depth), words.call_tally(made, hits)),
            legend=[*frame.legend, (Role.OPEN_CALL, msg("open calls"))],
        )
