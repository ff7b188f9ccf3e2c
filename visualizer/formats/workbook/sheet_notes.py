"""What calamine leaves out of a sheet, and the user must be told."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from visualizer.base.messages import InputError, Message, msg
from visualizer.formats.parsing.table import MARGIN
from visualizer.solver.grid.problem import LONGEST_SIDE, MOST_CELLS, check_size

WILDEST = 1e11  # Formatted as a date or duration, a larger number makes calamine panic.


@dataclass
class Survey:
    fault: Message | None = None
    hidden: bool = False  # rows or columns among the filled ones
    thick_borders: bool = False
    zero_results: set[bool] = field(default_factory=set)  # whether each formula gives 0

    def notes(self) -> Iterator[Message]:
        if self.zero_results == {True}:
            yield msg("Every formula gives 0. If that is wrong, recalculate the workbook and save it.")
        if self.hidden:
            yield msg("Some rows or columns are hidden. They were read with the rest.")
        if self.thick_borders:
            yield msg("Some cells have thick borders. Only the values were read, so a border is no wall.")


def shows_an_error(address: str) -> Message:
    return msg("Cell {address} shows an error in place of a value.", address=address)


def uncomputed(address: str) -> Message:
    return msg(
        "The formula in cell {address} has no result yet. Open the workbook, recalculate it and save it.",
        address=address,
    )


def wild(address: str) -> Message:
    return msg("Cell {address} holds a number, date or duration that is far out of range.", address=address)


def check_extent(height: int, width: int) -> None:
    """calamine holds a sheet as one full rectangle, so two far cells could take all memory."""
    inner = max(1, height - MARGIN), max(1, width - MARGIN)
    if max(inner) > LONGEST_SIDE or inner[0] * inner[1] > MOST_CELLS:
        check_size(height, width)


def unreadable() -> InputError:
    return InputError(
        msg("This file is damaged, locked or not a workbook. Save it again as .xlsx or as CSV.")
    )
