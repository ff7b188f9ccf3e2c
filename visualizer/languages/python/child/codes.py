"""Values as integers. Nothing here calls a method that the program could have written."""

from __future__ import annotations

import sys
from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from copy import copy
from itertools import chain, islice
from types import GetSetDescriptorType
from typing import Any

from visualizer.languages.python.child.views import Views, address
from visualizer.tracing import schema
from visualizer.tracing.schema import ARRAY, DICT, KEYED, LIST, SITE_BITS, UNKNOWN, Nature


class Bits:
    """Stands for an integer that is used as a bitset."""

    def __init__(self, value: int) -> None:
        self.first = self.value = value
        self.width = max(value.bit_length(), 1)

    def __len__(self) -> int:
        return self.width

    def __iter__(self) -> Iterator[bool]:
        """The bits that it began with."""
        return (digit == "1" for digit in reversed(f"{self.first:0{self.width}b}"))


KINDS: dict[type, int] = {
    **dict.fromkeys((list, bytearray, array), LIST),
    **dict.fromkeys((dict, defaultdict, Counter, OrderedDict), DICT),
    set: Nature.SET,
    deque: Nature.QUEUE,
    Bits: Nature.BITS,
}
NODE_VALUES = ("val", "value", "data", "key")  # what a tree's node may call its value
MOST_NESTED = 4
LONG_TUPLE = 24
MOST_IN_A_SET = 16
MOST_CONTENTS = 12_000_000
MOST_KEYS_CHECKED = 100_000


def is_array(value: object) -> bool:
    return type(value) is getattr(sys.modules.get("numpy"), "ndarray", None)


def plain(value: Any) -> Any:
    """A NumPy scalar as Python's own."""
    if type(value).__module__ == "numpy" and issubclass(type(value), sys.modules["numpy"].generic):
        return value.item()
    return value


def _node_fields(value: object) -> tuple[object, object, object] | None:
    """The value and the children of a binary tree's node. One with `__slots__` is not recognised."""
    holders = (vars(kind).get("__dict__") for kind in type(value).__mro__)
    holder = next(filter(None, holders), None)
    if type(holder) is not GetSetDescriptorType or type(fields := holder.__get__(value)) is not dict:
        return None
    name = next((name for name in NODE_VALUES if name in fields), None)
    is_node = name and "left" in fields and "right" in fields
    return (fields[name], fields["left"], fields["right"]) if is_node else None


