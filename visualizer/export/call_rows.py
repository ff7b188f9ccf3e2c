"""A call tree as text: a row for each call so far, in the order in which they began."""

from collections.abc import Iterator

from visualizer.base.messages import msg
from visualizer.export.content import Block
from visualizer.scene.program.input_tree import InputTree
from visualizer.scene.tree.view import TITLE, CallTree


def call_block(tree: CallTree) -> Block:
    """Calls are numbered from 1. The input's tree has a row for each node."""
    if isinstance(tree, InputTree):
        visits, nodes = tree.work.visits, range(tree.made)
        rows = ([visits.name(node), visits.value(node), tree.work.results(node, tree.time)] for node in nodes)
        return Block(tree.title, (msg("Node"), msg("Value"), msg("Result")), tree.made, rows)
    header = (
        msg("Number"),
        msg("Called by"),
        msg("Depth"),
        msg("Call"),
        msg("Result"),
        msg("Memo hit"),
        msg("Repeat of"),
    )
    return Block(TITLE, header, tree.made, _rows(tree))


def _rows(tree: CallTree) -> Iterator[list[object]]:
    calls = tree.layout.calls
    columns = (
        part[: tree.made].tolist()
        for part in (calls.parents, tree.layout.facts.depths, calls.hits, calls.first)
    )
    for call, (parent, depth, hit, first) in enumerate(zip(*columns, strict=True)):
        result = calls.result(call) if tree.has_returned(call) else None
        earlier = None if first == call else first + 1
        yield [call + 1, parent + 1 or None, depth, calls.label(call), result, int(hit), earlier]
