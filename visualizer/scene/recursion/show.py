"""What the grids and the programs share of playing a call tree."""

from dataclasses import replace

from visualizer.base.messages import Words
from visualizer.scene.model import CallTree, Scene
from visualizer.scene.recursion.model import Tree
from visualizer.solver.trace import Cell, Kind
from visualizer.teaching import recursion as words
from visualizer.teaching.explanation import Explanation, Headline

TREE_PLACE = -1  # A call is asked about as the cell (0, call) of a panel with this place.


def chosen_call(tree: Tree, panel: int, cell: Cell) -> int | None:
    return cell[1] if panel == TREE_PLACE and cell[1] < len(tree.parents) else None


def with_tree(scene: Scene, tree: Tree, time: int, selected: int | None = None) -> Scene:
    caption: list[Words] = [words.counts_words(tree.counts(time))]
    if tree.unmemoised is not None:
        caption.append(words.both_ways(len(tree.recursion.calls.parents), tree.unmemoised))
    if tree.cut_short:
        caption.append(words.past_the_limit())
    return replace(scene, tree=CallTree(tree.layout, time, selected, tuple(caption)))


def about_call(tree: Tree, time: int, call: int) -> Explanation:
    return words.about_call(tree.label(call), tree.result(call) if tree.closed[call] <= time else "?")


def tableless(tree: Tree, time: int, headline: Headline) -> Scene:
    """A step that has no table to speak of. It has no panels either, and needs `with_tree`."""
    if time == 0:
        return Scene((), words.NO_CALL_YET, headline)
    call = tree.call_at(time)
    name, parent, hit = tree.label(call), int(tree.parents[call]), bool(tree.hits[call])
    if tree.closed[call] == time:
        return Scene((), words.returning(name, tree.result(call), hit), headline)
    explanation = words.calling(name, tree.label(parent) if parent >= 0 else None, tree.first[call] != call)
    if tree.cut_short and time == tree.end:
        explanation = replace(explanation, sentence=(explanation.sentence, words.past_the_limit()))
    return Scene((), explanation, headline, kind=Kind.CALL)
