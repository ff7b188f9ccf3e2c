"""What the rewritten program calls, but for subscripts. Each does what the syntax did, and logs it.

They are closures, and repeat a line or two, because they run millions of times. The site after that of a
write or a binding is for what the statement changes in some other way, as `dp[0, :] = 1` and `dp *= 2` do.
"""

from __future__ import annotations

from collections import deque
from types import BuiltinMethodType
from typing import Any

from visualizer.languages.python.child.changes import Changes, Snapshot
from visualizer.languages.python.child.codes import KINDS, is_array, is_literal
from visualizer.languages.python.child.journal import BATCH, Journal, Steps
from visualizer.languages.python.child.moves import Moves
from visualizer.tracing.schema import DICT, LEAVE, SITE_BITS, TRUE, UNKNOWN


def hooks(journal: Journal, changes: Changes, steps: Steps) -> dict[str, Any]:
    codes, pending, flush = journal.codes, journal.pending, journal.flush
    put, code, number_of = pending.extend, codes.code, codes.number
    greatest, least = max, min
    snapshot, compare, checked = changes.snapshot, changes.compare, changes.checked
    taken: dict[tuple[int, int], Snapshot | None] = {}  # between the two halves of `dp *= 2`
    step, log_writes = steps.take, steps.log_writes
    moves = Moves(journal, changes, step)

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

    reading = (get, member, note, choose_of_two, choose)
    writing = (Owner, before_update, after_update, rebound, grow, extend, moves.moving, moves.bits, checked)
    marking = (changes.handed_on, item, built, turn, turns, enter, leave)
    named = {hook.__name__: hook for hook in (*reading, *writing, *marking)}
    return {"live": journal.live, "type": type, "str": str, "put": put} | named
