"""A program's writes, calls and failure in words and formulas."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from visualizer.base.clipping import clipped, listed_variables
from visualizer.base.formula import Formula, TableCell, leaves, printed
from visualizer.base.messages import Words, counted, msg
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.phrases import lines
from visualizer.teaching.program.source import SourceLines
from visualizer.teaching.program.words import STOPPED, key_text, tamed
from visualizer.teaching.program.working import tied_with, winning_calls, winning_constant
from visualizer.tracing.model import CallLog, Finding, Place, Table, Write

_UNSEEN = msg("The program changed it at some point that could not be followed.")
HIDDEN_VALUE = msg("This value is hidden.")
MOST_NAMED = 5
_MOST_IN_SCOPE, _MOST_CHAINS = 8, 4


def _ends(places: Sequence[Place]) -> Sequence[Place | None]:
    """Only the ends of a long list are looked at."""
    return places if len(places) <= MOST_NAMED else [*places[: MOST_NAMED - 2], None, places[-1]]


class ChangedCell(NamedTuple):
    """None is no cell, or one with no value."""

    place: Place
    before: str | None
    after: str | None


def spelling(table: Table, write: Write | None, place: Place) -> str:
    """A cell as a write's line names it."""
    return (dict(write.spellings).get(place) if write else None) or table.cell_name(place)


def names(table: Table, places: Sequence[Place], write: Write | None = None) -> str:
    return ", ".join("…" if at is None else clipped(spelling(table, write, at), 60) for at in _ends(places))


def full_name(table: Table, place: Place) -> Words:
    """In an unrolled array, only the pass tells a cell from its namesakes."""
    name = clipped(table.cell_name(place), 60)
    if not table.unrolled:
        return name
    return msg("{cell} (pass {number})", cell=name, number=key_text(table.dimensions[0], place[0]))


def winning_choices(
    table: Table, chains: Sequence[Sequence[Place]], base: Place, name: Callable[[Place], Words]
) -> Words:
    """`base` is the end of the first chain that is furthest from the answer. The other chains join it."""

    def cells(chain: Sequence[Place]) -> Words:
        named = ["…" if place is None else name(place) for place in _ends(chain)]
        return reduce(lambda first, second: msg("{first} → {second}", first=first, second=second), named)

    told = [msg("The winning choices: {cells}", cells=cells(chains[0])), why_it_stops(table, base)]
    told += [msg("Also: {cells}", cells=cells(chain)) for chain in chains[1:_MOST_CHAINS]]
    if (more := len(chains) - _MOST_CHAINS) > 0:
        told.append(counted("And {count:,} more branch.", "And {count:,} more branches.", more))
    return lines(*told) if any(told[1:]) else told[0]


def answer_sources(table: Table, places: Sequence[Place], held: Callable[[Place], str]) -> Words:
    told = [
        "…" if at is None else msg("{cell} = {value}", cell=full_name(table, at), value=clipped(held(at), 40))
        for at in _ends(places)
    ]
    cells = reduce(lambda one, other: msg("{one}, {other}", one=one, other=other), told)
    return msg("The answer then uses {cells}.", cells=cells)


def why_it_stops(table: Table, place: Place) -> Words:
    """Of a chain that goes back no further than a cell which did read others."""
    history = table.history(place)
    write = table.write(history[-1]) if history else None
    if write is not None and write.by_comparison and write.line:
        return msg(
            "The chain stops at {cell}: line {line} changed it, and what went into it is not known.",
            cell=full_name(table, place),
            line=write.line,
        )
    if write is None or not write.reads or (constant := winning_constant(write.working)) is None:
        return ""
    return msg(
        "The chain stops at {cell}, where the constant {constant} won: {working}.",
        cell=full_name(table, place),
        constant=constant,
        working=" = ".join(printed(line.expression, named=False) for line in write.working.lines[2:]),
    )


