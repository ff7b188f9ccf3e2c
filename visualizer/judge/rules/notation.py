"""The one-line notation of rules. What `str` gives, `parse_rule` reads back as the same rule."""

import re
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from visualizer.judge.rules.terms import QUOTED, Constant, Term, Unread, parse_term, parse_terms, spelled

INTEGERS, NO_LIMIT = "all numbers are integers", "no further limit"
ANY_ORDER = "answer is in any order"
ORDERS = {"sorted": "<=", "increasing": "<", "non-increasing": ">=", "decreasing": ">"}
TREE, ROOTED, ACYCLIC, SIMPLE = "is a tree", "is a tree rooted at {}", "is acyclic", "is simple"
CONNECTS, DISTINCT, PERMUTATION = "connects {} to {}", "is distinct", "is a permutation of {} to {}"
BINARY_TREE, DECIMALS, WITHIN = "is a binary tree", "has {} decimals", "is within {}"
EVEN, ODD, DRAWN_FROM = "is even", "is odd", "in {}"
PARENTS, INTEGER = "is the parents in a tree", "is an integer"
GRAPHS = (TREE, ROOTED, ACYCLIC, SIMPLE, CONNECTS)
_QUALITIES = (
    *(*GRAPHS, DISTINCT, PERMUTATION, BINARY_TREE, DECIMALS, WITHIN, EVEN, ODD, PARENTS, INTEGER, DRAWN_FROM),
    *(f"is {order}" for order in ORDERS),
)
_RELATION = re.compile(rf"{QUOTED}|(<=|>=|==|!=|<|>|=)")
_OPTION = re.compile(rf"\s*(?:({QUOTED})(?:-({QUOTED}))?|(-?\d{{1,30}}))\s*(?:,|$)")
_LONGEST = 500


def _listed(terms: tuple[Term, ...]) -> str:
    return ", ".join(map(spelled, terms))


@dataclass(frozen=True)
class Chain:
    """`0 <= a[i], b[i] < n for i >= 1`"""

    links: tuple[tuple[Term, ...], ...]
    relations: tuple[str, ...]
    condition: "Chain | None" = None

    def __str__(self) -> str:
        rest = (f" {sign} {_listed(link)}" for sign, link in zip(self.relations, self.links[1:], strict=True))
        return _listed(self.links[0]) + "".join(rest) + (f" for {self.condition}" if self.condition else "")


@dataclass(frozen=True)
class Choice:
    """`s in {'a'-'z', '.'}`"""

    subjects: tuple[Term, ...]
    options: tuple[int | str, ...]

    def __str__(self) -> str:
        runs: list[list[int | str]] = []
        for option in self.options:
            if runs and _follows(runs[-1][-1], option):
                runs[-1].append(option)
            else:
                runs.append([option])
        parts = (f"{run[0]!r}-{run[-1]!r}" if len(run) > 3 else ", ".join(map(repr, run)) for run in runs)
        return f"{_listed(self.subjects)} in {{{', '.join(parts)}}}"


def _follows(one: int | str, other: int | str) -> bool:
    if isinstance(one, int) or isinstance(other, int):
        return False
    return len(one) == len(other) == 1 and (one + other).isalnum() and ord(other) == ord(one) + 1


@dataclass(frozen=True)
class Quality:
    """`nums is distinct`"""

    subjects: tuple[Term, ...]
    wording: str  # with `{}` for each detail
    details: tuple[Term, ...] = ()

    def __str__(self) -> str:
        return f"{_listed(self.subjects)} {self.wording.format(*map(spelled, self.details))}"


class Field(NamedTuple):
    name: str
    length: Term | None  # on a line, if it is a list


class Lines(NamedTuple):
    height: Term | None  # None for one line, whose fields get no index from it
    fields: tuple[Field, ...]


@dataclass(frozen=True)
class Layout:
    """`input: N W; N lines of w v`"""

    parts: tuple[Lines, ...]

    def __str__(self) -> str:
        return "input: " + "; ".join(
            (f"{spelled(count)} lines of " if count else "")
            + " ".join(name + (f"[{spelled(length)}]" if length else "") for name, length in fields)
            for count, fields in self.parts
        )


@dataclass(frozen=True)
class Remark:
    """What a page says that rules out no input."""

    text: str

    def __str__(self) -> str:
        return self.text


Rule: TypeAlias = Chain | Choice | Quality | Layout | Remark


def parse_rule(line: str) -> Rule:
    """Raises Unread unless the whole line is in the notation."""
    line = line.strip()
    if len(line) > _LONGEST:
        raise Unread
    if line in (INTEGERS, NO_LIMIT, ANY_ORDER):
        return Remark(line)
    if line.startswith("input:"):
        return Layout(tuple(_lines(part.strip()) for part in line.removeprefix("input:").split(";")))
    if found := re.fullmatch(r"(.+?) in \{(.+)\}", line):
        return Choice(parse_terms(found[1]), _options(found[2]))
    for wording in _QUALITIES:
        if found := re.fullmatch("([^'\"]+?) " + wording.replace("{}", "(.+?)"), line):
            return Quality(parse_terms(found[1]), wording, tuple(map(parse_term, found.groups()[1:])))
    if found := re.fullmatch(r"(.+) for ([^'\"]+)", line):
        return _chain(found[1], _chain(found[2]))
    return _chain(line)


def _chain(text: str, condition: Chain | None = None) -> Chain:
    signs = [found for found in _RELATION.finditer(text) if found[1]]
    if not signs:
        raise Unread
    starts, ends = [0, *(sign.end() for sign in signs)], [*(sign.start() for sign in signs), len(text)]
    links = tuple(parse_terms(text[start:end]) for start, end in zip(starts, ends, strict=True))
    return Chain(links, tuple("==" if sign[1] == "=" else sign[1] for sign in signs), condition)


def _options(text: str) -> tuple[int | str, ...]:
    options: list[int | str] = []
    position = 0
    while position < len(text):
        if not (found := _OPTION.match(text, position)):
            raise Unread
        position = found.end()
        if found[3]:
            options.append(int(found[3]))
        elif not found[2]:
            options.append(_text(found[1]))
        else:
            first, last = _text(found[1]), _text(found[2])
            if len(first) != 1 or len(last) != 1 or not 0 <= ord(last) - ord(first) < 128:
                raise Unread
            options += map(chr, range(ord(first), ord(last) + 1))
    return tuple(dict.fromkeys(options))


def _text(quoted: str) -> str:
    term = parse_term(quoted)
    assert isinstance(term, Constant)
    return str(term.value)


def _lines(text: str) -> Lines:
    count, _, rest = text.rpartition(" lines of ")
    field = r"([A-Za-z][A-Za-z\d_]*)(?:\[([^\[\]]+)\])?(?: +|$)"
    if not re.fullmatch(f"(?:{field})++", rest):
        raise Unread
    fields = (Field(name, parse_term(size) if size else None) for name, size in re.findall(field, rest))
    return Lines(parse_term(count) if count else None, tuple(fields))
