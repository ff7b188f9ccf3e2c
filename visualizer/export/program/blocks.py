"""A program's table as rectangles of values, in the program's own shape."""

from collections.abc import Iterator

from visualizer.export.content import Block
from visualizer.scene.program.layout import SliceLayout
from visualizer.scene.program.table_show import TableShow
from visualizer.teaching.program.words import slice_title
from visualizer.tracing.model import NOTHING, Values


def _plain(values: Values, value: int) -> str:
    """A string loses its quotes."""
    text = values.text(value)
    return str(values.json(value)) if text.startswith(("'", '"')) else text


def table_blocks(show: TableShow, step: int) -> Iterator[Block]:
    """One for each slice. Keys that are not 0, 1, 2 and so on head the rows and the columns."""
    table, layout, secret = show.table, SliceLayout(show.table), show.board.secret
    writes, (height, width) = show.writes_at(step), layout.shape
    keyed = any(axis.key or axis.origin for axis in (layout.rows, layout.columns) if axis)
    header = [*[""] * bool(layout.rows), *map(str, table.dimensions[-1].keys)] if keyed else []

    def rows(layer: int) -> Iterator[list[str | None]]:
        hidden = layout.cell_of(secret) if secret and layout.layer_of(secret) == layer else None
        for row in range(height):
            values = layout.state(writes, layer, (slice(row, row + 1), slice(0, width))).values[0].tolist()
            if hidden and hidden[0] == row:
                values[hidden[1]] = NOTHING
            label = [str(table.dimensions[-2].keys[row])] if keyed and layout.rows else []
            yield [*label, *(_plain(table.values, value) if value >= 0 else None for value in values)]

    for layer in range(layout.layers):
        yield Block(slice_title(table, layout.leading(layer)), header, height, rows(layer))
