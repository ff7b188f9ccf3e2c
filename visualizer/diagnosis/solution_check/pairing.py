"""Works out which cell of a reference's table each of a program's cells stands for.

A failing input is so small that some pairing fits any numbers. So the pairing is learnt on larger inputs on
which the two programs give the same answer, and is only then applied to the failing one.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, permutations, product
from statistics import mean, median_low
from typing import Any, NamedTuple

from visualizer.base.progress import Progress
from visualizer.diagnosis.solution_check.sheets import Sheet
from visualizer.tracing.model import Place

FEWEST_SAMPLES = 3
_FEWEST_TELLING = 6  # cells that agree, and not by holding the table's commonest value
_MOST_AXES = 3


class Along(NamedTuple):
    """How the keys along one of the program's axes become those along one of the reference's."""

    axis: int
    shift: int = 0
    is_reversed: bool = False
    from_the_end: bool = False  # Passes may be counted back from the last.

    def places(self, own: Sequence[Any], theirs: Sequence[Any]) -> tuple[int | None, ...]:
        found = {key: at for at, key in enumerate(theirs)}
        if not all(isinstance(key, int) for key in (*own, *theirs)):
            return tuple(found.get(key) if self == Along(self.axis) else None for key in own)
        if self.is_reversed:
            end = max(*own, *theirs)  # A recursion may stop short of the end, so the longer one tells.
            return tuple(found.get(end - key + self.shift) for key in own)
        start = max(theirs) - max(own) if self.from_the_end else 0
        return tuple(found.get(key + start + self.shift) for key in own)


Pairing = tuple[Along, ...]


class Paired:
    """Two finished tables of one input, cell against cell."""

    def __init__(self, own: Sheet, right: Sheet, pairing: Pairing) -> None:
        self.own, self.right, self._pairing = own, right, pairing
        self._keys, rows = own.keys_against(right), own.rows_against(right)
        first, *others = (
            along.places(keys, right.keys[along.axis])
            for along, keys in zip(pairing, self._keys, strict=True)
        )
        self._turns = [*zip(rows, first, strict=True)]  # each with its row here and in the reference
        written = dict(reversed(self._turns))
        self._places = [tuple(written[row] for row in range(len(written))), *others]
        self._originals = [
            {at: index for index, at in reversed(pairs)}
            for pairs in (self._turns, *([*enumerate(places)] for places in others))
        ]

    def counterpart(self, place: Place) -> Place | None:
        found = [0] * len(place)
        for along, places, index in zip(self._pairing, self._places, place, strict=True):
            if (at := places[index]) is None:
                return None
            found[along.axis] = at
        return (*self.right.prefix, *found)

    def original(self, theirs: Place | None) -> Place | None:
        """The inverse of `counterpart`."""
        skipped = len(self.right.prefix)
        if theirs is None or theirs[:skipped] != self.right.prefix:
            return None
        wanted = [
            (indices, theirs[skipped + along.axis])
            for along, indices in zip(self._pairing, self._originals, strict=True)
        ]
        is_there = all(at in indices for indices, at in wanted)
        return tuple(indices[at] for indices, at in wanted) if is_there else None

    def agrees_at(self, place: Place | None) -> bool | None:
        """None where one of them has nothing to say."""
        if place is None or place not in self.own.values:
            return None
        if (theirs := self.counterpart(place)) is None or not self.right.is_meant(theirs):
            return None
        return self.own.agrees(self.own.values[place], self.right, self.right.values[theirs])

    @cached_property
    def compared(self) -> dict[Place, Place]:
        pairs = ((place, self.counterpart(place)) for place in self.own.values)
        return {
            place: theirs for place, theirs in pairs if theirs is not None and self.right.is_meant(theirs)
        }

    @cached_property
    def differing(self) -> set[Place]:
        return {place for place in self.compared if not self.agrees_at(place)}

    @cached_property
    def faults(self) -> set[Place]:
        """Those that differ, but for borders and base cases, which are a matter of taste."""
        own, right = self.own, self.right
        return {
            one for one in self.differing if own.is_computed(one) or right.is_computed(self.compared[one])
        }

    def _tells(self, place: Place) -> bool:
        value = self.right.values[self.compared[place]]
        return (
            self.own.is_computed(place)
            and value != self.right.commonest
            and not self.right.is_infinite(value)
        )

    @cached_property
    def telling(self) -> int:
        """The cells that agree, and would not by chance."""
        return sum(self._tells(place) for place in self.compared.keys() - self.differing)

    @property
    def answer_places(self) -> tuple[Place | None, Place | None]:
        """Where the program takes its answer from, and where the reference would."""
        return self.own.table.answer_place, self.original(self.right.table.answer_place)

    @property
    def keeps_the_answer(self) -> bool:
        """Where the answers agree, a pairing is false if it parts their cells, or leaves one out."""
        own, theirs = self.answer_places
        wanted = self.right.table.answer_place
        is_left_out = own and wanted and theirs is None and self.own.table.calls is None
        return not is_left_out and False not in map(self.agrees_at, (own, theirs))

    @property
    def is_reordered(self) -> bool:
        """Whether the two walk over the same items in different orders, as when only one sorts them."""
        for along, places, dimension in zip(self._pairing, self._places, self.own.dimensions, strict=True):
            own, theirs = dimension.items, self.right.dimensions[along.axis].items
            if any(own) and any(theirs):
                pairs = [(own[index], theirs[at]) for index, at in enumerate(places) if at is not None]
                one, other = (
                    [re.findall(r"[-\w.]+", pair[side]) for pair in pairs if all(pair)] for side in (0, 1)
                )
                if one != other and sorted(one) == sorted(other):
                    return True
        return False

    @property
    def spare_passes(self) -> int:
        """A pass that writes nothing may go uncounted, which would shift all the later ones."""
        return sum(
            len(keys) - len(self.right.keys[along.axis])
            for axis, (along, keys) in enumerate(zip(self._pairing, self._keys, strict=True))
            if (axis == 0 and self.own.has_passes) or (along.axis == 0 and self.right.has_passes)
        )

    @property
    def idles_wrongly(self) -> bool:
        """Whether the reference changes something in a turn that has no row here. No cell could be blamed."""
        axis, ids = len(self.right.prefix) + self._pairing[0].axis, self.right.ids
        return any(
            row == next_row
            and at is not None
            and next_at is not None
            and (ids.take(at, axis) != ids.take(next_at, axis)).any()
            for (row, at), (next_row, next_at) in pairwise(self._turns)
        )

    def right_sources(self, place: Place) -> set[Place | None]:
        """What the reference reads for a cell, in the program's table."""
        return {*map(self.original, self.right.sources.get(self.compared[place], ()))} - {place}

    @cached_property
    def _wiring(self) -> dict[Place, tuple[set[Place], set[Place]]]:
        """For each cell that both work out, what each of them reads, in whichever row."""
        skipped, found = int(self.own.has_passes or self.right.has_passes), {}
        for place, theirs in self.compared.items():
            if self.own.is_computed(place) and self.right.is_computed(theirs):
                one, other = (
                    {read[skipped:] for read in reads if read} - {place[skipped:]}
                    for reads in (self.own.sources[place], self.right_sources(place))
                )
                found[place] = one, other
        return found

    def wired_alike(self, but_for_a_slip: bool) -> list[bool]:
        """For each cell, whether one reads all that the other does. A slip is one wrong read of several."""
        return [
            one <= other
            or other <= one
            or (but_for_a_slip and len(one) == len(other) == len(one & other) + 1 > 1)
            for one, other in self._wiring.values()
        ]

    @property
    def twins(self) -> int:
        """The telling cells that both work out from the very same cells."""
        return sum(
            one == other != set() and self._tells(place) and place not in self.differing
            for place, (one, other) in self._wiring.items()
        )


