"""What one run of a program hands on to the next: the place, and the values to compare with."""

import math
from bisect import bisect_right

import numpy as np

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, msg
from visualizer.scene.model import Area, Role
from visualizer.scene.program.bare_show import ProgramShow
from visualizer.scene.program.layout import SliceLayout
from visualizer.solver.trace import Array
from visualizer.tracing.model import Place, Recording, Table

CHANGED = (Role.CHANGED, msg("differs from the last run"))
_MOST_CELLS = 250_000  # Each step looks at all that have changed.


def carried_step(old: ProgramShow, step: int, new: ProgramShow) -> int:
    """The same step if the runs are equally long, and otherwise the one that writes the same cell."""
    if step >= old.steps > 0:
        return new.steps
    if step > old.fill_steps:
        return min(new.fill_steps + step - old.fill_steps, new.steps)
    before, after = old.table, new.table
    if before is not None and after is not None and old.fill_steps != new.fill_steps:
        number = bisect_right(range(1, len(before) + 1), step, key=old.step_of_write)
        if number and len(before.shape) == len(after.shape):
            place = before.write(number).place
            same = tuple(int(along[at]) for along, at in zip(_places_in(after, before), place, strict=True))
            if min(same) >= 0 and len(history := after.history(same)):
                turn = min(bisect_right(before.history(place), number), len(history))
                step += new.step_of_write(int(history[turn - 1])) - old.step_of_write(number)
    return min(step, new.fill_steps)


def _places_in(other: Table, table: Table) -> list[Array]:
    """For each axis of a table, where the other has each of its keys, or -1."""
    found = []
    for ours, theirs in zip(table.dimensions, other.dimensions, strict=True):
        places = {repr(key): at for at, key in enumerate(theirs.keys)}
        found.append(np.array([places.get(repr(key), -1) for key in ours.keys]))
    return found


class Changes:
    """The cells that end with another value than they did in the last run."""

    def __init__(self, table: Table, last: Table) -> None:
        self._table, self._last = table, last
        self._everything = everything = (slice(None),) * len(table.shape)
        self._final = table.state(len(table), everything).values
        places = _places_in(last, table)
        padded = np.pad(last.state(len(last), everything).values, (0, 1), constant_values=-1)
        self._before = padded[np.ix_(*places)]
        now, then = _texts(table, self._final), _texts(last, self._before)
        self._differs: Array = (self._final >= 0) & (self._before >= 0) & (now != then)

    @classmethod
    def since(cls, last_run: Recording | None, recording: Recording, table: Table) -> "Changes | None":
        """None if nothing differs, or the two cannot be compared."""
        if last_run is None or not (last_run.complete and recording.complete):
            return None
        renamed = last_run.main if table.name == recording.main else None
        if (name := table.name if table.name in last_run.tables else renamed) is None:
            return None
        last = last_run.table(name, table.unrolled or not table.rolls, table.in_fractions)
        sizes = math.prod(table.shape), math.prod(last.shape)
        if len(last.shape) != len(table.shape) or not 0 < min(sizes) <= max(sizes) <= _MOST_CELLS:
            return None
        changes = cls(table, last)
        return changes if changes._differs.any() else None

    def area(self, layout: SliceLayout, layer: int, writes: int) -> Area:
        """A cell is marked once it holds the value that it ends with."""
        is_final = self._table.state(writes, self._everything).values == self._final
        places, mask = np.argwhere(self._differs & is_final), np.zeros(layout.shape, bool)
        mask[tuple(layout.cells_of(places[layout.layers_of(places) == layer]).T)] = True
        return Area(mask, Role.CHANGED)

    def about(self, place: Place | None) -> Words:
        if place is None or not self._differs[place]:
            return ""
        value = clipped(self._last.values.text(int(self._before[place])), 40)
        return msg("In the last run it ended as {value}.", value=value)


def _texts(table: Table, ids: Array) -> Array:
    distinct, inverse = np.unique(ids, return_inverse=True)
    texts = np.array([table.values.text(one) if one >= 0 else "" for one in distinct.tolist()], object)
    return texts[inverse].reshape(ids.shape)
