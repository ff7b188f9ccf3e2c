"""The values of a run, from their codes."""

from __future__ import annotations

import json
import math
import sys
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np

from visualizer.solver.trace import Array
from visualizer.tracing import schema
from visualizer.tracing.log.nodes import BinaryNodes
from visualizer.tracing.schema import (
    BIG,
    CHAR,
    CODED,
    CONTAINER,
    DICT,
    FLOAT,
    FROZEN,
    OTHER,
    STRING,
    TUPLE,
    UNCODED,
    Nature,
)

MOST_ITEMS = 200  # of a list that a cell holds
MOST_NESTED = 3
MOST_BITS = 14_000  # Python refuses to print an integer of many more


@dataclass(frozen=True)
class TextOnly:
    """A value that is known only by its text."""

    text: str

    def __repr__(self) -> str:
        return self.text


class Char(str):
    """One letter, in a language that tells those from strings."""


SINGLES = {schema.NONE: None, schema.FALSE: False, schema.TRUE: True, schema.DOUBTFUL: TextOnly("?")}


def as_keys(codes: Any) -> Any:
    """To a dictionary, True is 1."""
    return np.where(codes == schema.TRUE, 1, np.where(codes == schema.FALSE, 0, codes))


def tagged(codes: Any, tag: int) -> Any:
    return (codes >= tag) & (codes < tag + (1 << 32))


def is_coded(codes: Any) -> Any:
    return (codes >= CODED) & (codes < UNCODED)


def distinct(numbers: Array) -> Array:
    """Sorted. For integers this is several times as fast as `np.unique`."""
    ordered = np.sort(numbers, axis=None)
    return ordered[changes(ordered)]


def changes(numbers: Array) -> Array:
    """Where each run of equal numbers begins, as a mask."""
    return np.concatenate([np.ones(min(len(numbers), 1), bool), numbers[1:] != numbers[:-1]])


def ranges(starts: Array, sizes: Array) -> Array:
    """Each start and the numbers after it, end to end."""
    return np.asarray(np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum()))


class FinalContents:
    """What the containers that were written held when the run ended."""

    def __init__(self, arrays: dict[str, Array], kinds: Array) -> None:
        self.containers, self.sizes = arrays["ended"], arrays["ended_sizes"]
        self.contents, self._keys = arrays["ended_contents"], arrays["ended_keys"]
        keyed = self.sizes * (kinds[self.containers] == DICT)
        self.starts, self._key_starts = np.cumsum(self.sizes) - self.sizes, np.cumsum(keyed) - keyed

    def items(self, place: int) -> tuple[Array, Array]:
        """The keys and the values of a dictionary."""
        size = self.sizes[place]
        return self._keys[self._key_starts[place] :][:size], self.contents[self.starts[place] :][:size]


