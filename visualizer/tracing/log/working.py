"""The working of a write: its expression as a tree, whose leaves know their names, values and cells."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence

from visualizer.base.formula import (
    AND,
    NO_FORMULA,
    OR,
    BestOf,
    Expression,
    Formula,
    FormulaLine,
    Leaf,
    LineRole,
    Operation,
    TableCell,
    leaves,
    pieces_for,
    printed,
)
from visualizer.tracing.log.events import NEVER
from visualizer.tracing.log.heap import tagged
from visualizer.tracing.log.origins import Tracer
from visualizer.tracing.log.terms import Statement, Term, returned_by
from visualizer.tracing.schema import (
    CONTAINER,
    LONGEST_FORMULA,
    UNKNOWN,
    Form,
    FormulaShape,
    Site,
    SiteKind,
    Spelling,
)

MOST_OPERANDS = 6
DEEPEST = 8
_LARGEST_AMOUNT = 10**100
_ARITHMETIC: dict[str, Callable[..., float]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negate": operator.neg,
}


class FormulaBuilder:
    def __init__(
        self,
        tracer: Tracer,
        time: int,
        name_of: Callable[[Term], str | None],
        cell_of: Callable[[Term], TableCell | None],
        depth: int | None = None,
    ) -> None:
        """`name_of` gives a term's cell as the program could write it now, unless it has since changed.

        Temporaries with cells in them are opened as far as fits a line. With a `depth`, all are, that far.
        """
        self._depths, self._opens_all = (DEEPEST, 1, 0) if depth is None else (depth,), depth is not None
        self._tracer, self._log, self._time = tracer, tracer.log, time
        self._name_of, self._cell_of = name_of, cell_of
        self._opened: dict[int, Term | None] = {}

    def formula(self, target: Leaf, result: Leaf) -> Formula:
        """Without any line that says the same as a later one."""
        lines = self._lines()
        lines.pop(result.value, None)
        return Formula.of(target, *lines.values(), FormulaLine(LineRole.RESULT, result))

    def of_item(self, result: Leaf) -> Formula:
        """For what is pushed or added, which has no name but its own expression."""
        lines = self._lines()
        lines.pop(result.value, None)
        if not lines:
            return NO_FORMULA
        target, *rest = lines
        return Formula.of(
            Leaf(name=target), *map(lines.__getitem__, rest), FormulaLine(LineRole.RESULT, result)
        )

    def _lines(self) -> dict[str, FormulaLine]:
        """By their texts: with names, then with values."""
        statement = Statement(self._log, self._tracer.worked_out_at(self._time))
        if statement.cast or statement.site.changes:
            return {}
        term = statement.value()
        if (before := self._tracer.joined_to(self._time)) != NEVER:
            earlier = Statement(self._log, before)
            if earlier.cast:
                return {}
            term.parts[0] = earlier.value()
        for depth in self._depths:
            self._deepest = depth
            tree = self._tree(term, 0)
            lines = [
                (printed(tree, named=named), FormulaLine(role, tree))
                for role, named in ((LineRole.GENERAL, True), (LineRole.VALUES, False))
                if all(leaf.value or (named and leaf.name) for leaf in leaves(tree))
            ]
            if all(len(text) <= LONGEST_FORMULA for text, _ in lines):
                break
        return {text: line for text, line in lines if len(text) <= LONGEST_FORMULA}

    def _leaf(self, term: Term, name: str | None = None, cell: TableCell | None = None) -> Leaf:
        """It has no value if that has no text which the language would read back."""
        log, code = self._log, term.value
        if tagged(code, CONTAINER) and log.is_value[code - CONTAINER] and term.time != NEVER:
            code = log.contents.frozen(code, term.time)
        text = log.heap.literal(code) if code != UNKNOWN else None
        return Leaf(text or "", name or "", cell, amount=_as_amount(log.heap.value(code)) if text else None)

    def _tree(self, term: Term, depth: int) -> Expression:
        """Deeper than 0 it is from an earlier statement or turn, whose names may mean something else now."""
        site, kind = term.site, term.site.kind
        if term.cell and (item := self._scratch_item(term, depth)):
            return self._tree(item, depth + 1)
        if term.cell:
            name = self._name_of(term)
            return self._leaf(term, name, self._cell_of(term) if name else None)
        if kind == SiteKind.FORMULA and site.shape:
            return filled(site.shape, iter(self._trees(term, depth)))
        if kind == SiteKind.VALUE and site.form == Form.LIST:
            opening, closing = self._log.heap.spelling.lists
            return Operation(pieces_for(len(term.parts), opening, ", ", closing), self._trees(term, depth))
        if kind in (SiteKind.BRANCH, SiteKind.ITEM, SiteKind.BIND) or (
            kind == SiteKind.VALUE and not site.text
        ):
            if len(term.parts) == 1:
                return self._tree(term.parts[0], depth)
        elif (
            kind == SiteKind.BUILT
            and term.time != NEVER
            and self._log.is_value[self._log.container_at[term.time]]
        ):
            opening, closing = self._log.heap.spelling.lists
            return Operation(pieces_for(len(term.parts), opening, ", ", closing), self._trees(term, depth))
        elif kind == SiteKind.LOGIC and term.parts:
            return _logic(site.text, self._trees(term, depth), self._log.heap.spelling)
        elif kind in (SiteKind.CHOICE, SiteKind.FOLD):
            return self._choice(term, depth)
        elif kind == SiteKind.NAME and (opened := self._open(term, depth)):
            return self._tree(opened, depth + 1)
        elif kind == SiteKind.CALL:
            name = self._call(term)
            return self._leaf(term, name, self._memo_cell(term) if name else None)
        elif kind == SiteKind.READ and not depth and (name := self._part_of_cell(term)):
            return self._leaf(term, name, self._cell_of(term.parts[0]) if term.parts[0].cell else None)
        is_near = not depth or (
            self._log.variable_cells and site.function == self._log.at(self._time).function
        )
        is_named = kind == SiteKind.NAME and is_near and self._still_holds(term)
        return self._leaf(term, site.text if is_named else None)

    def _trees(self, term: Term, depth: int) -> tuple[Expression, ...]:
        return tuple(self._tree(part, depth) for part in term.parts)

    def _still_holds(self, name: Term) -> bool:
        bindings = self._log.bindings(name.site)
        return bindings.last(name.time) == bindings.last(self._time)

    def _choice(self, term: Term, depth: int) -> Expression:
        """A min or a max, or another function of one sequence, such as its sum.

        The log names one winner. An option ties with it if its arithmetic comes to as much: both options of
        `max(2 + 1, 3)` win. That is known only of sums, differences and products, so in `max(6 // 2, 3)` the
        3 is taken to have lost.
        """
        site, whole = term.site, self._leaf(term)
        name = site.text if site.kind == SiteKind.CHOICE else site.name
        if "key" in site.keywords or not term.whole or not 0 < len(term.parts) <= MOST_OPERANDS:
            return whole
        trees = self._trees(term, depth + (site.kind == SiteKind.FOLD))
        if name not in ("min", "max"):
            return Operation(pieces_for(len(trees), f"{name}([", ", ", "])"), trees, amount=whole.amount)
        if term.winner is None:
            return whole
        options: list[Expression] = []
        for index, (part, tree) in enumerate(zip(term.parts, trees, strict=True)):
            # `best = max(best, x)`, turn after turn, reads as one max.
            opened = self._open(part, depth) if part.site.kind == SiteKind.NAME else None
            is_choice = opened and opened.site.kind == SiteKind.CHOICE and opened.site.text == name
            inner = tree if is_choice and isinstance(tree, BestOf) else None
            if index == term.winner:
                winner = len(options) + (inner.winner if inner else 0)
            options += inner.operands if inner else [tree]
        ties = tuple(
            index
            for index, option in enumerate(options)
            if index != winner and whole.amount is not None and _amount(option) == whole.amount
        )
        name = site.name or name
        opening, closing = (f"{name}([", "])") if len(options) == 1 else (f"{name}(", ")")
        return BestOf(
            pieces_for(len(options), opening, ", ", closing), tuple(options), winner, ties, whole.amount
        )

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
                self._opened[time] = term if self._opens_all or self._has_cells(term, depth + 1) else None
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
            if self._is_passed_along(term, part):
                continue
            text = heap.literal(part.value)
            if part.site.text.isidentifier() and (text is None or text[0] in "'\"("):
                text = text if text and len(text) < 12 else part.site.text
            if text is None:
                return None
            texts.append(f"{keyword}={text}" if keyword else text)
        return f"{site.name}({', '.join(texts)})"

    def _is_passed_along(self, call: Term, argument: Term) -> bool:
        """Whether it is a list that the recursion has had from its first call, which the tree leaves out."""
        log, function = self._log, self._log.at(call.time - 2).function
        if function not in log.recursive or not tagged(argument.value, CONTAINER):
            return False
        return any(log.value_at[log.times(bind)[0]] == argument.value for bind in log.sites[function].binds)

    def _memo_cell(self, call: Term) -> TableCell | None:
        """Where the function keeps the value that it returned."""
        returned = returned_by(self._log, call.time)
        if self._log.at(returned).function not in self._log.recursive:
            return None
        write = self._tracer.memo_write(returned)
        kept = Statement(self._log, returned).value() if write == NEVER else self._tracer.cell_at(write)
        return self._cell_of(kept) if kept.cell and self._name_of(kept) else None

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
        return name and name + subscript(site, str(key))


def subscript(site: Site, key: str) -> str:
    """The last step of a site's way to a value: [3], .charAt(3) or .first."""
    return f".{site.field}" if site.field else key.join(site.indices[-1].brackets if site.indices else "[]")


