"""Which panels a run is shown on. They are the same at every step, so nothing jumps."""

from collections import Counter
from collections.abc import Sequence

from visualizer.base.messages import msg
from visualizer.scene.model import LegendEntries, Role, Shade
from visualizer.scene.program.board import FLAWS, TableBoard
from visualizer.scene.program.drawing import Drawing, DrawnSlice
from visualizer.solver.trace import Array, Cell
from visualizer.tracing.model import Place, Recording, Table, Write

_ROLES = (
    (Role.CURRENT, msg("this step")),
    (Role.READ, msg("reads")),
    (Role.CHOSEN, msg("chosen")),
    (Role.TESTED, msg("tested")),
    (Role.WRAPPED, msg("wraps round")),
)
_SAMPLED_WRITES, _GOLDEN = 30, (5**0.5 - 1) / 2
_LARGEST_BESIDE = 12  # cells a side, of two tables whose numbers can still be read


class TableStage:
    """The table comes last. Before it may be the slice that it reads, or another table."""

    def __init__(self, recording: Recording, board: TableBoard, layer: int | None) -> None:
        """With no `layer`, the slice follows the step."""
        self.board, self._layer = board, layer
        self._missed = recording.error.at if recording.error else None
        count = len(board.table)
        # The golden ratio spreads the sample without falling into step with the rows.
        spread = (int(count * (index * _GOLDEN % 1)) for index in range(_SAMPLED_WRITES) if count)
        sample = [
            board.table.write(index + 1) for index in sorted({*range(min(count, _SAMPLED_WRITES)), *spread})
        ]
        # The two slices of a dp[i][j][2] are both on show, each in its own place.
        self.is_pair = board.table.slices_by_last and board.layout.layers == 2
        self._slice_back = 1 if self.is_pair else self._usual_slice(sample)
        self._other = None if self._slice_back else _other_board(recording, board, sample)
        self.main = int(bool(self._slice_back or self._other))
        offset = _offset_to(self._other.table, board.table, sample) if self._other else None
        # The grid beside the table, if the table has a cell for each of its cells.
        self.input_name = self._other.table.name if self._other and offset else ""
        self.input_offset = offset or (0, 0)
        self._usual = {role for write in sample for role in self._roles(write)}
        resting = msg("starting value") if board.starts_filled else msg("not written")
        flaws = dict.fromkeys([*board.flaws, *(self._other.flaws if self._other else ())])
        self.lasting: LegendEntries = [(role, FLAWS[role]) for role in flaws]
        self.lasting += [(Shade.INITIAL, resting)] * board.has_initial

    def legend(self, write: Write | None = None) -> LegendEntries:
        """The usual roles, and any rare one that this write has."""
        roles = self._usual | self._roles(write) if write else self._usual
        return [*(entry for entry in _ROLES if entry[0] in roles), *self.lasting]

    def on_the_input(self, places: Array) -> Array:
        """The input grid's cells for some of the table's. A border that pads the table has none."""
        if not (self._other and self.input_name):
            return places[:0]
        cells: Array = places + self.input_offset
        inside: Array = cells[((cells >= 0) & (cells < self._other.table.shape)).all(1)]
        return inside

    def outside(self, board: TableBoard) -> list[Cell]:
        """Where the index that ended the run points, if that is off this grid."""
        missed, layout = self._missed, board.layout
        if missed is None or missed.table != board.table.name or layout.layer_of(missed.place) is None:
            return []
        return [] if layout.holds(cell := layout.cell_of(missed.place)) else [cell]

    def drawing(self, writes: int, place: Place | None = None, reads: Sequence[Place] = ()) -> Drawing:
        """On the slice of `place`, or of the latest write. Beside it goes another that `reads` are in."""
        layout, table = self.board.layout, self.board.table
        if self.is_pair:
            return Drawing([DrawnSlice(self.board, writes, layer) for layer in range(2)])
        own = None if place is None else layout.layer_of(place)
        layer = own if self._layer is None else self._layer
        if layer is None and layout.layers > 1 and len(table):
            layer = layout.layer_of(table.write(max(1, writes)).place)
        layer = min(max(layer or 0, 0), layout.layers - 1)
        main, reads = DrawnSlice(self.board, writes, layer), reads if layer == own else ()
        if self._other:
            made = len(self._other.table)
            if made and writes < len(table):  # Before the first step, the input has already been read in.
                made = self._other.table.writes_when(table, max(1, writes))
            caption = msg("What {name} reads.", name=self.board.table.name)
            return Drawing([DrawnSlice(self._other, made, caption=caption), main])
        if not self._slice_back:
            return Drawing([main])
        read = next((other for other in map(layout.layer_of, reads) if other not in (None, layer)), None)
        if read is not None:
            return Drawing([DrawnSlice(self.board, writes, read, msg("The slice that is read.")), main])
        near = (layer - self._slice_back, layer + self._slice_back, layer - 1, layer + 1)
        beside = next(other for other in near if 0 <= other < layout.layers)
        return Drawing([DrawnSlice(self.board, writes, beside, msg("A neighbouring slice.")), main])

    def _roles(self, write: Write) -> set[Role]:
        beside = self._other and any(one.table == self._other.table.name for one in write.foreign)
        drawn = (True, write.reads or beside, write.chosen, write.tests, write.wrapped)
        return {role for (role, _), there in zip(_ROLES, drawn, strict=True) if there}

    def _usual_slice(self, sample: Sequence[Write]) -> int:
        """How far back the slice is that a write most often reads; 0 if none does."""
        layer_of = self.board.layout.layer_of
        if self.board.layout.layers == 1:
            return 0
        gaps = Counter(
            (layer_of(one.place) or 0) - (layer_of(read) or 0)
            for one in sample
            for read in (*one.reads[:8], *one.tests[:8])
        )
        del gaps[0]
        return gaps.most_common(1)[0][0] if gaps else 0