class Match(NamedTuple):
    pairing: Pairing
    samples: Sequence[Paired]
    is_mirrored: bool  # The reference ran on each input back to front, so like axes run opposite ways.

    @property
    def holds(self) -> bool:
        """Whether the two tables mean the same, though one has a fault.

        Tables that mean different things also agree in many cells: "the best up to house i" is often "the
        best that ends at house i". So if any cells differ, the two must also read alike. Then either they
        agree throughout on inputs that hold half of the evidence, or the fault shows on nearly every input,
        as a wrong base case does. In that case they must also run the same way and end in the same cell.

        One branch may read a wrong neighbour, as dp[i+1][j-1] for dp[i][j-1], if another is the reference's
        own. Without such a branch, that slip cannot be told from another meaning, and nothing is claimed.
        """
        samples = self.samples
        telling, faults = sum(one.telling for one in samples), sum(len(one.faults) for one in samples)
        covered = sum(len(one.compared) for one in samples)
        cells = sum(min(len(one.own.last_write), len(one.right.last_write)) for one in samples)
        if telling < _FEWEST_TELLING or 2 * covered < cells or any(one.is_reordered for one in samples):
            return False
        # By the median input: a wrong branch is taken in half the cells of some, such as "abba" and "baab".
        may_slip = self.ends_alike and sum(one.twins for one in samples) >= _FEWEST_TELLING
        shares = [mean(wiring) for one in samples if (wiring := one.wired_alike(may_slip))]
        if faults and median_low(shares or [0]) < 3 / 4:
            return False
        faultless = [one.telling for one in samples if one.telling and not one.faults]
        if len(faultless) >= FEWEST_SAMPLES and 2 * sum(faultless) >= telling + faults:
            return True
        runs_alike = all(along.is_reversed == self.is_mirrored for along in self.pairing)
        return self.ends_alike and runs_alike and (2 * telling >= faults or 3 * faults <= covered)

    @property
    def ends_alike(self) -> bool:
        ends = [own == right for own, right in (one.answer_places for one in self.samples) if own and right]
        return len(ends) >= FEWEST_SAMPLES and all(ends)

    @property
    def merit(self) -> tuple[bool, int]:
        return self.ends_alike, sum(one.telling - len(one.faults) for one in self.samples)

    def applied(self, own: Sheet, right: Sheet) -> Paired | None:
        paired = Paired(own, right, self.pairing)
        spare = {sample.spare_passes for sample in self.samples if not sample.faults or sample.telling}
        fits = paired.spare_passes in spare and not (paired.is_reordered or paired.idles_wrongly)
        return paired if fits else None

    @property
    def harmless(self) -> set[Any]:
        """What the program keeps in a border that is not the reference's, while all else is right."""
        counts = Counter(
            value
            for sample in self.samples
            if not sample.faults
            for value in {sample.own.values[place] for place in sample.differing & sample.own.read}
        )
        return {value for value, count in counts.items() if 2 * count > len(self.samples)}


