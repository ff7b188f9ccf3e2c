"""Whether an answer is right, as a judge compares it."""

import ast
import json
import math
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from visualizer.base.syntax import expression_of
from visualizer.formats.page import Page
from visualizer.judge.rules import ANY_ORDER, tolerance_in

_USUAL_TOLERANCE = 1e-6
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Comparison:
    tolerance: float | None = None  # None where answers are not known to be real numbers
    any_order: bool = False
    several_answers: bool = False  # Only an answer's form can be judged.

    @classmethod
    def of(cls, page: Page) -> "Comparison":
        has_points = any(re.fullmatch(r"[^\"']*\d\.\d[^\"']*", one.expected or "") for one in page.examples)
        return cls(
            tolerance_in(page.rule_lines) or page.tolerance or (_USUAL_TOLERANCE if has_points else None),
            page.any_order or ANY_ORDER in map(str.strip, page.rule_lines),
            page.several_answers,
        )

    def agrees(self, got: str, expected: str, is_printed: bool) -> bool:
        """A printed answer is compared by tokens, and a returned one as the value that it spells."""
        if got == expected:
            return True
        if not is_printed:
            one, other = _value(got), _value(expected)
            if self.several_answers:
                return _form(one) == _form(other)
            if self.any_order and isinstance(one, list) and isinstance(other, list):
                one, other = sorted(one, key=_rank), sorted(other, key=_rank)
            return self._same_value(one, other)
        if self.several_answers:
            return bool(got.split()) == bool(expected.split())
        return self._same_tokens(self._tokens(got), self._tokens(expected))

    def _tokens(self, printed: str) -> list[str]:
        lines = [line.split() for line in printed.splitlines() if line.strip()]
        if self.any_order:
            lines = sorted(lines) if len(lines) > 1 else [sorted(line) for line in lines]
        return [token for line in lines for token in line]

    def _same_tokens(self, got: Sequence[str], expected: Sequence[str]) -> bool:
        return len(got) == len(expected) and all(
            one == other
            or (
                bool((self.tolerance or "." in other) and _NUMBER.fullmatch(one) and _NUMBER.fullmatch(other))
                and self._is_close(float(one), float(other))
            )
            for one, other in zip(got, expected, strict=True)
        )

    def _same_value(self, got: Any, expected: Any) -> bool:
        if got == expected:
            return True
        if isinstance(got, list) and isinstance(expected, list):
            return len(got) == len(expected) and all(map(self._same_value, got, expected))
        if not (isinstance(got, int | float) and isinstance(expected, int | float)):
            return got is None and expected == []  # an empty tree or linked list
        with suppress(OverflowError):
            if self.tolerance or isinstance(expected, float):
                return self._is_close(got, expected)
            # A harness spells 7.0 as 7, so a whole answer may yet be a real number.
            return isinstance(got, float) and abs(got - expected) <= _USUAL_TOLERANCE
        return False

    def _is_close(self, got: float, expected: float) -> bool:
        tolerance = self.tolerance or _USUAL_TOLERANCE
        return math.isclose(got, expected, rel_tol=tolerance, abs_tol=tolerance)


def _value(text: str) -> Any:
    """Returns what JSON or Python means by it. Anything else is a string without its quotes."""
    for read in (json.loads, lambda one: json.loads(json.dumps(ast.literal_eval(expression_of(one))))):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return read(text.strip())
    return text.strip()


def _form(value: Any) -> type:
    return float if isinstance(value, int) else type(value)


def _rank(value: Any) -> tuple[float, str]:
    return (value, "") if isinstance(value, int | float) else (math.inf, json.dumps(value))
