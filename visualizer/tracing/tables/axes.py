"""The names of a table's axes, and the parts of the input that their places stand for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import changes, tagged
from visualizer.tracing.model import Bits, Dimension
from visualizer.tracing.schema import CONTAINER, DICT, GONE, NOWHERE, STRING, TUPLE, Site, Walk
from visualizer.tracing.tables.grid import NEVER_CROPPED, Grid
from visualizer.tracing.tables.masks import BitUse, bit_uses
from visualizer.tracing.tables.passes import Passes, Turns, busiest
from visualizer.tracing.tables.scales import Lazy

SLACK = 2  # by which an axis may be longer than what it walks over
MOST_BITS = 64


class Naming(NamedTuple):
    """A variable that indexes an axis."""

    function: int
    name: str
    offset: int = 0  # the key, less the variable
    loops: Sequence[int] = ()


def dimensions_of(grid: Grid) -> list[Dimension]:
    return [
        _dimension(grid, scale.keys, each)._replace(spelt=grid.log.heap.spelt)
        for scale, each in zip(grid.scales, _namings(grid), strict=True)
    ]


def _dimension(grid: Grid, keys: Sequence[object], namings: list[Naming]) -> Dimension:
    name = namings[0].name if namings else ""
    if type(keys[0]) is int and type(keys[-1]) is int:
        for naming in namings:
            if bits := _bits(grid, naming, keys):
                return Dimension(name, keys, bits=bits)
        for naming in namings:
            if walk := _walk(grid, naming, len(keys) if isinstance(keys, range) else 0):
                over, items, shift = walk
                shift -= naming.offset
                labels = _labels(keys, items, shift)
                return Dimension(name, keys, labels, over, item_name=_subscripted(over, name, shift))
    return Dimension(name, keys)


def _subscripted(name: str, index: str, shift: int) -> str:
    return f"{name}[{index}{f'{shift:+}' if shift else ''}]"


def _bits(grid: Grid, naming: Naming, keys: Sequence[object]) -> Bits | None:
    """None unless the variable is used as a mask, within the loop that moves it."""
    own = [loop for loop in naming.loops if grid.log.sites[loop].name == naming.name][-1:]
    loops = set(own or naming.loops[:1])
    uses = [
        use
        for use in bit_uses(grid.log, naming.function)
        if use.mask == naming.name and loops <= {*use.loops}
    ]
    if naming.offset or not uses:
        return None
    masks = keys if isinstance(keys, range) else [key for key in keys if type(key) is int]
    if len(masks) < len(keys) or masks[0] < 0 or not 0 < (width := masks[-1].bit_length()) <= MOST_BITS:
        return None
    of, members = _members(grid, naming.function, uses, width)

    def picks(place: int) -> str:
        return "{" + ",".join(members[bit] for bit in range(width) if masks[place] >> bit & 1) + "}"

    return Bits(Lazy(len(keys), lambda place: f"{masks[place]:0{width}b}"), Lazy(len(keys), picks), of)


def _members(grid: Grid, function: int, uses: list[BitUse], width: int) -> tuple[str, Sequence[str]]:
    """What each bit stands for: an item of the input that its counter walks over, or else the counter."""
    counted = [use for use in uses if use.counter]
    for use in counted:
        loops = [loop for loop in use.loops if grid.log.sites[loop].name == use.counter]
        if walk := _walk(grid, Naming(function, use.counter, 0, loops[-1:]), width):
            over, items, shift = walk
            if shift == use.offset and width <= len(items):
                return _subscripted(over, use.counter, shift), items
    name, offset = (counted[0].counter, counted[0].offset) if counted else ("", 0)
    return name, [str(bit - offset) for bit in range(width)]


def _labels(keys: Sequence[object], items: Sequence[str], shift: int) -> Sequence[str]:
    def label(place: int) -> str:
        key = keys[place]
        return items[key + shift] if isinstance(key, int) and 0 <= key + shift < len(items) else ""

    return Lazy(len(keys), label)


def _namings(grid: Grid) -> list[list[Naming]]:
    """For each axis, the variables that index it, the likeliest first."""
    log, count = grid.log, len(grid.shape)
    namings: list[list[Naming]] = [[] for _ in range(count)]
    if function := grid.family.function:
        binds = [log.sites[function].binds[place] for place in log.key_parameters[function]]
        names = [
            "" if level.tupled else log.sites[bind].name
            for level, bind in zip(grid.levels, binds, strict=False)
            for _ in level.scales
        ]
        return [[Naming(function, name)] if name else [] for name in names or [""]]
    reads = np.bincount(log.site[grid.read_times])
    readers = [log.sites[each] for each in np.argsort(-reads, kind="stable")[: np.count_nonzero(reads)]]
    writers = busiest(grid)
    diagonal: list[list[Naming]] = [[] for _ in range(count)]  # The i of dp[i][i] tells no axis from another.
    for site in (*writers, *(each for each in readers if each.loops or not writers)):
        if len(site.indices) == 1 and grid.levels[-1].tupled:
            continue
        indices = site.indices[:-1] if site in grid.families.part_sites else site.indices
        named = Counter(index.name for index in indices)
        for own, shared, index in zip(reversed(namings), reversed(diagonal), reversed(indices), strict=False):
            naming = own if named[index.name] == 1 else shared
            moves = index.loops or (grid.filler and site.function == grid.filler)
            if index.name and moves and (site in writers or not naming):
                naming.append(Naming(site.function, index.name, index.offset, index.loops))
    for naming, shared in zip(namings, diagonal, strict=True):
        # A loop's own j names the axis better than the y = j + k that is pushed to.
        naming.sort(
            key=lambda one: bool(one.loops) and all(log.sites[loop].name != one.name for loop in one.loops)
        )
        naming += shared
    if grid.filler and any(site.indices for site in writers):  # as in `key = (i, j)`
        varying = [log.sites[bind].name for bind in log.sites[grid.filler].binds if _varies(grid, bind)]
        if len(varying) == count:
            for naming, name in zip(namings, varying, strict=True):
                naming += [] if naming else [Naming(grid.filler, name)]
    return namings


def _varies(grid: Grid, site: int) -> bool:
    return bool(changes(grid.log.value[grid.log.times(site)])[1:].any())


def _walk(grid: Grid, naming: Naming, size: int) -> tuple[str, Sequence[str], int] | None:
    """The input that a variable indexes most often: its name, its items, and the index less the variable."""
    walks = Counter(
        (walk.variable, walk.name, walk.offset)
        for walk in map(Walk._make, grid.log.facts.get("walks", ()))
        if (walk.function, walk.counter) == naming[:2]
        and (not walk.loops or not naming.loops or max(walk.loops) == max(naming.loops))
    )
    for variable, name, offset in sorted(walks, key=lambda walk: (-walks[walk], abs(walk[2]))):
        items = _items(grid, variable)
        if items and (not size or -1 <= size - len(items) <= SLACK):
            return name, items, offset
    return None


def _items(grid: Grid, variable: str) -> Sequence[str]:
    log, heap = grid.log, grid.log.heap
    binders = log.binders.get(variable, ())
    if changes(log.value[log.times(*(each for each in binders if log.sites[each].loops))])[1:].any():
        return ()  # It is another row at each turn.
    binds = log.track(binders, framed=False)
    time = binds.last(grid.times[-1] if len(grid.times) else len(log))
    code = log.value_at[time] if time != NEVER else 0
    if tagged(code, STRING):
        return str(heap.value(code))
    codes = (
        _input_list(grid, code)
        if tagged(code, CONTAINER)
        else heap.parts(code)
        if tagged(code, TUPLE)
        else []
    )
    # A pair is an item, but a row of a grid is not.
    sizes = {int(heap.sizes[each - CONTAINER]) for each in codes[:10] if tagged(each, CONTAINER)}
    return Lazy(len(codes), lambda place: str(heap.value(codes[place]))) if sizes <= {2} else ()


def _input_list(grid: Grid, code: int) -> list[int]:
    """What a list held, unless it was being filled along with the table."""
    log, container = grid.log, code - CONTAINER
    number = grid.families.family_of(container)
    if number in (-1, grid.number) or log.heap.kinds[container] == DICT:
        return []
    writes = grid.families.all[number].writes
    writes = writes[writes.container == container]
    uses = grid.writes.time if len(grid.writes) else grid.read_times
    if len(writes) and len(uses) and writes.time[-1] > uses[len(uses) // 2]:
        return []
    held = dict(enumerate(log.heap.parts(code)))
    if log.facts.get("declared") and len(writes) and len(held) > NEVER_CROPPED:  # for the largest input
        held = dict(islice(held.items(), int(writes.key.max()) + 1))
    held.update(zip(writes.key.tolist(), log.value[writes.time].tolist(), strict=True))
    return [code for code in held.values() if code != GONE]


def pass_dimension(grid: Grid, passes: Passes) -> Dimension:
    """Each pass is labelled with what its loop was at."""
    log, keys = grid.log, range(len(passes))
    if isinstance(passes, Turns):
        turns = np.where(log.site[passes.began] == passes.loop, passes.began, NEVER)
        binds = [log.sites[bind] for bind in log.sites[passes.loop].binds]
        return _labelled(grid, keys, turns, binds) if binds and turns.max() != NEVER else Dimension("", keys)
    site = busiest(grid)[0]
    began = np.where(passes.starts > 0, grid.writes.time[passes.starts - 1], NEVER)
    for loop in [passes.loop] if passes.loop else site.loops:
        inside = np.array([loop in each.loops for each in log.sites])[log.site[began]] & (began != NEVER)
        turns = np.where(inside, log.track((loop,), framed=False).lasts(began), NEVER)
        binds = [log.sites[bind] for bind in log.sites[loop].binds]
        if binds and inside.any() and changes(turns[inside]).all():
            labelled = _labelled(grid, keys, turns, binds)
            if binds[0].source or labelled.walks_over not in ("", binds[0].name):
                return labelled
            return _by_uses(grid, labelled, site, loop, np.where(inside, began, NEVER))
    return Dimension("", keys)


def _by_uses(grid: Grid, plain: Dimension, site: Site, loop: int, began: Array) -> Dimension:
    """By what each pass read in before it began, as in `w, v = map(int, input().split())`."""
    log = grid.log

    def is_label(use: Site) -> bool:
        binders = log.binders.get(use.variable, [NOWHERE])
        code = log.value_at[log.bindings(use).last(int(began.max()))]
        return all(log.sites[bind].loops[-1:] == [loop] for bind in binders) and not tagged(code, CONTAINER)

    def label(number: int) -> str:
        times = [log.bindings(use).last(int(began[number])) for use in uses] if began[number] != NEVER else []
        return ", ".join(str(log.heap.value(log.value_at[time])) for time in times if time != NEVER)

    uses = [log.sites[use] for use in site.uses if is_label(log.sites[use])]
    over = ", ".join(use.name for use in uses)
    return Dimension(plain.name, plain.keys, Lazy(len(began), label), over, item_name=over) if uses else plain


def _labelled(grid: Grid, keys: range, turns: Array, binds: list[Site]) -> Dimension:
    log = grid.log
    walk = (
        _walk(grid, Naming(binds[0].function, binds[0].name, 0, binds[0].loops[-1:]), 0)
        if not binds[0].source
        else None
    )
    shown = [place for place, bind in enumerate(binds) if bind.source] or range(len(binds))
    inside = np.flatnonzero(turns != NEVER)
    counts = bool((log.value[turns[inside]] == inside).all())

    def label(number: int) -> str:
        if (turn := turns[number]) == NEVER:
            return ""
        if walk:
            return _labels([log.heap.value(log.value_at[turn])], walk[1], walk[2])[0]
        return ", ".join(str(log.heap.value(log.value_at[turn + place])) for place in shown)

    if counts and not walk and len(binds) == 1 and not binds[0].source:
        return Dimension(binds[0].name, keys)
    over = walk[0] if walk else ", ".join(binds[place].name for place in shown)
    if over == "_":
        return Dimension("", keys)
    name = binds[0].name if counts and not binds[0].source else ""
    item_name = _subscripted(over, binds[0].name, walk[2]) if walk else over
    return Dimension(name, keys, Lazy(len(keys), label), over, item_name=item_name)
