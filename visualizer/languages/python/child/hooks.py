"""What the rewritten program calls. Each hook does just what the syntax that it replaces did, and logs it.

They are closures, and repeat a line or two, because they run millions of times. The site after that of a
write or a binding is for what the statement changes in some other way, as `dp[0, :] = 1` and `dp *= 2` do.
"""

from __future__ import annotations

import operator
from collections import deque
from types import BuiltinMethodType
from typing import Any

from visualizer.languages.python.child import journal as limits
from visualizer.languages.python.child.changes import Changes, Snapshot
from visualizer.languages.python.child.codes import KINDS, is_array, is_literal, plain
from visualizer.languages.python.child.journal import BATCH, Journal
from visualizer.languages.python.child.moves import Moves
from visualizer.tracing.schema import (
    CAST,
    DICT,
    GONE,
    LEAVE,
    MISS,
    SITE_BITS,
    TRUE,
    UNKNOWN,
    WRAP,
)

MOST_SPELT_OUT = 8  # items of a slice whose values are kept for the working


def hooks(journal: Journal, site_count: int, misses: list[BaseException], mark: str) -> dict[str, Any]:
    codes, pending, flush = journal.codes, journal.pending, journal.flush
    put, code, number_of = pending.extend, codes.code, codes.number
    known, written_list = codes.numbers.get, codes.written_lists.get
    written_dictionary = codes.written_dictionaries.get
    greatest, least = max, min
    changes = Changes(journal, mark)
    snapshot, compare, checked = changes.snapshot, changes.compare, changes.checked
    taken: dict[tuple[int, int], Snapshot | None] = {}  # between the two halves of `dp *= 2`
    last_rows: list[object] = [journal] * site_count
    last_keys = [-1] * site_count
    steps_left = limits.MOST_STEPS

    def step() -> None:
        nonlocal steps_left
        steps_left -= 1
        if steps_left < 0:
            journal.stop()

    moves = Moves(journal, changes, step)

    def cell(site: int, container: Any, key: Any) -> tuple[Any, int | None]:
        """The innermost container and the key's code, counted from the front. None if it is no one cell."""
        if KINDS.get(type(container)) == DICT:
            return container, code(key)
        if type(key) is tuple and key and is_array(container):
            if not all(type(plain(part)) is int for part in key):
                return container, None
            for part in key[:-1]:
                if not -len(container) <= part < len(container):
                    return container, int(part)
                if part < 0:
                    put((WRAP + number_of(container), int(part), site))
                container = container[part]
            key = key[-1]
        key = plain(key)
        if type(key) not in (int, bool) or not number_of(container):
            return container, None
        if type(container) is deque:
            inside = -len(container) <= key < len(container)
            return container, codes.fronts.get(id(container), 0) + key % len(container) if inside else None
        if -len(container) <= key < 0:
            put((WRAP + number_of(container), key, site))
            return container, key + len(container)
        return container, int(key)

    def through_view(container: Any, key: Any) -> tuple[Any, Any]:
        """A cell of a column or a slice of an array, as a cell of the array."""
        parts = tuple(map(plain, key if type(key) is tuple else (key,)))
        found = all(type(part) is int for part in parts) and codes.views.cell(container, parts)
        return found or (container, key)

    def missed(site: int, container: Any, key: Any, error: BaseException) -> None:
        if number_of(container):
            container, index = cell(site, container, key)
            if index is not None:
                misses[:] = [error]
                put((MISS + number_of(container), index, site))

    def log_read(site: int, container: Any, key: Any, value: Any) -> None:
        if is_array(container) and not number_of(container):
            container, key = through_view(container, key)
        if number_of(container):
            container, index = cell(site, container, key)
            if index is not None:
                put((site + number_of(container), index, code(value)))
                return
        put((site, key if type(key) is int else UNKNOWN, code(value)))

    def read(site: int, container: Any, key: Any) -> Any:
        try:
            value = container[key]
        except IndexError as error:
            missed(site, container, key, error)
            raise
        if type(key) is int and key >= 0 and (number := known(id(container))):
            put((site + number, key, value if type(value) is int else code(value)))
        elif number := written_dictionary(id(container)):
            put((site + number, code(key), code(value)))
        else:
            log_read(site, container, key, value)
        return value

    def row(site: int, container: Any, key: Any) -> Any:
        try:
            value = container[key]
        except IndexError as error:
            missed(site, container, key, error)
            raise
        if value is last_rows[site] and type(key) is int and key == last_keys[site]:
            return value
        if type(key) is int and key >= 0 and type(value) is list:
            last_rows[site], last_keys[site] = value, key
        else:
            last_rows[site] = journal
        log_read(site, container, key, value)
        return value

    def log_span(site: int, container: Any, key: slice) -> None:
        number = number_of(container)
        if number and (type(container) is set or KINDS.get(type(container)) == DICT):
            put((site + number, UNKNOWN, UNKNOWN))
        elif number and (places := _places(container, key)) is not None:
            few = len(places) <= MOST_SPELT_OUT
            values = code(tuple([container[place] for place in places])) if few else UNKNOWN
            front = codes.fronts.get(id(container), 0)
            put((site + number, code((front + places.start, front + places.stop, places.step)), values))

    def span(site: int, container: Any, key: slice) -> Any:
        value = container[key]
        log_span(site, container, key)
        return value

    def whole(site: int, container: Any) -> Any:
        log_span(site, container, slice(None))
        return container

    def write(site: int, value: Any, container: Any, key: Any) -> None:
        nonlocal steps_left
        number = written_list(id(container))
        if not number or type(key) is not int or key < 0:
            write_any(site, value, container, key)
            return
        try:
            container[key] = value
        except IndexError as error:
            missed(site, container, key, error)
            raise
        steps_left -= 1
        if steps_left < 0:
            journal.stop()
        put((site + number, key, value if type(value) is int else code(value)))

    def write_any(site: int, value: Any, container: Any, key: Any) -> None:
        if journal.live and (number := written_dictionary(id(container))):
            coded = code(key)
            container[key] = value
            step()
            put((site + number, coded, code(value)))
            return
        is_numpy = is_array(container)
        inner, index = (
            through_view(container, key) if is_numpy and not number_of(container) else (container, key)
        )
        inner, index = cell(site, inner, index) if journal.live and number_of(inner) else (inner, None)
        whole = index is None or (is_numpy and inner.ndim > 1)
        places = _places(inner, key) if type(key) is slice and type(inner) is list else None
        before = snapshot(site + 1, container) if whole and places is None else None
        number = codes.before_writing(inner) if not whole or places is not None else 0
        size = len(inner) if number else 0
        try:
            container[key] = value
        except IndexError as error:
            missed(site, container, key, error)
            raise
        compare(site + 1, before)
        if number and places is not None:
            log_writes(
                site, inner, places if len(inner) == size else range(places.start, max(size, len(inner)))
            )
        elif number and index is not None:
            if type(inner) not in (list, deque) and KINDS.get(type(inner)) != DICT:
                if code(inner[index]) != code(value):
                    put((CAST, index, site))
                value = inner[index]
            step()
            put((site + number, index, code(value)))

    def log_writes(site: int, container: Any, places: range) -> None:
        nonlocal steps_left
        number = number_of(container)
        steps_left -= len(places)
        if steps_left < 0:  # Half of it would be a table that never was.
            journal.stop()
            return
        for place in places:
            put(
                (
                    CAST,
                    place,
                    site,
                    site + number,
                    place,
                    code(container[place]) if place < len(container) else GONE,
                )
            )

    class Target:
        """Stands for the container in a target of `a[i], b[j] = ...`, so that Python keeps its order."""

        def __init__(self, site: int, container: Any) -> None:
            self.site, self.container = site, container

        def __setitem__(self, key: Any, value: Any) -> None:
            write(self.site, value, self.container, key)

        def __delitem__(self, key: Any) -> None:
            last = type(self.container) is list and type(key) is int and key == -1
            before = snapshot(self.site + 1, self.container, max(len(self.container) - 1, 0) if last else 0)
            del self.container[key]
            compare(self.site + 1, before)

    def fetch(site: int, container: Any, key: Any) -> tuple[Any, Any, Any]:
        if type(container) is not list:
            codes.before_writing(container)  # A defaultdict gains the key as it is read.
        return container, key, read(site, container, key)

    def update(site: int, operation: str, fetched: tuple[Any, Any, Any], operand: Any) -> None:
        container, key, old = fetched
        if type(old) is int or (type(key) is slice and type(old) is list):
            write(site, getattr(operator, operation)(old, operand), container, key)
            return
        before = snapshot(site + 1, old, len(old) if type(old) is list and operation == "iadd" else 0)
        new = getattr(operator, operation)(old, operand)
        compare(site + 1, before)
        if before is not None and new is old and type(key) is not slice:
            container[key] = new  # It was changed where it stands, and that was the step.
        else:
            write(site, new, container, key)

    def before_update(site: int, old: Any, update: int, adds: bool) -> None:
        if type(old) is int:
            put((site, 0, old))
        else:
            put((site, 0, code(old)))
            taken[update, id(old)] = snapshot(update + 1, old, len(old) if adds and type(old) is list else 0)
            if taken[update, id(old)] is None:
                del taken[update, id(old)]

    def after_update(site: int, new: Any) -> None:
        if taken:
            compare(site + 1, taken.pop((site, id(new)), None))
        put((site, 0, new if type(new) is int else code(new)))

    def rebound(site: int, new: Any) -> None:
        """For `dp = sorted(dp)`."""
        if type(new) is int:
            put((site, 0, new))
            return
        put((site, 0, code(new)))
        if (number := number_of(new)) and number >> SITE_BITS not in codes.copies and journal.live:
            changes.remade(site + 1, new)

    class Owner:
        """Stands for the object in `self.dp *= 2`, so that its attribute is still fetched only once."""

        def __init__(self, site: int, use: int, owner: Any) -> None:
            """`site` is a BIND, and `use` the NAME of what the attribute held."""
            object.__setattr__(self, "held", [site, use, owner, None])

        def __getattribute__(self, name: str) -> Any:
            site, use, owner, _ = held = object.__getattribute__(self, "held")
            old = note(use, getattr(owner, name))
            held[3] = None if type(old) is int else snapshot(site + 1, old)
            return old

        def __setattr__(self, name: str, new: Any) -> None:
            site, _, owner, before = object.__getattribute__(self, "held")
            compare(site + 1, before)
            setattr(owner, name, new)
            note(site, new)

    def get(site: int, method: Any, /, *arguments: Any) -> Any:
        value = method(*arguments)
        owner: Any = method.__self__ if type(method) is BuiltinMethodType else None
        # Asking again is safe only for a key whose hash the program did not write.
        if KINDS.get(type(owner)) == DICT and is_literal(arguments[0]) and arguments[0] in owner:
            put((site + number_of(owner), code(arguments[0]), code(value)))
        else:
            put((site, UNKNOWN, code(value)))
        return value

    def grow(site: int, method: Any, /, *arguments: Any) -> Any:
        """append, appendleft, add, extend or setdefault."""
        owner: Any = method.__self__ if type(method) is BuiltinMethodType else None
        number = codes.before_writing(owner)
        if not number:
            return checked(site + 1, method)(*arguments)
        if type(owner) in (set, deque):
            if method.__name__ == "extend" or len(arguments) != 1:
                return checked(site + 1, method)(*arguments)
            return moves.added(site, method, *arguments)
        size = len(owner)
        value = method(*arguments)
        if method.__name__ == "extend":
            log_writes(site, owner, range(size, len(owner)))
        elif len(owner) > size:
            step()
            key, added = (size, owner[size]) if method.__name__ == "append" else (code(arguments[0]), value)
            put((site + number, key, code(added)))
        return value

    def extend(site: int, old: Any, more: Any) -> Any:
        """For `dp += [...]`."""
        if type(old) is not list or not codes.before_writing(old):
            before = snapshot(site + 1, old)
            old += more
            compare(site + 1, before)
            return old
        size = len(old)
        old += more
        log_writes(site, old, range(size, len(old)))
        return old

    def member(site: int, key: Any, container: Any) -> bool:
        found = key in container
        if found and type(container) is set:
            put((site + number_of(container), code(key), TRUE))
        return found

    def note(site: int, value: Any) -> Any:
        put((site, 0, value if type(value) is int else code(value)))
        return value

    def item(site: int, value: Any) -> Any:
        step()
        return note(site, value)

    def built(site: int, made: Any) -> Any:
        if type(made) is list or type(made) is dict:
            put((site + number_of(made), len(made), UNKNOWN))
        return made

    def choose_of_two(site: int, function: Any, first: Any, second: Any) -> Any:
        if type(first) is int is type(second) and (function is greatest or function is least):
            if second > first if function is greatest else second < first:
                put((site, 1, second))
                return second
            put((site, 0, first))
            return first
        value = function(first, second)
        put(
            (
                site,
                0 if value is first else 1 if value is second else -1,
                value if type(value) is int else code(value),
            )
        )
        return value

    def choose(site: int, function: Any, /, *arguments: Any, **options: Any) -> Any:
        value = function(*arguments, **options)
        among: Any = arguments[0] if len(arguments) == 1 else arguments
        winner = -1
        if type(among) is list or type(among) is tuple:
            winner = next((place for place, each in enumerate(among) if each is value), -1)
        elif is_array(among) and among.ndim == 1 and among.dtype.kind in "biuf" and not options:
            winner = int((among == value).argmax())
        put((site, winner, code(value)))
        return value

    def turn(site: int, value: Any = 0) -> bool:
        if len(pending) > BATCH:
            flush()
        put((site, 0, value if type(value) is int else code(value)))
        return True

    def turns(site: int, *values: Any) -> bool:
        """The sites of a loop's variables are in a row."""
        if len(pending) > BATCH:
            flush()
        for value in values:
            put((site, 0, value if type(value) is int else code(value)))
            site += 1
        return True

    def enter(site: int, *arguments: Any) -> bool:
        step()
        return turns(site, 0, *arguments)

    def leave() -> None:
        put((LEAVE, 0, 0))

    reading = (read, row, span, whole, fetch, get, member, note, choose_of_two, choose)
    writing = (
        write,
        Target,
        Owner,
        update,
        before_update,
        after_update,
        rebound,
        grow,
        extend,
        moves.moving,
        moves.bits,
        checked,
    )
    marking = (changes.handed_on, item, built, turn, turns, enter, leave)
    named = {hook.__name__: hook for hook in (*reading, *writing, *marking)}
    return {"live": journal.live, "type": type, "str": str, "put": put} | named


def _places(container: Any, key: slice) -> range | None:
    ends = [plain(end) for end in (key.start, key.stop, key.step)]
    if all(end is None or type(end) is int for end in ends):
        return range(len(container))[slice(*ends)]
    return None