def is_drawable(table: Table) -> bool:
    return bool(table.shape) and all(table.shape)


def _other_board(recording: Recording, board: TableBoard, sample: Sequence[Write]) -> TableBoard | None:
    """The table where the run failed, or else the one that is most worth its room."""
    missed = [recording.error.at] if recording.error and recording.error.at else []
    missed += [wrap for one in sample for wrap in one.wrapped]
    read = Counter(name for one in sample for name in dict.fromkeys(cell.table for cell in one.foreign))
    pointed = [one.table for one in missed]
    names = dict.fromkeys([*pointed, *(name for name, _ in read.most_common(3))])
    tables = [
        recording.table(name) for name in names if name in recording.tables and name != board.table.name
    ]
    tables.sort(key=lambda table: (table.name not in pointed, not len(table)))
    for table in tables:
        if is_drawable(table) and len(table.shape) < 3:
            other = TableBoard(table)
            if table.name in pointed or _helps(other, board):
                return other
    return None


def _offset_to(grid: Table, table: Table, sample: Sequence[Write]) -> Cell | None:
    """From a table's cell to the one of a grid that it reads, if that is nearly always the same."""
    if len(grid.shape) != 2 or len(table.shape) != 2:
        return None
    offsets = Counter(
        (cell.place[0] - write.place[0], cell.place[1] - write.place[1])
        for write in sample
        for cell in write.foreign
        if cell.table == grid.name
    )
    alike = all(abs(ours - theirs) <= 2 for ours, theirs in zip(table.shape, grid.shape, strict=True))
    return next((one for one, count in offsets.items() if alike and count >= 0.8 * offsets.total()), None)


def _helps(other: TableBoard, board: TableBoard) -> bool:
    if other.layout.rows is None:
        on_an_axis = any(one.walks_over == other.table.name for one in board.table.dimensions)
        return len(other.table) > 0 or (board.layout.rows is None and not on_an_axis)
    longest = max(*other.layout.shape, *board.layout.shape)
    return longest <= _LARGEST_BESIDE or (len(other.table.shape) == 2 and board.layout.rows is None)
