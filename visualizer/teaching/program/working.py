"""What a write's working shows: its ties, a constant that won, and the values that no table has."""

from collections.abc import Collection

from visualizer.base.clipping import clipped
from visualizer.base.formula import BestOf, Formula, Leaf, Operation, TableCell, leaves, nodes, printed
from visualizer.tracing.model import Table, Write


def tied_with(winner: TableCell, working: Formula) -> set[TableCell]:
    """The cells in the options that came to as much as one that the winner is in."""
    tied: set[TableCell] = set()
    for node in nodes(working.expression or "", losers=False):
        if isinstance(node, BestOf) and node.ties:
            cells = {leaf.cell for leaf in leaves(node, losers=False) if leaf.cell}
            tied |= cells if winner in cells else set()
    return tied


def winning_constant(working: Formula) -> str | None:
    """The 1 of `max(1, ...)`, if that is the whole formula and it came to 1."""
    if not isinstance(choice := working.expression, BestOf):
        return None
    for index, option in enumerate(choice.operands):
        is_number = isinstance(option, Leaf | Operation) and option.amount is not None
        if (
            is_number
            and not choice.loses(index)
            and all(one.name in ("", one.value) for one in leaves(option))
        ):
            return printed(option, named=False)
    return None


def winning_calls(table: Table, write: Write) -> list[str]:
    """The recursive calls that went into the value and have no cell in the table, such as go(2, 2)."""
    if table.calls is None:
        return []
    return [
        leaf.name
        for leaf in leaves(write.working.expression or "", losers=False)
        if leaf.name.startswith(f"{table.calls.function}(")
        and not (leaf.cell and leaf.cell.table == table.name)
    ]


def givens(write: Write, in_sight: Collection[str]) -> str:
    """The loop variables, and the likes of values[1] = 5. `in_sight` names the cells that are drawn."""
    found = dict(write.variables)
    # After a condition, what the statement reads would tell how that came out.
    if write.working.substitutes and not write.tests:
        found |= {
            leaf.name: leaf.value
            for leaf in leaves(write.working.expression or "")
            if leaf.name not in ("", leaf.value) and leaf.name not in in_sight
        }
    return ", ".join(f"{name} = {clipped(value, 40)}" for name, value in found.items())
