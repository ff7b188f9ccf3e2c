"""What is said of a set, a deque, a heap and a bitset."""

from collections.abc import Mapping

from visualizer.base.clipping import clipped
from visualizer.base.messages import Words, counted, msg
from visualizer.tracing.model import End, Items, Move, Nature, Place, Table

CAPTIONS: dict[Nature, Words] = {
    Nature.SET: msg("A set: ✓ marks a member."),
    Nature.QUEUE: msg("A queue: each item keeps its place, and the ends move."),
    Nature.HEAP: msg("A heap, as it is really kept: only the top is in order."),
    Nature.BITS: msg("Bits, from the lowest."),
}
_ENDS = {End.FRONT: msg("front"), End.BACK: msg("back"), End.TOP: msg("top")}


def cell_text(nature: Nature, number: float) -> str | None:
    """For a member or a bit, which is more than the truth value that its cell holds."""
    if nature is Nature.BITS and number in (0, 1):
        return str(int(number))
    return "✓" if nature is Nature.SET and number == 1 else None


def end_labels(ends: Mapping[End, Place]) -> list[tuple[Place, Words]]:
    if len(ends) > len(set(ends.values())):
        return [(ends[End.FRONT], msg("only"))]
    return [(place, _ENDS[end]) for end, place in ends.items()]


def told(table: Table, move: Move) -> Words:
    said = [
        say(table, move, ", ".join(clipped(one, 40) for one in items.first) + _rest(items), items.total)
        for say, items in ((_taken, move.left), (_put, move.entered))
        if items.total
    ]
    return tuple(said) or msg("The items of {name} change places.", name=move.holder)


def _rest(items: Items) -> str:
    return f", … ({items.total:,})" * (items.total > len(items.first))


def _put(table: Table, move: Move, items: str, count: int) -> Words:
    facts = {"items": items, "name": move.holder}
    if table.nature is Nature.BITS:
        return counted("Sets bit {items} of {name}.", "Sets bits {items} of {name}.", count, **facts)
    if table.nature is Nature.SET:
        return (
            msg("{items} is in {name} already.", **facts)
            if move.is_idle
            else msg("Adds {items} to {name}.", **facts)
        )
    if move.end is End.FRONT:
        return msg("Pushes {items} at the front of {name}.", **facts)
    if move.end is End.BACK:
        return msg("Pushes {items} at the back of {name}.", **facts)
    return msg("Pushes {items} onto {name}.", **facts)


def _taken(table: Table, move: Move, items: str, count: int) -> Words:
    facts = {"items": items, "name": move.holder}
    if table.nature is Nature.BITS:
        return counted("Clears bit {items} of {name}.", "Clears bits {items} of {name}.", count, **facts)
    if move.end is End.FRONT:
        return msg("Pops {items} from the front of {name}.", **facts)
    if move.end is End.BACK:
        return msg("Pops {items} from the back of {name}.", **facts)
    if move.end is End.TOP:
        return msg("Pops {items} from the top of {name}.", **facts)
    return msg("Takes {items} out of {name}.", **facts)
