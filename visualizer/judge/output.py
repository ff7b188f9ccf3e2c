"""Finds the answer in what a whole program printed, and what it printed besides."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from visualizer.languages import LINE_MARK
from visualizer.languages.harness import short_answer
from visualizer.languages.model import Extra, Response

_TAIL = 2**16  # characters at the end, in which a number is looked for
_NUMBER = r"(?<![\d.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_PAIR = re.compile(r"[\[({]?[ \t]*(-?\d+)(?:\s*,\s*|\s+)(-?\d+)[ \t]*[\])}]?")
_MARK = re.compile(LINE_MARK.format(r"(\d+)"))
_FURTHEST = 6  # answers from either end


class AnswerCandidate(NamedTuple):
    """Something in the output that could be the answer."""

    answer: str  # as `solve` would print it
    start: int
    end: int
    is_bare: bool  # It has its lines to itself.


class MarkedText:
    """What a program printed, which may have a LINE_MARK before each piece from another of its lines."""

    def __init__(self, printed: str) -> None:
        pieces = _MARK.split(printed)
        self.text = "".join(pieces[::2])
        self._pieces = [*zip([None, *map(int, pieces[1::2])], map(len, pieces[::2]), strict=True)]

    def extra_in(self, start: int, end: int) -> Extra | None:
        """Returns the first thing that is printed there, to the end of its line."""
        extra = re.compile(r"\S.*").search(self.text, start, end)
        return extra and Extra(short_answer(extra[0].rstrip()), self._line_at(extra.start()))

    def _line_at(self, offset: int) -> int | None:
        for line, length in self._pieces:
            if (offset := offset - length) < 0:
                return line
        return None


class ProgramOutput:
    """An output whose answer is a number or two."""

    def __init__(self, printed: str, is_pair: bool) -> None:
        self._marked = MarkedText(printed[-_TAIL:])
        self.text, self._is_pair = self._marked.text, is_pair
        self._may_be_cut = len(printed) > _TAIL
        self._found = list(self._candidates())

    def places(self) -> list[int]:
        """Returns where the answer may be, as indices for `at`, the likeliest first.

        If the last line is nothing but an answer, only another such line can be the answer in its place.
        Otherwise the answer may be followed by debugging lines or a unit, as in `7 paths in 0.1 s`.
        """
        last, places = self.at(-1), [*range(-1, -_FURTHEST - 1, -1), *range(_FURTHEST)]
        if last and last.is_bare and not self.text[last.end :].strip():
            return [place for place in places if (found := self.at(place)) and found.is_bare]
        return places

    def at(self, place: int) -> AnswerCandidate | None:
        return self._found[place] if -len(self._found) <= place < len(self._found) else None

    def response(self, place: int | None) -> Response:
        """Reads the answer at `place`. With none, it is the last line, without a label such as `Answer:`."""
        if place is not None and place >= 0 and self._may_be_cut:
            return Response(
                "extra-output", extra=Extra(short_answer(self.text.strip().splitlines()[-1]), None)
            )
        found = self.at(-1 if place is None else place)
        if found and place is None:
            before = self.text[: found.start].rpartition("\n")[2]
            if self.text[found.end :].strip() or not re.fullmatch(r"\s*|.*([:=>]|\w\s)\s*", before):
                found = None
        if found is None:
            return Response("answered", short_answer(self.text.strip().rpartition("\n")[2].strip()))
        return Response("answered", short_answer(found.answer), extra=self._besides(found))

    def _candidates(self) -> Iterator[AnswerCandidate]:
        """Yields the numbers, or neighbouring pairs of them. A table's row has none, unless it comes last."""
        text, numbers = self.text, list[re.Match[str]]()
        lines = list(re.finditer(r"\S.*", text))
        if len(lines) > 4 * _FURTHEST:
            lines[2 * _FURTHEST : -2 * _FURTHEST] = []
        for line in lines:
            on_it = list(re.compile(_NUMBER).finditer(text, *line.span()))
            most = 1 + self._is_pair + 2 * any(map(str.isalpha, line[0]))
            numbers += on_it if line is lines[-1] or len(on_it) <= most else []
        if not self._is_pair:
            yield from (self._placed(one[0], *one.span()) for one in numbers)
            return
        for first, second in pairwise(numbers):
            start, end = first.start(), second.end()
            if opening := re.search(r"[\[({][ \t]*\Z", text[max(0, start - 9) : start]):
                start -= len(opening[0])
            if (pair := _PAIR.match(text, start)) and pair.end(2) == end:
                end = pair.end()
            yield self._placed(f"[{first[0]},{second[0]}]", start, end)

    def _placed(self, answer: str, start: int, end: int) -> AnswerCandidate:
        beside = self.text[:start].rpartition("\n")[2] + self.text[end:].partition("\n")[0]
        return AnswerCandidate(answer, start, end, not beside.strip())

    def _besides(self, found: AnswerCandidate) -> Extra | None:
        """Returns the first thing that is no part of the answer, to the end of its line."""
        is_plain = not self._is_pair or _PAIR.fullmatch(self.text, found.start, found.end)
        after = found.end if is_plain else found.start
        return self._marked.extra_in(0, found.start) or self._marked.extra_in(after, len(self.text))
