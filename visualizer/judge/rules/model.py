"""A problem's rules, as they were understood."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.judge.rules.demands import Decimals, Demand, is_about_the_answer
from visualizer.judge.rules.evaluation import Values, evaluator, leaves
from visualizer.judge.rules.graphs import is_binary_tree
from visualizer.judge.rules.notation import BINARY_TREE, Layout
from visualizer.judge.rules.scope import ANSWER, Scope, Shape
from visualizer.judge.rules.standard_input import read_values, written_lines
from visualizer.languages.arguments import Header, arguments_for

_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_LONGEST_NUMBER = 4_000  # digits; Python turns little more than this into text
_USUAL_DECIMALS, _MOST_DECIMALS = 2, 6


class Reading(NamedTuple):
    written: str
    understood: tuple[str, ...]  # none, if the line is unread


@dataclass
class Rules:
    scope: Scope
    layout: Layout | None = None
    examples: Sequence[str] = ()
    samples: list[Values] = field(default_factory=list)  # the values of those examples that could be read
    trees: set[str] = field(default_factory=set)  # the names of binary trees
    readings: list[Reading] = field(default_factory=list)
    demands: list[Demand] = field(default_factory=list)

    @property
    def understood(self) -> list[str]:
        return [*dict.fromkeys(rule for reading in self.readings for rule in reading.understood)]

    @property
    def unread(self) -> list[str]:
        return [reading.written for reading in self.readings if not reading.understood]

    @property
    def names(self) -> list[str]:
        """Of the input's values, in order. With none, no input can be made."""
        return [*self.scope.shapes]

    @property
    def is_stdin(self) -> bool:
        return self.layout is not None

    @cached_property
    def input_demands(self) -> list[Demand]:
        return [demand for demand in self.demands if not is_about_the_answer(demand, self.scope)]

    @cached_property
    def decimals(self) -> dict[str, int]:
        """How many each name with fractions has: as a rule says, or else as the examples do."""
        counts = {}
        for name, shape in self.scope.shapes.items():
            if shape.leaf is float:
                seen = (one for sample in self.samples for one in leaves(sample[name]))
                most = max((len(str(one).partition(".")[2]) for one in seen), default=0)
                counts[name] = min(max(most, _USUAL_DECIMALS), _MOST_DECIMALS)
        return counts | {one.name: one.count for one in self.demands if isinstance(one, Decimals)}

    def values_of(self, text: str) -> Values:
        """Raises InputError if the text is not this problem's kind of input."""
        shapes = self.scope.shapes
        if self.layout is None:
            values = arguments_for(Header("", self.names, self.names), text)[0]
            for name, shape in shapes.items():
                if not _has_shape(values[name], shape, name in self.trees):
                    raise InputError(
                        msg("{name} is not the kind of value that the examples have.", name=name)
                    )
            return {name: values[name] for name in shapes}
        try:
            return read_values(self.layout, text, {name: shape.leaf for name, shape in shapes.items()})
        except ValueError:
            raise InputError(msg("The input does not fit “{rule}”.", rule=str(self.layout))) from None

    def text_of(self, values: Values) -> str:
        if self.layout:
            return "".join(line + "\n" for line in written_lines(self.layout, values, self.decimals))
        return ", ".join(
            f"{name} = {json.dumps(values[name], separators=(',', ':'), ensure_ascii=False)}"
            for name in self.names
        )

    def as_rules_see(self, values: Values) -> Values:
        """Adds the named sizes, and leaves only the nodes of a binary tree."""
        seen = values | {name: [one for one in values[name] if one is not None] for name in self.trees}
        for name, size in self.scope.sizes.items():
            try:
                seen[name] = evaluator(size, self.scope.base)(seen)
            except LookupError:  # the width of a grid with no rows
                continue
        return seen

    def broken_by(self, values: Values) -> str | None:
        """Returns the first rule that the input breaks."""
        for name in sorted(self.trees):
            if not is_binary_tree(values[name]):
                return f"{name} {BINARY_TREE}"
        seen = self.as_rules_see(values)
        return next((demand.rule for demand in self.input_demands if not demand.holds(seen)), None)

    def allows_answer(self, expected: str) -> bool:
        """Returns whether the judge could send an input whose right answer is this."""
        demands = [demand for demand in self.demands if is_about_the_answer(demand, self.scope)]
        for found in _NUMBER.finditer(expected if demands else ""):
            number = float(found[0]) if found[1] or len(found[0]) > _LONGEST_NUMBER else int(found[0])
            if not all(demand.holds({ANSWER: number}) for demand in demands):
                return False
        return True


def _has_shape(value: Any, shape: Shape, may_have_gaps: bool) -> bool:
    if shape.depth:
        inner = Shape(shape.leaf, shape.depth - 1)
        return isinstance(value, list) and all(_has_shape(part, inner, may_have_gaps) for part in value)
    if value is None and may_have_gaps:
        return True
    return isinstance(value, (int, float) if shape.leaf is float else shape.leaf)


def size_of(values: Values) -> int:
    """Counts the numbers and characters."""
    return sum(len(leaf) if isinstance(leaf, str) else 1 for one in values.values() for leaf in leaves(one))