def filled(shape: FormulaShape, parts: Iterator[Expression]) -> Expression:
    """A formula's tree, with the parts in its holes."""
    if shape is None:
        return next(parts)
    if len(shape) == 2:
        return Leaf(shape[0], amount=_as_amount(shape[1]))
    pieces, precedence, floors, shapes, arithmetic = shape
    operands = tuple(filled(inner, parts) for inner in shapes)
    amounts, work_out = list(map(_amount, operands)), _ARITHMETIC.get(arithmetic)
    amount = _as_amount(work_out(*amounts)) if work_out and None not in amounts else None
    return Operation(tuple(pieces), operands, precedence, tuple(floors), amount)


def _logic(word: str, operands: Sequence[Expression], spelling: Spelling) -> Expression:
    """Of the operands of an `and` or an `or` that were looked at."""
    if len(operands) == 1:
        return operands[0]
    count, (word, precedence) = len(operands), (spelling.either, OR) if word == "or" else (spelling.both, AND)
    return Operation(
        pieces_for(count, "", f" {word} ", ""), tuple(operands), precedence, (precedence + 1,) * count
    )


def _amount(node: Expression) -> float | None:
    return node.amount if isinstance(node, Leaf | Operation | BestOf) else None


def _as_amount(value: object) -> float | None:
    """A whole number stays one, so that large ones are compared exactly."""
    return (
        value
        if isinstance(value, float) or (isinstance(value, int) and abs(value) < _LARGEST_AMOUNT)
        else None
    )