class Heap:
    """A container is known by what it held before it was first written or, if it never was, at the end."""

    def __init__(self, facts: dict[str, Any], arrays: dict[str, Array]) -> None:
        self._facts, self.spelling = facts, schema.Spelling(**facts.get("spelling", {}))
        self.limits: dict[int, str] = {}  # the names of those that the run uses as infinities
        self.floats, kinds = arrays["floats"], arrays["kinds"]
        # How each container is kept, as a LIST, a DICT or an ARRAY, and what else it is.
        self.natures = kinds * (kinds > schema.ARRAY)
        self.kinds = np.where(np.isin(kinds, schema.KEYED), DICT, kinds - self.natures).astype(np.int8)
        self.starts, self.sizes, self.contents = arrays["starts"], arrays["sizes"], arrays["contents"]
        self.key_starts, self.keys = arrays["key_starts"], arrays["keys"]
        self.tuple_sizes, self.tuple_parts = arrays["tuple_sizes"], arrays["tuple_parts"]
        self.tuple_starts = np.cumsum(self.tuple_sizes) - self.tuple_sizes
        self.ended = FinalContents(arrays, self.kinds)
        self.nodes = BinaryNodes(facts.get("nodes", ()))
        self._frozen_codes: dict[object, int] = {}
        self._frozen: dict[int, object] = {}
        self._numbers = count(FROZEN)

    @cached_property
    def has_unset(self) -> bool:
        return bool(self._facts.get("declared") and (self.contents == schema.UNKNOWN).any())

    def with_dictionary(self, keys: list[str], held: dict[str, int]) -> tuple[Heap, list[int]]:
        """A heap with one more container, which begins with some codes. Also the codes of the keys."""
        heap, strings = copy(self), self._facts.get("strings", [])
        codes = {key: STRING + len(strings) + place for place, key in enumerate(keys)}
        heap._facts = self._facts | {"strings": [*strings, *keys]}
        more = {
            "kinds": [DICT],
            "natures": [0],
            "starts": [len(self.contents)],
            "sizes": [len(held)],
            "key_starts": [len(self.keys)],
            "contents": list(held.values()),
            "keys": [codes[key] for key in held],
        }
        for name, items in more.items():
            old = getattr(self, name)
            setattr(heap, name, np.concatenate([old, np.array(items, old.dtype)]))
        return heap, list(codes.values())

    def freeze(self, value: object, version: object) -> int:
        """A code for a container's contents at some time."""
        code = self._frozen_codes.setdefault((repr(value), version), next(self._numbers))
        self._frozen.setdefault(code, value)
        return code

    @cached_property
    def nested(self) -> tuple[Array, Array, Array]:
        """For each container that is an item of another: the other, the key, and itself."""
        places = np.flatnonzero(tagged(self.contents, CONTAINER))
        order = np.flatnonzero(self.sizes)[np.argsort(self.starts[self.sizes > 0])]
        owners = order[np.searchsorted(self.starts[order], places, "right") - 1]
        return owners, self.keys_at(owners, places), self.contents[places] - CONTAINER

    def parts(self, code: int) -> list[int]:
        """Of a tuple or a container."""
        if tagged(code, TUPLE):
            start = self.tuple_starts[code - TUPLE]
            return list(self.tuple_parts[start : start + self.tuple_sizes[code - TUPLE]].tolist())
        start = self.starts[code - CONTAINER]
        return list(self.contents[start : start + self.sizes[code - CONTAINER]].tolist())

    def tuple_code(self, parts: list[int]) -> int:
        return self._tuple_codes.get(tuple(parts), schema.UNKNOWN)

    @cached_property
    def _tuple_codes(self) -> dict[tuple[int, ...], int]:
        return {tuple(self.parts(code)): code for code in range(TUPLE, TUPLE + len(self.tuple_sizes))}

    def held(self, containers: Array) -> tuple[Array, Array, Array]:
        """The container, the key and the value of each of their items."""
        sizes = self.sizes[containers]
        owners, places = np.repeat(containers, sizes), ranges(self.starts[containers], sizes)
        return owners, self.keys_at(owners, places), self.contents[places]

    def keys_at(self, owners: Array, places: Array) -> Array:
        keys = places - self.starts[owners]
        keyed = self.kinds[owners] == DICT
        keys[keyed] = self.keys[self.key_starts[owners[keyed]] + keys[keyed]]
        return np.asarray(keys)

    def value(self, code: int, depth: int = 0) -> object:
        if not CODED <= code < UNCODED:
            return code
        number = code & 0xFFFFFFFF
        tag = code - number
        if tag == FLOAT:
            return float(self.floats[number])
        if tag == STRING:
            return self._facts["strings"][number]
        if tag == CHAR:
            return Char(chr(min(number, sys.maxunicode)))
        if tag == BIG:
            big = int(self._facts["bigs"][number], 16)
            return big if big.bit_length() < MOST_BITS else TextOnly(str(Decimal(big)))
        if tag == OTHER:
            node = self.nodes.number(code)
            return TextOnly(self._facts["others"][number] if node < 0 else self._node_text(node))
        if tag == TUPLE:
            return tuple(self.value(part, depth) for part in self.parts(code))
        if tag == FROZEN:
            return self._frozen[code]
        if tag == CONTAINER and depth < MOST_NESTED and self.sizes[number] <= MOST_ITEMS >> 2 * depth:
            items = [self.value(part, depth + 1) for part in self.parts(code)]
            if self.kinds[number] != DICT:
                return items
            keys = self.keys[self.key_starts[number] :][: len(items)].tolist()
            return self.keyed_value(number, list(zip(keys, items, strict=True)))
        return SINGLES.get(code, TextOnly("…"))

    def _node_text(self, node: int) -> str:
        return self.nodes.path(node) or f"<node of value {self.text(int(self.nodes.values[node]))}>"

    def keyed_value(self, container: int, items: list[tuple[int, object]]) -> object:
        if self.natures[container] == Nature.QUEUE:
            return [item for _, item in sorted(items)]
        if self.natures[container] == Nature.SET:  # Equal sets have one text.
            members = ", ".join(map(self.text, sorted(key for key, _ in items)))
            return TextOnly("{" + members + "}" if items else self.spelling.empty_set)
        return TextOnly("{" + ", ".join(f"{self.text(key)}: {self.spelt(item)}" for key, item in items) + "}")

    def size_of_big(self, code: int) -> float:
        """One that is too large for a float is the largest float."""
        most = int(sys.float_info.max)
        return float(max(-most, min(int(self._facts["bigs"][code - BIG], 16), most)))

    def text(self, code: int) -> str:
        return self.limits.get(code) or self.spelt(self.value(code))

    def spelt(self, value: object) -> str:
        """As the program's language writes it."""
        spelling = self.spelling
        if value is None or isinstance(value, bool):
            return spelling.none if value is None else spelling.true if value else spelling.false
        if type(value) is str and spelling.quote == '"':
            return json.dumps(value, ensure_ascii=False)
        if not isinstance(value, tuple | list):
            return repr(value)
        opening, closing = spelling.lists if isinstance(value, list) else spelling.tuples
        return (
            opening + ", ".join(map(self.spelt, value)) + "," * (len(value) == 1 and closing == ")") + closing
        )

    def literal(self, code: int) -> str | None:
        """Its text, if the language would read that back as the value that it had at the time."""
        if tagged(code, TUPLE) and any(self.literal(part) is None for part in self.parts(code)):
            return None
        text = self.text(code)
        return None if tagged(code, CONTAINER) or text[0] == "<" or "…" in text or text == "nan" else text

    def json(self, code: int) -> object:
        return None if code == schema.GONE else _json(self.value(code))


def _json(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_json(part) for part in value]
    if isinstance(value, TextOnly) or (isinstance(value, float) and not math.isfinite(value)):
        return repr(value)
    return value


class HeldValues:
    """Some of a run's values, numbered from 0."""

    def __init__(self, heap: Heap, codes: Array) -> None:
        self.heap, self.codes = heap, distinct(codes)

    def ids(self, codes: Any) -> Any:
        return np.searchsorted(self.codes, codes)

    @cached_property
    def numbers(self) -> Array:
        codes = self.codes
        numbers = np.where(is_coded(codes), np.nan, codes)
        numbers[codes == schema.FALSE], numbers[codes == schema.TRUE] = 0, 1
        floats = tagged(codes, FLOAT)
        numbers[floats] = self.heap.floats[codes[floats] - FLOAT]
        for place in np.flatnonzero(tagged(codes, BIG)):
            numbers[place] = self.heap.size_of_big(int(codes[place]))
        for code in self.heap.limits:
            numbers[codes == code] = math.copysign(math.inf, code)
        return numbers

    def text(self, value: int) -> str:
        return self.heap.text(int(self.codes[value]))

    def json(self, value: int) -> object:
        return self.heap.json(int(self.codes[value]))
