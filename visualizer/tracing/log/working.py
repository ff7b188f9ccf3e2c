"""The working of a write: its expression with cells named, then with their values. Each is true as Python."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable

from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Statement, Term, returned_by
from visualizer.tracing.schema import CONTAINER, UNKNOWN, SiteKind

LONGEST = 120
MOST_OPERANDS = 6
DEEPEST = 8
BRACKETED = re.compile(r"(?<!\w)\((?!-[\d.]+\))")

Text = tuple[str, bool]  # and whether it needs no brackets as an operand


class Unwritable(Exception):
    """Some value has no text that Python would read back."""


class Working:
    def __init__(self, tracer: Tracer, time: int, name_of: Callable[[Term], str | None]) -> None:
        """`name_of` gives a term's cell as the program could write it now, unless it has since changed."""
        self._tracer, self._log, self._time, self._name_of = tracer, tracer.log, time, name_of
        self._opened: dict[int, Term | None] = {}

    def lines(self) -> list[str]:
        statement = Statement(self._log, self._tracer.worked_out_at(self._time))
        if statement.cast or statement.site.changes:
            return []
        term = statement.value()
        if (before := self._tracer.joined_to(self._time)) != NEVER:
            earlier = Statement(self._log, before)
            if earlier.cast:
                return []
            term.parts[0] = earlier.value()
        for self._deepest in (DEEPEST, 1, 0):
            lines = [self._line(term, named) for named in (True, False)]
            if all(len(line) <= LONGEST for line in lines):
                break
        return [line for line in lines if 0 < len(line) <= LONGEST]

    def _line(self, term: Term, named: bool) -> str:
        try:
            text = self._text(term, named, 0)[0]
        except Unwritable:
            return ""
        # Operands were bracketed to be safe, and Python knows which brackets it needs.
        return ast.unparse(ast.parse(text)) if len(text) < 2 * LONGEST and BRACKETED.search(text) else text

    def _literal(self, term: Term) -> Text:
        log, code = self._log, term.value
        if tagged(code, CONTAINER) and log.is_value[code - CONTAINER] and term.time != NEVER:
            code = log.contents.frozen(code, term.time)
        text = log.heap.literal(code) if code != UNKNOWN else None
        if text is None:
            raise Unwritable
        return text, text[0] != "-"

    def _text(self, term: Term, named: bool, depth: int) -> Text:
        """Deeper than 0 it is from an earlier statement or turn, whose names may mean something else now."""
        site, kind = term.site, term.site.kind
        if term.cell and (item := self._scratch_item(term, depth)):
            return self._text(item, named, depth + 1)
        if term.cell:
            name = self._name_of(term) if named else None
            return (name, True) if name else self._literal(term)
        if kind == SiteKind.FORMULA and len(site.pieces) == len(term.parts) + 1:
            return self._formula(term, named, depth)
        if kind in (SiteKind.BRANCH, SiteKind.ITEM, SiteKind.BIND) or (
            kind == SiteKind.VALUE and not site.text
        ):
            if len(term.parts) == 1:
                return self._text(term.parts[0], named, depth)
        elif (
            kind == SiteKind.BUILT
            and term.time != NEVER
            and self._log.is_value[self._log.container_at[term.time]]
        ):
            return f"[{', '.join(self._text(part, named, depth)[0] for part in term.parts)}]", True
        elif kind == SiteKind.LOGIC and term.parts:
            texts = [self._text(part, named, depth) for part in term.parts]
            return texts[0] if len(texts) == 1 else (f" {site.text} ".join(map(_operand, texts)), False)
        elif kind in (SiteKind.CHOICE, SiteKind.FOLD):
            return self._choice(term, named, depth)
        elif kind == SiteKind.NAME and (opened := self._open(term, depth)):
            return self._text(opened, named, depth + 1)
        elif kind == SiteKind.CALL and named and (call := self._call(term)):
            return call, True
        elif kind == SiteKind.READ and named and not depth and (name := self._part_of_cell(term)):
            return name, True
        if kind == SiteKind.NAME and named and not depth and self._still_holds(term):
            return site.text, True
        return self._literal(term)

    def _still_holds(self, name: Term) -> bool:
        bindings = self._log.bindings(name.site)
        return bindings.last(name.time) == bindings.last(self._time)

    def _formula(self, term: Term, named: bool, depth: int) -> Text:
        pieces = term.site.pieces
        text = pieces[0]
        for part, after in zip(term.parts, pieces[1:], strict=True):
            inner = self._text(part, named, depth)
            alone = text.endswith(("(", "[", ", ")) and after.startswith((")", "]", ","))
            leading = not text and inner[0][1:].replace(".", "").isdigit() and not after.startswith(" **")
            text += (inner[0] if alone or leading else _operand(inner)) + after
        return text, not term.parts and text.isalnum()

    def _choice(self, term: Term, named: bool, depth: int) -> Text:
        site = term.site
        name = site.text if site.kind == SiteKind.CHOICE else site.name
        if "key" in site.keywords or not term.whole or not 0 < len(term.parts) <= MOST_OPERANDS:
            return self._literal(term)
        if name in ("min", "max") and term.winner is None:
            return self._literal(term)
        inner = depth + (site.kind == SiteKind.FOLD)
        texts = []
        for part in term.parts:
            text = self._text(part, named, inner)[0]
            # `best = max(best, x)`, turn after turn, reads as one max.
            opened = self._open(part, depth) if part.site.kind == SiteKind.NAME else None
            flat = opened and opened.site.kind == SiteKind.CHOICE and text.startswith(name + "(")
            texts.append(text[len(name) + 1 : -1] if flat else text)
        listed = name not in ("min", "max") or len(texts) == 1
        return f"{name}([{', '.join(texts)}])" if listed else f"{name}({', '.join(texts)})", True

    def _open(self, name: Term, depth: int) -> Term | None:
        """What a temporary was worked out from, if there are cells in it."""
        time = self._tracer.binding(name)
        if depth >= self._deepest or time == NEVER:
            return None
        if time not in self._opened:
            site = self._log.at(time)
            self._opened[time] = None
            if stored := self._tracer.stored_cell(time, self._time):
                self._opened[time] = stored
            elif site.twin or site.source:
                cell = self._tracer.bound_cell(time)
                opens = site.twin or (cell and (self._is_own(cell) or self._scratch_item(cell, depth + 1)))
                self._opened[time] = cell if opens else None
            elif site.parts and site.unpacks is None and not self._is_changeable(time):
                term = Statement(self._log, time).value()
                self._opened[time] = term if self._has_cells(term, depth + 1) else None
        return self._opened[time]

    def _scratch_item(self, term: Term, depth: int) -> Term | None:
        """What a cell of a scratch list was worked out from, if there are cells in that."""
        cell, scratch = term.cell, self._tracer.scratch
        if not cell or not scratch.holds[max(cell.container, 0)] or depth >= self._deepest:
            return None
        stored = scratch.stored(cell.container, cell.key[0], cell.time)
        if stored == NEVER or self._log.at(stored).bulk:
            return None
        item = Statement(self._log, stored).value()
        return item if self._has_cells(item, depth + 1) else None

    def _is_changeable(self, bound: int) -> bool:
        code = self._log.value_at[bound]
        return bool(tagged(code, CONTAINER) and self._log.contents.changeable[code - CONTAINER])

    def _is_own(self, term: Term) -> bool:
        """Whether it is a row of a table that is being filled, rather than an item of the input."""
        return (
            bool(term.cell)
            and self._log.at(self._time).kind == SiteKind.ITEM
            and self._name_of(term) is not None
        )

    def _has_cells(self, term: Term, depth: int) -> bool:
        if term.cell:
            return self._name_of(term) is not None
        if term.site.kind == SiteKind.NAME:
            return self._open(term, depth) is not None
        if term.site.kind == SiteKind.CALL:
            return self._call(term) is not None
        return any(self._has_cells(part, depth) for part in term.parts)

    def _call(self, term: Term) -> str | None:
        site, heap = term.site, self._log.heap
        if not site.name or term.time == NEVER or returned_by(self._log, term.time) == NEVER:
            return None
        texts = []
        for keyword, part in zip(site.keywords, term.parts, strict=True):
            text = heap.literal(part.value)
            if part.site.text.isidentifier() and (text is None or text[0] in "'\"("):
                text = text if text and len(text) < 12 else part.site.text
            if text is None:
                return None
            texts.append(f"{keyword}={text}" if keyword else text)
        return f"{site.name}({', '.join(texts)})"

    def _part_of_cell(self, term: Term) -> str | None:
        """Such as s[3], or dp[2][0] of a pair."""
        site, key = term.site, self._log.key_at[term.time]
        if term.time == NEVER or key == UNKNOWN or len(term.parts) != 1:
            return None
        (holder,) = term.parts
        if site.row:
            name = self._name_of(holder) if holder.cell else None
        else:
            name = holder.site.text if holder.site.kind == SiteKind.NAME else None
        return name and f"{name}[{key}]"


def _operand(text: Text) -> str:
    return text[0] if text[1] else f"({text[0]})"