def changed_since(cell: str, value: str, shared: bool) -> Words:
    """Of a cell that no longer holds what a write read in it. `shared` is whether the rows are one list."""
    held = msg("{cell} held {value} when it was read.", cell=clipped(cell, 60), value=clipped(value, 40))
    return (held, msg("The rows are one list, so this write changed it too.")) if shared else held


def holding(table: Table, place: Place, value: str) -> Formula:
    return Formula.stating(table.cell_name(place), value, TableCell(table.name, place))


def formula(table: Table, write: Write) -> Formula:
    return write.working or holding(table, write.place, table.values.text(write.value))


def variables(write: Write) -> str:
    return listed_variables(write.variables)


def in_scope(table: Table, number: int, write: Write) -> Words:
    """The variables at a write, other than its loops' own and its arguments."""
    others = [one for one in table.scope(number) if one[0] not in dict(write.variables)]
    listed = listed_variables(others[:_MOST_IN_SCOPE]) + ", …" * (len(others) > _MOST_IN_SCOPE)
    return msg("Also in scope: {variables}", variables=listed) if others else ""


def reasons(table: Table, write: Write, *, brief: bool = False) -> Words:
    """Where the value came from. If `brief`, without what the working shows."""
    indices = "; ".join(clipped(one.text) for one in write.wrapped[:MOST_NAMED])
    wraps = msg("A negative index wraps round to the far end: {index}.", index=indices) if indices else ""
    tests = msg("A condition checked {cells}.", cells=names(table, write.tests, write)) if write.tests else ""
    fresh = counted(
        "{cells} has already been written in this pass, so its new value is read.",
        "{cells} have already been written in this pass, so their new values are read.",
        len(write.fresh),
        cells=names(table, write.fresh, write),
    )
    return (_origin(table, write, brief), fresh if write.fresh else "", tests, wraps, write.faults)


def _origin(table: Table, write: Write, brief: bool) -> Words:
    if write.by_comparison:
        return msg("This line changed it. Which cells went into it is not known.") if write.line else _UNSEEN
    if not write.reads:
        calls = winning_calls(table, write)[:MOST_NAMED]
        if others := ", ".join(dict.fromkeys([*map(clipped, calls), *(one.table for one in write.foreign)])):
            return msg("It comes from {others}.", others=others)
        return "" if write.tests else msg("It uses no other cell.")
    working = write.working.expression or ""
    cells = {leaf.cell.place for leaf in leaves(working) if leaf.cell and leaf.cell.table == table.name}
    is_shown = brief and cells >= set(write.reads)
    reads = "" if is_shown else msg("It reads {cells}.", cells=names(table, write.reads, write))
    if not write.contested or set(write.chosen) >= set(write.reads):
        return reads
    if not write.chosen:
        return reads, msg("It chooses none of them.")
    if write.chosen == (write.place,):
        if len(tied_with(TableCell(table.name, write.place), write.working)) > 1:
            return reads, msg("It is a tie, so the cell keeps its value.")
        return reads, msg("Its own value wins.")
    return reads, msg("It chooses {cells}.", cells=names(table, write.chosen, write))


def explain_write(table: Table, write: Write, source: SourceLines, before: str | None) -> Explanation:
    """`before` is what an earlier write left in the cell."""
    changed = before is not None and before != table.values.text(write.value)
    cell = names(table, [write.place], write)
    replaced = (
        msg("{cell} held {value} before.", cell=cell, value=clipped(before or "", 40)) if changed else ""
    )
    return Explanation(
        source.quoted(write.line), (reasons(table, write, brief=True), replaced), formula(table, write)
    )


def list_changes(table: Table, first: Sequence[ChangedCell], count: int) -> Words:
    """`first` are the first few of `count`."""

    def told(change: ChangedCell) -> Words:
        cell, before, after = names(table, [change.place]), *(clipped(one or "", 40) for one in change[1:])
        if change.after is None:
            return msg("{cell} is removed.", cell=cell)
        if change.before is None or before == "?":
            return msg("{cell} is now {after}.", cell=cell, after=after)
        return msg("{cell} goes from {before} to {after}.", cell=cell, before=before, after=after)

    return (*map(told, first), "…" * (count > len(first)))