class Codes:
    def __init__(self) -> None:
        self.closed = False
        self.weight = 0  # roughly, the words of memory that are kept
        self.floats: dict[float | str, int] = {}
        self.strings: dict[str, int] = {}
        self.tuples: dict[tuple[int, ...], int] = {}
        self.long_tuples: dict[int, tuple[int, object]] = {}
        self.bigs: dict[int, int] = {}
        self.others: dict[str, int] = {}
        self.objects: dict[int, int] = {}
        self.nodes: dict[int, tuple[int, object]] = {}  # by id. They are kept alive, as containers are.
        self.trees: dict[int, tuple[int, ...]] = {}
        # Containers are kept alive, so that an id stays theirs. Numbers are shifted, ready for an event.
        self.containers: list[Any] = [None]
        self.kinds = array("b", [LIST])
        self.numbers: dict[object, int] = {}
        self.written_lists: dict[int, int] = {}
        self.written_dictionaries: dict[int, int] = {}
        self.keys, self.contents = array("q"), array("q")
        self.copies: dict[int, tuple[int, int]] = {}  # where in `contents`, and how many
        self.key_starts: dict[int, int] = {}
        self.fronts: dict[int, int] = {}  # by a deque's id, the key of its first item
        self.views = Views()

    def code(self, value: Any, depth: int = 0) -> int:
        kind = type(value)
        if kind is bool:
            return schema.TRUE if value else schema.FALSE
        if self.closed:
            return UNKNOWN
        if kind is int:
            if -(1 << 63) <= value < 1 << 63 and not schema.CODED <= value < schema.UNCODED:
                return int(value)
            return self.bigs.get(value) or self._add(self.bigs, value, schema.BIG, value.bit_length() // 16)
        if kind is tuple and len(value) == 2 and depth < MOST_NESTED:
            first, second = value
            if type(first) is int is type(second) and 0 <= first < 1 << 63 and 0 <= second < 1 << 63:
                # The commonest key is the tuple of its own codes.
                return self.tuples.get(value) or self._add(self.tuples, value, schema.TUPLE, 8)
        if kind is float:
            key = value if value and value == value else repr(value)  # -0.0 equals 0.0, and NaN nothing
            return self.floats.get(key) or self._add(self.floats, key, schema.FLOAT, 0)
        if kind is str:
            return self.strings.get(value) or self._add(self.strings, value, schema.STRING, len(value) // 4)
        if value is None:
            return schema.NONE
        if issubclass(kind, tuple) and depth < MOST_NESTED:
            return self._tuple(value, depth)
        if number := self.number(value):
            return schema.CONTAINER + (number >> SITE_BITS)
        if (scalar := plain(value)) is not value:
            return self.code(scalar, depth)
        if id(value) in self.nodes:
            return self.nodes[id(value)][0]
        text = self._text(value)
        code = self.others.get(text) or self._add(self.others, text, schema.OTHER, len(text) // 4)
        if _node_fields(value):
            self.nodes[id(value)] = code, value
        return code

    def note_tree(self, root: object) -> None:
        """As it is now, if it is one. The program may go on to change it."""
        waiting = [root]
        while waiting:
            if (fields := _node_fields(node := waiting.pop())) and (
                code := self.code(node)
            ) not in self.trees:
                value, *children = fields
                below = (self.code(child) if _node_fields(child) else schema.NONE for child in children)
                self.trees[code] = (code, self.code(value) if is_literal(value) else schema.NONE, *below)
                waiting += children

    def _tuple(self, value: tuple[Any, ...], depth: int) -> int:
        if id(value) in self.long_tuples:  # The input is often passed to every call as one.
            return self.long_tuples[id(value)][0]
        parts = tuple(
            [
                part if type(part) is int and 0 <= part < 1 << 63 else self.code(part, depth + 1)
                for part in tuple.__iter__(value)
            ]
        )
        code = self.tuples.get(parts) or self._add(self.tuples, parts, schema.TUPLE, 4 * len(parts))
        if len(parts) > LONG_TUPLE:
            self.weight += len(parts)
            self.long_tuples[id(value)] = (code, value)
        return code

    def _add(self, known: dict[Any, int], key: object, tag: int, weight: int) -> int:
        self.weight += 10 + weight
        known[key] = code = tag + len(known)
        return code

    def _text(self, value: Any) -> str:
        kind = type(value)
        if kind is frozenset:
            if len(value) <= MOST_IN_A_SET and all(map(is_literal, value)):
                return repr(value)
            return f"<{kind.__name__} of {len(value)}>"
        if kind in (complex, bytes, range) or kind.__module__ in ("fractions", "decimal"):
            try:
                return repr(value)
            except ValueError:  # too many digits
                pass
        return f"<{kind.__name__} {self.objects.setdefault(id(value), len(self.objects) + 1)}>"

    def number(self, value: Any) -> int:
        """Of a container, or 0."""
        identity: object = id(value)
        if identity in self.numbers:
            return self.numbers[identity]
        kind = KINDS.get(type(value))
        if kind == Nature.QUEUE:  # Its indices are not its keys, so the hooks' quick way must not find it.
            identity = -id(value)
            if identity in self.numbers:
                return self.numbers[identity]
        elif kind is None:
            if not is_array(value) or not value.ndim:
                return 0
            # Each dp[i] of an array is a new object over the same memory.
            kind, identity = ARRAY, (address(value), value.shape, value.strides, value.dtype)
            if identity in self.numbers:
                return self.numbers[identity]
            if self.closed or not value.size or not self.views.admits(value):
                return 0
        if self.closed:
            return 0
        self.weight += 20 + len(value)
        self.numbers[identity] = number = len(self.containers) << SITE_BITS
        self.kinds.append(kind)
        self.containers.append(value)
        return number

    def before_writing(self, container: Any) -> int:
        """Its number. What it holds now is what its table starts with."""
        number = self.number(container)
        if (
            number
            and not self.closed
            and number >> SITE_BITS not in self.copies
            and type(container) is not Bits
        ):
            self._copy(number >> SITE_BITS)
            if type(container) is list:
                self.written_lists[id(container)] = number
            elif KINDS.get(type(container)) == DICT:
                self.written_dictionaries[id(container)] = number
        return number

    def _copy(self, number: int) -> None:
        container, start = self.containers[number], len(self.contents)
        if start + len(container) > MOST_CONTENTS:
            container = {} if self.kinds[number] in KEYED else list(islice(container, 1 << 12))
        keys, values = self._keys_and_values(container)
        self.copies[number] = (start, len(values))
        self.contents.extend(values)
        self.keys.extend(keys)
        self.key_starts[number] = len(self.keys) - len(keys)

    def _keys_and_values(self, container: Any) -> tuple[array[int], array[int]]:
        if KINDS.get(type(container)) == DICT:
            return self.packed(list(container)), self.packed(list(container.values()))
        if type(container) is set:
            return self.packed(list(container)), array("q", [schema.TRUE]) * len(container)
        if type(container) is deque:
            front = self.fronts.get(id(container), 0)
            return array("q", range(front, front + len(container))), self.packed(list(container))
        flat = is_array(container) and container.ndim == 1
        return array("q"), self.packed(container.tolist() if flat else list(container))

    def _endings(self) -> dict[str, array[int]]:
        """What each container that was written holds now, against which the log is checked."""
        numbers, sizes, keys, values = (array("q") for _ in range(4))
        for number, (_, size) in list(self.copies.items()):
            container, keyed = self.containers[number], self.kinds[number] in KEYED
            room = MOST_KEYS_CHECKED if keyed else MOST_CONTENTS - max(len(values), len(self.contents))
            if max(size, len(container)) <= room:
                own_keys, own_values = self._keys_and_values(container)
                numbers.append(number)
                sizes.append(len(own_values))
                keys.extend(own_keys)
                values.extend(own_values)
        return {"ended": numbers, "ended_sizes": sizes, "ended_keys": keys, "ended_contents": values}

    def packed(self, values: list[Any]) -> array[int]:
        if set(map(type, values)) == {int}:
            try:
                return array("q", values)
            except OverflowError:
                pass
        return array("q", map(self.code, values))

    def twin(self) -> Codes:
        """One that can be handed over while this one goes on. They share only the program's own objects."""
        twin = copy(self)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def hand_over(self, complete: bool) -> tuple[dict[str, Any], dict[str, array[Any]]]:
        self.closed = False
        endings = self._endings() if complete else {}
        for _, node in list(self.nodes.values()):
            self.note_tree(node)
        number = 1
        while number < len(self.containers):  # Copying one may find more.
            if number not in self.copies:
                self._copy(number)
            number += 1
        self.closed = True
        copies = [(0, 0), *(self.copies[each] for each in range(1, number))]
        tuples = list(self.tuples)
        facts = {
            "strings": list(self.strings),
            "bigs": [hex(big) for big in list(self.bigs)],
            "others": list(self.others),
            "nodes": [code for node in list(self.trees.values()) for code in node],
        }
        return facts, {
            **endings,
            "floats": array("d", map(float, list(self.floats))),
            "tuple_sizes": array("q", map(len, tuples)),
            "tuple_parts": array("q", chain.from_iterable(tuples)),
            "kinds": self.kinds[:number],
            "starts": array("q", [start for start, _ in copies]),
            "sizes": array("q", [size for _, size in copies]),
            "key_starts": array("q", [self.key_starts.get(each, 0) for each in range(number)]),
            "keys": self.keys[:],
            "contents": self.contents[:],
        }


def is_literal(value: Any) -> bool:
    if type(value) is tuple:
        return all(type(part) is not tuple and is_literal(part) for part in value)
    return type(value) in (str, float, bool) or (type(value) is int and value.bit_length() < 256)
