"""The nesting of brackets in a text that may be any program or page. Nothing is evaluated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from visualizer.base.messages import InputError, msg
from visualizer.formats.parsing.table import too_large

_DEEPEST = 40
_PARTNERS = {"]": "[", "}": "{", ")": "("}
_BRACKET = re.compile(r"[\[\]{}()]")
_NO_GROUP = re.compile(r"\[\]|\(\)|\[,\]|\([KPkp]\)")  # parts of types and calls; the knight and princess
# The last of these leaves the walls of "#.#" and ['#', '.'] alone.
_COMMENT = re.compile(
    r"/(?<!:/)/[^\n]*|/\*.*?(?:\*/|\Z)|#(?<![^\s,\[\]]#)(?= *[^\W\d]| *[\[({]| +[\d\"'])[^\n]*", re.DOTALL
)
_PROMPT = re.compile(r"^ *(?:>>>|>|In \[\d+\]:) ", re.MULTILINE)
# NumPy's dots for rows that it left out are indented, and have their line to themselves.
_CONTINUATION = re.compile(r"^(?: *\.\.\.:|\.\.\.(?=$| +\S)| +\.\.\.(?= +[\[\])\"']))", re.MULTILINE)
_NUMPY_SCALAR = re.compile(r"np\.(?:u?int|float)\d\d?\(([^()]{1,40})\)")


@dataclass(slots=True)
class Group:
    opener: str
    start: int  # just inside the opening bracket
    end: int = -1  # at the closing bracket
    children: list[Group] = field(default_factory=list)
    closed: bool = False

    def gaps(self, text: str) -> Iterator[str]:
        """The text before, between and after the children."""
        position = self.start
        for child in self.children:
            yield text[position : child.start - 1]
            position = child.end + 1
        yield text[position : self.end]


def has_brackets(text: str) -> bool:
    return any(opener in text for opener in "[{(")


def as_data(text: str) -> str:
    """Without comments, a console's dots, escaped quotes and NumPy's wrappers. Lines keep their numbers."""
    if "..." in text and _PROMPT.search(text):
        text = _CONTINUATION.sub("", text)
    if "/" in text or "#" in text:
        text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    if "\\" in text:
        text = text.replace('\\"', '"').replace("\\\n", "\n").replace("\\[", "[").replace("\\]", "]")
    return _NUMPY_SCALAR.sub(r"\1", text) if "np." in text else text


def nesting(text: str, most: int) -> Group:
    """The whole text as a group. Up to `most` brackets are read; one that closes nothing is left as text."""
    root = Group("", 0, len(text), closed=True)
    stack, position = [root], 0
    for _ in range(most):
        found = _BRACKET.search(text, position)
        if found is None:
            return root
        bracket, position = found[0], found.end()
        if skipped := _NO_GROUP.match(text, found.start()):
            position = skipped.end()
        elif bracket not in _PARTNERS:
            stack[-1].children.append(Group(bracket, position, len(text)))
            stack.append(stack[-1].children[-1])
            if len(stack) > _DEEPEST:
                raise InputError(msg("The brackets are nested too deeply for a grid."))
        elif stack[-1].opener == _PARTNERS[bracket]:
            group = stack.pop()
            group.end, group.closed = found.start(), True
        elif stack[-1] is not root and not stack[-1].children:
            # A range in prose, such as [0, n), must not swallow what follows it.
            stack.pop().end = found.start()
    raise too_large()
