"""Grids written in brackets, in any language, among whatever else is on the page."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from visualizer.base.messages import InputError, Message, msg
from visualizer.formats.parsing.brackets import Group, as_data, has_brackets, nesting
from visualizer.formats.parsing.cells import GRID_CHARACTERS
from visualizer.formats.parsing.judge_pages import has_row_of_values
from visualizer.formats.parsing.plain_table import separator_of
from visualizer.formats.parsing.table import LONGEST_ROW, SPACES, Row, TextTable, split, too_large
from visualizer.formats.parsing.text import Excerpt, near_the_ends, place_of_line, shortened
from visualizer.solver.grid.problem import LONGEST_SIDE

MOST_LITERALS = 20
_MOST_BRACKETS = 8 * LONGEST_SIDE
_GLIMPSE = 200  # characters that show what a piece of text is
_WORD = re.compile(r"[^\s,;&@]+")
_CONSTRUCTOR = re.compile(
    r"(?i)list|array|vec|seq|\b(new|u?int\w*|long|short|i32|i64|usize|char|byte|rune|string)\b|^\[\]$"
)
_HAS_VALUE = re.compile(rf"(?:^|[,\s\"'])(?:[-+ー]?\d|{GRID_CHARACTERS}+(?:$|[,\s\"']))")
_STRING = re.compile(r"\"[^\"\n]*\"|'[^'\n]*'")
_METHOD = re.compile(r"\.\w+\(\)|s")  # "E1".to_string() and "E1"s
_BOARD_STRING = re.compile(rf"[\"'](?:{GRID_CHARACTERS}|[- ])+[\"'](?!\s*:)")
_BOARD_WORD = re.compile(rf"\s*[EX.#]{GRID_CHARACTERS}+\s*(,|$)")  # as Java prints a list of strings
_ASSIGNED = re.compile(r"(\w+)[\"']?(?:\[\w*\])*\s*(?::[^=\n]*=|=|:)[^=:]*$")
_TWO_DIMENSIONS = re.compile(r"\]\[\w+\]\s*=\s*$")
_MORE_VALUES = re.compile(r"[ \t]*(,\s*[\[{(]?\s*-?\d|[\[{(]?-?\d+ ?,)")
_SIZES_AFTER = re.compile(r"[ \t]*,\s*(\d{1,5})(?: *, *(\d{1,5}))?[ \t;]*(?:\n|$)")
_LOST_VALUES = re.compile(r"\d ?,[ #]?-?\d")
_LOST_ROW = re.compile(r"\d ?[,\]})]|[,\[{(] ?-?\d")
_SIZED_BY_A_VARIABLE = re.compile(r"\] ?\* ?\(?[A-Za-z]|range\([A-Za-z]")  # a program's own table, no input
_ARITHMETIC = re.compile(r" *[*+] *[\w\[(]")


def literals(excerpt: Excerpt) -> list[TextTable]:
    """Every different grid in brackets."""
    if not has_brackets(excerpt.text):
        return []
    tables = _Finder(Excerpt(as_data(excerpt.text), excerpt.line)).tables()
    distinct: list[TextTable] = []
    for table in tables:
        if len(distinct) < MOST_LITERALS and not any(_same(table, other) for other in distinct):
            distinct.append(table)
    return distinct


def _same(one: TextTable, other: TextTable) -> bool:
    return len(one.rows) == len(other.rows) and all(
        one.cells(row) == other.cells(twin) for row, twin in zip(one.rows, other.rows, strict=True)
    )


def _is_glue(gap: str) -> bool:
    """Whether only commas and the likes of `new int[]` or `vec!` stand between two rows."""
    return all(_CONSTRUCTOR.search(word[0]) for word in _WORD.finditer(gap))


class _Finder:
    def __init__(self, excerpt: Excerpt) -> None:
        self.text = excerpt.text
        self._position, self._line = 0, excerpt.line
        self._lists: list[Group] = []  # of values, with no list round them

    def tables(self) -> Iterator[TextTable]:
        """Lists of lists and of row strings. Only without any does a flat list count."""
        grids = list(self._grids_in(nesting(self.text, _MOST_BRACKETS)))
        for grid in grids[: 2 * MOST_LITERALS]:
            yield self._table(grid, self._rows(grid))
        if not grids and self._lists and not has_row_of_values(outside := self._outside_the_lists()):
            self._check_no_row_is_lost(outside)
            yield from self._flat_tables()

    def _grids_in(self, parent: Group) -> Iterator[Group]:
        for group in map(self._unwrapped, parent.children):
            if self._is_grid(group):
                yield group
            elif self._holds_values(group) and self._stands_alone(group):
                self._lists.append(group)
            else:
                yield from self._grids_in(group)
                continue
            if not parent.opener:
                self._check_what_follows(group)

    def _is_grid(self, group: Group) -> bool:
        if not group.children:
            return self._holds_row_strings(group)
        if not self._starts_as_a_grid(group):
            return False
        fault = self._fault_in(group)
        is_call = group.opener == "(" and group.closed
        if fault is not None and not is_call and not _SIZED_BY_A_VARIABLE.search(self._glimpse(group)):
            raise InputError(fault)
        return fault is None

    def _unwrapped(self, group: Group) -> Group:
        """The list inside array([1, 2]) or new ArrayList<>(List.of(1, 2))."""
        while group.opener == "(" and len(group.children) == 1 and all(map(_is_glue, group.gaps(self.text))):
            if self.text[group.children[0].end + 1 : group.end].strip() == ",":
                break
            group = group.children[0]
        return group

    def _glimpse(self, group: Group) -> str:
        return self.text[group.start : min(group.end, group.start + _GLIMPSE)]

    def _before(self, group: Group) -> str:
        return self.text[max(0, group.start - _GLIMPSE) : group.start - 1]

    def _holds_values(self, group: Group) -> bool:
        is_index = group.opener == "[" and self.text[max(0, group.start - 2) : group.start - 1].isalnum()
        return not group.children and not is_index and _HAS_VALUE.search(self._glimpse(group)) is not None

    def _holds_row_strings(self, group: Group) -> bool:
        inside = self.text[group.start : min(group.end, group.start + 3 * LONGEST_SIDE)].lstrip()
        if not group.closed or not (self._holds_values(group) or inside[:1] in ("'", '"')):
            return False
        if group.opener == "(" and "," not in inside:
            return False
        if inside[:1] in ("'", '"'):
            return any(len(string) > 3 for string in _BOARD_STRING.findall(inside))
        return group.opener == "[" and _BOARD_WORD.match(inside) is not None

    def _stands_alone(self, group: Group) -> bool:
        """Whether a flat list is no part of a sentence, a call or a table."""
        before = self._before(group).rpartition("\n")[2].strip(" \t\"'`")
        inside = self._glimpse(group)
        if not group.closed or ":" in inside or (group.opener == "(" and "," not in inside):
            return False
        return not before or before[-1] in "=:(,!" or (before[-1] in "]}" and group.opener == "{")

    def _starts_as_a_grid(self, group: Group) -> bool:
        if not _is_glue(next(group.gaps(self.text))):
            return group.opener == group.children[0].opener == "[" and self._holds_values(group.children[0])
        rows = list(map(self._unwrapped, group.children))
        return any(map(self._holds_values, rows))

    def _fault_in(self, group: Group) -> Message | None:
        rows = list(map(self._unwrapped, group.children))
        for part in (*rows, group):
            if not part.closed:
                return msg("A bracket opens here and is never closed.").at(self._place(part.start))
        for row in rows:
            if row.children:
                inside = shortened(self._glimpse(row))
                return msg("A row holds values alone, not “{text}”.", text=inside).at(self._place(row.start))
        starts = (group.start, *(child.end for child in group.children))
        for start, gap in zip(starts, group.gaps(self.text), strict=True):
            if not _is_glue(gap):
                stray = gap.lstrip(", \t\n")
                cause = msg("Expected a row in brackets, but found “{text}”.", text=shortened(stray))
                return cause.at(self._place(start + len(gap) - len(stray)))
        return None

    def _check_what_follows(self, group: Group) -> None:
        """Refuse a grid or a run of rows whose brackets do not end where it does."""
        after = self.text[group.end + 1 : group.end + _GLIMPSE]
        if group.children and (sizes := _SIZES_AFTER.match(after)):
            first = self._row(self._unwrapped(group.children[0])).text
            shape = sorted((len(group.children), len(_WORD.findall(first))))
            if shape == sorted((int(sizes[1]), int(sizes[2] or sizes[1]))):
                return
        if _MORE_VALUES.match(after) if group.children else after.lstrip()[:1] in ("]", "}"):
            raise InputError(msg("The brackets here do not match.").at(self._place(group.end)))

    def _outside_the_lists(self) -> str:
        """The text with `()` for each flat list. Lines keep their numbers."""
        pieces, position = [], 0
        for group in self._lists:
            pieces += [
                self.text[position : group.start - 1],
                "()",
                "\n" * self.text.count("\n", group.start, group.end),
            ]
            position = group.end + 1
        return "".join([*pieces, self.text[position:]])

    def _check_no_row_is_lost(self, outside: str) -> None:
        """A row that lacks a bracket is not among the lists."""
        lost = _LOST_ROW if len(self._lists) > 1 else _LOST_VALUES
        for found in near_the_ends(lost, outside):
            line = self._line_at(0) + outside.count("\n", 0, found.start())
            raise InputError(msg("The brackets here do not match.").at(place_of_line(line)))

    def _flat_tables(self) -> Iterator[TextTable]:
        """Lists that follow each other are the rows of one grid, as a loop prints them."""
        runs = [[self._lists[0]]]
        for above, group in pairwise(self._lists):
            if self.text[above.end + 1 : group.start - 1].strip(", \t\n"):
                runs.append([])
            runs[-1].append(group)
        for run in runs[: 2 * MOST_LITERALS]:
            if _TWO_DIMENSIONS.search(self._before(run[0])):
                raise InputError(msg("Put each row in brackets of its own.").at(self._place(run[0].start)))
            rows = map(self._row, run) if len(run) > 1 else self._rows_of_one_list(run[0])
            yield self._table(run[0], rows, run[-1])

    def _rows_of_one_list(self, group: Group) -> list[Row]:
        """Semicolons and line ends part the rows, as in MATLAB."""
        if self._glimpse(group).lstrip()[:1] in ("'", '"') and not self._is_quoted_numbers(group):
            return list(self._strings(group))
        rows = [row for row in self._pieces(group, re.compile(r"[^;\n]+")) if row.text.strip(", \t")]
        one_value_a_line = all(len(row.text.replace(",", " ").split()) == 1 for row in rows)
        return [self._row(group)] if one_value_a_line and ";" not in self._glimpse(group) else rows

    def _is_quoted_numbers(self, group: Group) -> bool:
        return re.search(r"[^-\d\s,\"']", self._glimpse(group)) is None

    def _rows(self, grid: Group) -> Iterable[Row]:
        if grid.children:
            return (self._row(self._unwrapped(child)) for child in grid.children)
        return self._strings(grid)

    def _strings(self, group: Group) -> Iterator[Row]:
        if self._glimpse(group).lstrip()[:1] not in ("'", '"'):
            yield from self._pieces(group, re.compile(r"[^,\s]+"))
            return
        rows = list(self._pieces(group, _STRING))
        between = _STRING.sub("", self.text[group.start : group.end])
        if stray := next((word for word in _WORD.finditer(between) if not _METHOD.fullmatch(word[0])), None):
            cause = msg("Expected a row in quotes, but found “{text}”.", text=shortened(stray[0]))
            raise InputError(cause.at(self._place(group.start)))
        # A row that is one word keeps its quotes, which tell "010" from ten.
        yield from (Row(line, text[1:-1] if " " in text[1:-1].strip() else text) for line, text in rows)

    def _pieces(self, group: Group, pattern: re.Pattern[str]) -> Iterator[Row]:
        for count, piece in enumerate(pattern.finditer(self.text, group.start, group.end)):
            if count > 2 * LONGEST_SIDE:
                raise too_large()
            yield Row(self._line_at(piece.start()), piece[0])

    def _row(self, group: Group) -> Row:
        if group.end - group.start > LONGEST_ROW:
            raise too_large()
        return Row(self._line_at(group.start), self.text[group.start : group.end].replace("\n", " "))

    def _table(self, first: Group, given: Iterable[Row], last: Group | None = None) -> TextTable:
        end = (last or first).end + 1
        if _ARITHMETIC.match(self.text, end):
            raise InputError(msg("Code is not run here. Write out every value.").at(self._place(end)))
        rows = tuple(row for row in given if row.text.strip(", \t\"'"))
        separator = "," if any("," in row.text for row in rows) else separator_of(rows)
        if not rows or not split(rows[0].text, separator):
            raise InputError(msg("The input is empty."))
        assigned = _ASSIGNED.search(self._before(first)[-80:])
        return TextTable(
            rows, SPACES if separator == "\t" else separator, True, assigned[1] if assigned else ""
        )

    def _line_at(self, position: int) -> int:
        """Counted from the last place asked for, since most come in order."""
        self._line += self.text.count("\n", self._position, position)
        self._line -= self.text.count("\n", position, self._position)
        self._position = position
        return self._line

    def _place(self, position: int) -> Message:
        return place_of_line(self._line_at(position))