def explain_changes(
    table: Table, line: int, source: SourceLines, first: Sequence[ChangedCell], count: int, is_last: bool
) -> Explanation:
    """Of a step that changes `count` cells at once. With no line, they were only found changed later."""

    listed = list_changes(table, first, count)
    if not line:
        if not is_last:
            return Explanation(msg("A change that could not be followed"), listed)
        found = msg("These are the values that {name} ended with.", name=table.name)
        return Explanation(msg("The end of the run"), lines(found, listed))
    changes = counted(
        "This line changes {count:,} cell.", "This line changes {count:,} cells at once.", count
    )
    return Explanation(source.quoted(line), lines(changes, listed))


def explain_filling(table: Table, write: Write, source: SourceLines) -> Explanation:
    return Explanation(source.quoted(write.line), filled(table, write))


def filled(table: Table, write: Write) -> Words:
    """Of a step that only fills cells with a constant."""
    return msg(
        "Line {line} sets cells of {name} to {value}, all in one step.",
        line=write.line,
        name=table.name,
        value=clipped(table.values.text(write.value), 40),
    )


def withheld(table: Table, place: Place, title: Words) -> Explanation:
    return Explanation(title, HIDDEN_VALUE, holding(table, place, "?"))


def call_name(calls: CallLog, call: int) -> str:
    return f"{calls.function}({clipped(calls.arguments(call), 60)})"


def _cell_of(table: Table, calls: CallLog, call: int) -> TableCell | None:
    return None if (place := calls.place(call)) is None else TableCell(table.name, place)


def explain_call(table: Table, calls: CallLog, call: int, source: SourceLines) -> Explanation:
    name, parent = call_name(calls, call), int(calls.parents[call])
    why = (
        msg("No other call is open.")
        if parent < 0
        else msg("{caller} needs this value, and waits for it.", caller=call_name(calls, parent))
    )
    sentence = lines(why, source.quoted(calls.line(call)))
    return Explanation(
        msg("Call {name}", name=name), sentence, Formula.stating(name, "?", _cell_of(table, calls, call))
    )


def return_title(calls: CallLog, call: int) -> Words:
    return msg("Return from {name}", name=call_name(calls, call))


def explain_return(table: Table, calls: CallLog, call: int, value: str, source: SourceLines) -> Explanation:
    """Of a call that writes nothing."""
    name = call_name(calls, call)
    how = (
        msg("A memo hit: this cell was computed before, so the call returns at once.")
        if calls.hits[call]
        else msg("It returns without storing its value.")
    )
    sentence = lines(how, source.quoted_return(calls, call))
    return Explanation(
        return_title(calls, call), sentence, Formula.stating(name, value, _cell_of(table, calls, call))
    )


def calls_made(made: Sequence[tuple[str, str]], count: int) -> Words:
    """`made` has the name and the value of the first few of `count` calls."""
    if not count:
        return msg("It makes no further call.")
    listed = [f"{name} = {value}" for name, value in made] + ["…"] * (count > len(made))
    heading = counted("It made {count:,} call:", "It made {count:,} calls:", count)
    return lines(heading, *listed)


def open_calls(calls: CallLog, innermost: Sequence[int], depth: int) -> Words:
    """`innermost` is the end of the stack, outermost first."""
    shown = [call_name(calls, call) for call in innermost[-MOST_NAMED:]]
    chain = " → ".join(["…"] * (depth > len(shown)) + shown)
    return msg("Open calls ({depth:,}): {calls}", depth=depth, calls=chain) if depth else ""


def explain_failure(error: Finding, source: SourceLines) -> Explanation:
    line = "" if error.line is None else source.quoted(error.line)
    missed = (
        msg("The index points outside the table: {index}.", index=clipped(error.at.text)) if error.at else ""
    )
    return Explanation(STOPPED, lines(line, tamed(error.message), missed))