def match_of(sheets: Sequence[tuple[Sheet, Sheet]], is_mirrored: bool, progress: Progress) -> Match | None:
    """The best pairing on these inputs, which may yet not hold. Of equally good ones, the plainest."""
    if not sheets or len(sheets[0][0].keys) > _MOST_AXES:
        return None
    found = []
    for pairing in _pairings(sheets):
        progress(0)
        samples = [Paired(own, right, pairing) for own, right in sheets]
        if all(one.keeps_the_answer for one in samples):
            found.append(Match(pairing, samples, is_mirrored))
    return max(found, key=lambda match: match.merit, default=None)


def _pairings(sheets: Sequence[tuple[Sheet, Sheet]]) -> Iterator[Pairing]:
    has_passes = any(sheet.has_passes for sheet in sheets[0])

    def ways(own: int, theirs: int) -> list[Along]:
        kinds = [(False, False), *[(False, True)] * (has_passes and 0 in (own, theirs)), (True, False)]
        distinct: dict[object, Along] = {}
        for kind, shift in product(kinds, (0, 1, -1, 2, -2)):
            along = Along(theirs, shift, *kind)
            places = tuple(
                along.places(one.keys_against(other)[own], other.keys[theirs]) for one, other in sheets
            )
            if any(at is not None for each in places for at in each):
                distinct.setdefault(places, along)
        return list(distinct.values())

    for order in permutations(range(len(sheets[0][0].keys))):
        yield from product(*(ways(own, theirs) for own, theirs in enumerate(order)))
