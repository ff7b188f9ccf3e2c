"""A program's table on a failing input, against that of a reference."""

from collections.abc import Collection, Sequence
from functools import cached_property, reduce
from typing import Any

import numpy as np

from visualizer.base.clipping import clipped, listed_variables
from visualizer.base.messages import Words, msg
from visualizer.diagnosis.solution_check.pairing import Paired
from visualizer.diagnosis.solution_check.replay import CellWrite, Hint, Replay, shown
from visualizer.tracing.model import Place, Table, Write

_MOST_NAMED, _MOST_LOOKED_BACK = 3, 50


class PairedReplay(Replay):
    def __init__(self, paired: Paired, harmless: Collection[Any], is_mirrored: bool) -> None:
        """`is_mirrored` is whether the reference ran on the input back to front."""
        self.paired, self.is_mirrored = paired, is_mirrored
        self.table, self._own = paired.own.table, paired.own
        wrong = self._wrong_cells(harmless)
        self.wrong = np.zeros(self.table.shape, bool)
        for place in wrong:
            self.wrong[place] = True
        first = self._own.filled + 1
        places = (
            self.table.batch(range(first, len(self.table) + 1)).places.tolist()
            if self._own.last_write
            else []
        )
        writes = [CellWrite(tuple(place), 0, (number,)) for number, place in enumerate(places, first)]
        missing = [
            CellWrite(place, None, (self._due(place, wrong),))
            for place in sorted(wrong - self._own.last_write.keys())
        ]
        self.moments = sorted([*writes, *missing], key=lambda moment: moment.writes)

    @property
    def is_sound(self) -> bool:
        """Whether all is right up to the cell in which the reference finds its answer."""
        return not self.paired.faults and bool(self.paired.agrees_at(self.paired.answer_places[1]))

    def _wrong_cells(self, harmless: Collection[Any]) -> set[Place]:
        """A cell that is not worked out is wrong only if a wrong cell or the answer rests on it."""
        differing = self.paired.differing
        wrong = {one for one in differing if self._own.is_computed(one) or one in self.paired.answer_places}
        waiting = list(wrong)
        while waiting:
            for source in differing.intersection(self.sources(waiting.pop())) - wrong:
                if source in self.paired.faults or self._own.values[source] not in harmless:
                    wrong.add(source)
                    waiting.append(source)
        return wrong

    def _due(self, place: Place, wrong: Collection[Place]) -> int:
        """How many writes are made before a cell that is never written is needed."""
        own = self._own
        times = [own.sources[one][place] - 1 for one in wrong if place in own.sources.get(one, ())]
        if own.has_passes:
            times.append(
                max((n for one, n in own.last_write.items() if one[0] <= place[0]), default=own.filled)
            )
        region = tuple(slice(index, index + 1) for index in place)
        # The row of a pass is on show only once that pass has begun.
        seen = (
            time + more
            for time in sorted(times)
            for more in (0, 1)
            if time + more <= len(self.table)
            and self.table.state(time + more, region).values.item() == own.ids[place]
        )
        return next(seen, len(self.table))

    def held(self, step: int) -> dict[Place, str]:
        writes = self.moments[step - 1].writes[0] if step else self._own.filled
        ids = self.table.state(writes, (slice(None),) * len(self.table.shape)).values
        texts = {one: _text(self.table, one) for one in np.unique(ids).tolist()}
        return {place: texts[one] for place, one in np.ndenumerate(ids)}

    def expected(self, cell: Place) -> str:
        """Nothing, where the reference has no such cell."""
        right, theirs = self.paired.right, self.paired.counterpart(cell)
        if theirs is None or not right.is_meant(theirs):
            return ""
        value = right.values[theirs]
        if self._own.values.get(cell) == value:  # One program's True is another's true, or its 1.
            return _text(self.table, self._own.ids.item(cell))
        if isinstance(value, bool) and value in self._truths:
            return self._truths[value]
        return _text(right.table, right.ids.item(theirs))

    @cached_property
    def _truths(self) -> dict[bool, str]:
        """How the program spells false and true, as far as its table tells."""
        own = self._own
        places = {bool(value): place for place, value in own.values.items() if value in (0, 1)}
        return {truth: _text(self.table, own.ids.item(place)) for truth, place in places.items()}

    def write(self, step: int) -> Write | None:
        moment = self.moments[step - 1]
        return None if moment.plane is None else self.table.write(moment.writes[0])

    def own_cell(self, cell: Place) -> tuple[Table, Place]:
        return self.table, cell

    def reads(self, step: int) -> Sequence[Place]:
        write = self.write(step)
        return (*write.reads, *write.tests) if write else ()

    def sources(self, cell: Place) -> list[Place]:
        if self._own.has_passes and cell[0] and cell not in self._own.last_write:
            return [(cell[0] - 1, *cell[1:])]
        return [source for source in self._own.sources.get(cell, ()) if source != cell]

    def name(self, cell: Place) -> Words:
        name = clipped(self.table.cell_name(cell), 60)
        return (
            msg("{cell} (pass {number})", cell=name, number=self.keys(cell)[0])
            if self.table.unrolled
            else name
        )

    def keys(self, cell: Place) -> list[object]:
        return self.table.keys(cell)

    def fault(self, cell: Place, step: int | None = None) -> Words:
        right = self.paired.right
        facts = {"cell": self.name(cell), "yours": _text(self.table, self._own.ids.item(cell))}
        if right.is_infinite(right.values[self.paired.compared[cell]]):
            return msg("{cell} holds {yours}, but there is no way to reach it", **facts)
        return msg("{cell} holds {yours}, but should hold {right}", right=self.expected(cell), **facts)

    def hint(self, cell: Place) -> Hint:
        if cell not in self._own.last_write:
            return Hint()
        words, named = self._by_its_reads(cell)
        last = self.reads(self.step_of(cell))
        earlier = [self._earlier_read(cell, source) for source in named if source not in last]
        return Hint((words, *earlier), named) if words else Hint(self._lost_value(cell))

    def _by_its_reads(self, cell: Place) -> Hint:
        """How the cells that it reads differ from those that the reference reads."""
        own, right = set(self.sources(cell)), self.paired.right_sources(cell)
        if None in right or not right:
            return Hint()
        missed, extra = sorted(one for one in right - own if one), sorted(own - right)
        if max(len(missed), len(extra)) > _MOST_NAMED:
            return Hint()
        if missed and extra:
            return Hint(
                msg(
                    "It reads {extra}, where the reference reads {missed}.",
                    extra=self._names(extra),
                    missed=self._names(missed),
                ),
                extra,
            )
        if missed:
            return Hint(
                msg(
                    "The reference reads {missed} for it, and your program does not.",
                    missed=self._names(missed),
                )
            )
        if extra:
            return Hint(msg("It reads {extra}, and the reference does not.", extra=self._names(extra)), extra)
        return self._timing(cell)

    def _timing(self, cell: Place) -> Hint:
        own, right, pairs = self._own, self.paired.right, self.paired.compared
        for source in filter(pairs.__contains__, self.sources(cell)):
            is_early = own.reads_early(cell, source)
            if is_early == right.reads_early(pairs[cell], pairs[source]) or source not in own.last_write:
                continue
            if is_early:
                when = msg("It reads {cell} before that is finished.", cell=self.name(source))
            else:
                when = msg(
                    "It reads {cell} after a change that the reference makes only later.",
                    cell=self.name(source),
                )
            return Hint((when, msg("Look at the order and the direction of the loops.")), [source])
        return Hint()

    def _earlier_read(self, cell: Place, source: Place) -> Words:
        """The working on show is that of the last write, which does not have this read."""
        write, name = self.table.write(self._own.sources[cell][source]), self.name(source)
        if not write.variables:
            return msg("The read of {cell} is in an earlier write.", cell=name)
        return msg(
            "The read of {cell} is in an earlier write, when {variables}.",
            cell=name,
            variables=listed_variables(write.variables),
        )

    def _lost_value(self, cell: Place) -> Words:
        """A sum may pass the right value by chance, so the last write must ignore what the cell held."""
        right = self.paired.right.values[self.paired.compared[cell]]
        *earlier, last = (
            self.table.write(int(number)) for number in self.table.history(cell)[-_MOST_LOOKED_BACK:]
        )
        if cell in last.reads or not any(
            one.reads and self.table.values.json(one.value) == right for one in earlier
        ):
            return ""
        return msg("It held {right} earlier, and this write replaces that.", right=self.expected(cell))

    def _names(self, cells: Sequence[Place]) -> Words:
        return reduce(
            lambda first, second: msg("{first}, {second}", first=first, second=second), map(self.name, cells)
        )


def _text(table: Table, value: int) -> str:
    if value < 0:
        return ""
    text = table.values.text(value)
    return clipped(text, 60) if np.isnan(table.values.numbers[value]) else shown(text)
