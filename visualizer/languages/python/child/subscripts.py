"""The hooks for subscripts, on which a recorded run spends most of its time.

Each place in the source gets a hook of its own, which remembers the list that it last met. The usual case
then needs no search: the same list again, and a plain index. `dp[i][j]` is one call, not two. That is quicker
than writing the same tests out in the rewritten program, where what is remembered has to be looked up.

A hook sets what it remembers, and uses it, with no call in between, so no other thread can come between.
"""

from __future__ import annotations

import operator
from collections import deque
from collections.abc import Callable
from typing import Any

from visualizer.languages.python.child.changes import Changes
from visualizer.languages.python.child.codes import KINDS, is_array, plain
from visualizer.languages.python.child.journal import Journal, Steps
from visualizer.tracing.schema import CAST, CONTAINER, DICT, MISS, SITE_BITS, UNKNOWN, WRAP

MOST_SPELT_OUT = 8  # items of a slice whose values are kept for the working
NOTHING, WHOLE = object(), slice(None)

Hook = Callable[..., Any]


def hook_makers(
    journal: Journal, changes: Changes, steps: Steps, misses: list[BaseException]
) -> dict[str, Callable[..., Hook]]:
    """Returns, by name, the functions that make a hook for a given site."""
    codes = journal.codes
    put, code, number_of = journal.pending.extend, codes.code, codes.number
    known, written_list = codes.numbers.get, codes.written_lists.get
    written_dictionary = codes.written_dictionaries.get
    snapshot, compare = changes.snapshot, changes.compare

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

    def log_row(site: int, table: Any, at: Any, row: Any) -> Any:
        """Returns the row if it need not be logged again while it is found at the same place."""
        if type(at) is not int or at < 0 or type(row) is not list:
            log_read(site, table, at, row)
            return NOTHING
        if (outer := known(id(table))) and (inner := known(id(row))):
            put((site + outer, at, CONTAINER + (inner >> SITE_BITS)))
        else:
            log_read(site, table, at, row)
        return row

    def log_span(site: int, container: Any, key: slice) -> None:
        number = number_of(container)
        if number and (type(container) is set or KINDS.get(type(container)) == DICT):
            put((site + number, UNKNOWN, UNKNOWN))
        elif number and (places := _places(container, key)) is not None:
            few = len(places) <= MOST_SPELT_OUT
            values = code(tuple([container[place] for place in places])) if few else UNKNOWN
            front = codes.fronts.get(id(container), 0)
            put((site + number, code((front + places.start, front + places.stop, places.step)), values))

    def write_any(site: int, value: Any, container: Any, key: Any) -> None:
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
            reached = places if len(inner) == size else range(places.start, max(size, len(inner)))
            steps.log_writes(site, inner, reached)
        elif number and index is not None:
            if type(inner) not in (list, deque) and KINDS.get(type(inner)) != DICT:
                if code(inner[index]) != code(value):
                    put((CAST, index, site))
                value = inner[index]
            steps.take()
            put((site + number, index, code(value)))

    def reader(site: int) -> Hook:
        last: object = NOTHING
        head = 0

        def read(container: Any, key: Any) -> Any:
            nonlocal last, head
            try:
                value = container[key]
            except IndexError as error:
                missed(site, container, key, error)
                raise
            if type(key) is int and key >= 0 and container is last:
                put((head, key, value if type(value) is int else code(value)))
            elif type(key) is int and key >= 0 and (number := known(id(container))):
                last, head = container, site + number
                put((head, key, value if type(value) is int else code(value)))
            elif number := written_dictionary(id(container)):
                put((site + number, code(key), value if type(value) is int else code(value)))
            else:
                log_read(site, container, key, value)
            return value

        return read

    def row_finder(site: int) -> Hook:
        last: object = NOTHING
        last_at = 0

        def find(table: Any, at: Any) -> Any:
            nonlocal last, last_at
            try:
                row = table[at]
            except IndexError as error:
                missed(site, table, at, error)
                raise
            if not (type(at) is int and row is last and at == last_at):
                last, last_at = log_row(site, table, at, row), at
            return row

        return find

    def row_reader(site: int, row_site: int) -> Hook:
        read = reader(site)
        last: object = NOTHING
        last_at = head = 0

        def read_in_row(table: Any, at: Any, key: Any) -> Any:
            nonlocal last, last_at, head
            try:
                row = table[at]
            except IndexError as error:
                missed(row_site, table, at, error)
                raise
            if not (type(at) is int is type(key) and key >= 0 and row is last and at == last_at):
                is_list = log_row(row_site, table, at, row) is row
                if not (is_list and type(key) is int and key >= 0 and (number := known(id(row)))):
                    last = NOTHING
                    return read(row, key)
                last, last_at, head = row, at, site + number
            try:
                value = row[key]
            except IndexError as error:
                missed(site, row, key, error)
                raise
            put((head, key, value if type(value) is int else code(value)))
            return value

        return read_in_row

    def writer(site: int) -> Hook:
        last: object = NOTHING
        head = 0

        def write(value: Any, container: Any, key: Any) -> None:
            nonlocal last, head
            if type(key) is int and key >= 0 and container is last:
                begun, coded = head, key
            elif type(key) is int and key >= 0 and (number := written_list(id(container))):
                last, head = container, site + number
                begun, coded = head, key
            elif journal.live and (number := written_dictionary(id(container))):
                begun, coded = site + number, code(key)
            else:
                write_any(site, value, container, key)
                return
            try:
                container[key] = value
            except IndexError as error:
                missed(site, container, key, error)
                raise
            steps.left -= 1
            if steps.left < 0:
                journal.stop()
            put((begun, coded, value if type(value) is int else code(value)))

        return write

    def row_writer(site: int, row_site: int) -> Hook:
        write = writer(site)
        last: object = NOTHING
        last_at = head = 0

        def write_in_row(value: Any, table: Any, at: Any, key: Any) -> None:
            nonlocal last, last_at, head
            try:
                row = table[at]
            except IndexError as error:
                missed(row_site, table, at, error)
                raise
            if not (type(at) is int is type(key) and key >= 0 and row is last and at == last_at):
                is_list = log_row(row_site, table, at, row) is row
                if not (is_list and type(key) is int and key >= 0 and (number := written_list(id(row)))):
                    last = NOTHING
                    write(value, row, key)
                    return
                last, last_at, head = row, at, site + number
            begun = head
            try:
                row[key] = value
            except IndexError as error:
                missed(site, row, key, error)
                raise
            steps.left -= 1
            if steps.left < 0:
                journal.stop()
            put((begun, key, value if type(value) is int else code(value)))

        return write_in_row

    def slicer(site: int) -> Hook:
        def span(container: Any, key: slice) -> Any:
            value = container[key]
            log_span(site, container, key)
            return value

        return span

    def spanner(site: int) -> Hook:
        def whole(container: Any) -> Any:
            log_span(site, container, WHOLE)
            return container

        return whole

    def target(site: int) -> Hook:
        write = writer(site)

        class Target:
            """Stands for the container in a target of `a[i], b[j] = ...`, so that Python keeps its order."""

            def __init__(self, container: Any) -> None:
                self.container = container

            def __setitem__(self, key: Any, value: Any) -> None:
                write(value, self.container, key)

            def __delitem__(self, key: Any) -> None:
                last = type(self.container) is list and type(key) is int and key == -1
                before = snapshot(site + 1, self.container, max(len(self.container) - 1, 0) if last else 0)
                del self.container[key]
                compare(site + 1, before)

        return Target

    def fetcher(site: int) -> Hook:
        """For the first half of `dp[i] += ...`."""
        read = reader(site)

        def fetch(container: Any, key: Any) -> tuple[Any, Any, Any]:
            if type(container) is not list:
                codes.before_writing(container)  # A defaultdict gains the key as it is read.
            return container, key, read(container, key)

        return fetch

    def updater(site: int, operation: str) -> Hook:
        write, operate = writer(site), getattr(operator, operation)

        def update(fetched: tuple[Any, Any, Any], operand: Any) -> None:
            container, key, old = fetched
            if type(old) is int or (type(key) is slice and type(old) is list):
                write(operate(old, operand), container, key)
                return
            before = snapshot(site + 1, old, len(old) if type(old) is list and operation == "iadd" else 0)
            new = operate(old, operand)
            compare(site + 1, before)
            if before is not None and new is old and type(key) is not slice:
                container[key] = new  # It was changed where it stands, and that was the step.
            else:
                write(new, container, key)

        return update

    reading = (reader, row_finder, row_reader, slicer, spanner, fetcher)
    return {maker.__name__: maker for maker in (*reading, writer, row_writer, target, updater)}


def _places(container: Any, key: slice) -> range | None:
    if key is WHOLE:
        return range(len(container))
    ends = [plain(end) for end in (key.start, key.stop, key.step)]
    if all(end is None or type(end) is int for end in ends):
        return range(len(container))[slice(*ends)]
    return None
