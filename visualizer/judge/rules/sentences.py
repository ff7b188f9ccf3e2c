"""What a page's sentences mean, in the notation. A pattern must match the whole of a sentence."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from visualizer.judge.rules import wordings as words
from visualizer.judge.rules.alphabets import options_in
from visualizer.judge.rules.notation import INTEGERS, NO_LIMIT
from visualizer.judge.rules.scope import Scope, Shape
from visualizer.judge.rules.terms import Place, Unread, parse_term, parse_terms, spelled

_LONGEST = 300
_COUNTS = dict(
    zip(("one", "two", "three", "four", "five", "six", *"一两三四五六"), "123456" * 2, strict=True)
)


class Meaning(NamedTuple):
    lines: Sequence[str]
    is_guess: bool = False  # A guess, such as which list is "the graph", counts only if the examples agree.


_Parts: TypeAlias = dict[str, str]  # of a sentence, by the names of its pattern's groups
_Reader: TypeAlias = Callable[[_Parts, Scope], Iterable[Meaning]]
_READERS: list[tuple[Sequence[str], _Reader]] = []


def meanings(line: str, scope: Scope) -> Iterator[Meaning]:
    """Yields what the line may mean, the likeliest first."""
    if len(line) > _LONGEST:
        return
    line = _bare(line, scope)
    yield Meaning([line])
    for patterns, reader in _READERS:
        for pattern in patterns:
            if found := re.fullmatch(pattern, line, re.IGNORECASE):
                with suppress(Unread):
                    yield from reader(found.groupdict("") | {"sentence": line}, scope)


def clauses(line: str) -> Iterator[list[str]]:
    """Yields the ways to take the line as two sentences. The second may borrow the first's subject."""
    subject = re.match(r"[A-Za-z][\w\[\]]* ?", line, re.ASCII)
    for joint in re.finditer(words.JOINT, line if len(line) <= _LONGEST else ""):
        first, second = line[: joint.start()], line[joint.end() :]
        yield [first, second]
        if subject:
            yield [first, subject[0] + second]


def _bare(line: str, scope: Scope) -> str:
    """Drops what adds nothing, such as "It is guaranteed that", and spells lengths and runs one way."""
    line = re.sub(r"(?<![ .])\.$|(?<=\w) \.$|(?<= \.)\.$|[。;]$", "", line).strip()
    line = re.sub(r" (?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) ", "", line)
    line = re.sub(words.PREAMBLE, "", line, flags=re.IGNORECASE)
    line = re.sub(r"\b(\w+)\[[01]\], ?(?:\1\[[12]\], ?)?\.\.\.,? ?\1\[[^\]]+\]", r"\1[i]", line)

    def measured(found: re.Match[str]) -> str:
        with suppress(Unread):
            if _shape(found[1], scope).axes:
                return f"{found[1]}.length"
        return f"abs({found[1]})"

    return re.sub(r"(?<!')\|([^|']+)\|", measured, line)


def _reads(patterns: Sequence[str]) -> Callable[[_Reader], _Reader]:
    def register(reader: _Reader) -> _Reader:
        _READERS.append((patterns, reader))
        return reader

    return register


def _shape(term: str, scope: Scope) -> Shape:
    return scope.shape(scope.resolved(parse_term(term)))


def _subjects(parts: _Parts) -> list[str]:
    listed = re.sub(r",? and (?:the )?|和|与|と", ", ", parts["x"])
    return [*map(spelled, parse_terms(listed))]


def _only(scope: Scope, suits: Callable[[Shape], bool]) -> str:
    """Returns the one name that a sentence can mean when it names none."""
    names = [name for name, shape in scope.shapes.items() if suits(shape)]
    if len(names) != 1:
        raise Unread
    return names[0]


def _whole(parts: _Parts, scope: Scope) -> str:
    is_named = parts.get("x") and scope.knows(parts["x"].partition("[")[0])
    if parts.get("x") and not is_named and parts["x"] not in words.NOUNS:
        raise Unread
    return parts["x"] if is_named else _only(scope, lambda shape: shape.axes > 0)


def _number(word: str) -> str:
    return _COUNTS.get(word.lower(), word)


def _literal(word: str, whole: str, scope: Scope) -> str:
    bare = word.strip("'\"")
    return repr(bare) if _shape(whole, scope).leaf is str else bare


def _between(parts: _Parts, term: str) -> str:
    """Returns the bounds that a sentence puts on a term."""
    if parts.get("low"):
        return f"{parts['low']} <= {term} <= {parts['high']}"
    for relation, wording in words.RELATIONS.items():
        if re.fullmatch(wording, parts["relation"], re.IGNORECASE):
            return f"{term} {relation} {_number(parts['bound'])}"
    raise Unread


@_reads(words.INTEGERS)
def _integers(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    names = _subjects(parts) if parts.get("x") else [n for n, s in scope.shapes.items() if s.leaf is not str]
    if all(_shape(name, scope).leaf is int for name in names):
        yield Meaning([f"{', '.join(names)} is an integer" if parts.get("x") else INTEGERS])


@_reads(words.CONDITIONAL)
def _conditional(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"{parts['rule']} for {parts['condition']}"], is_guess=True)
    if re.fullmatch(r"[01] <= [ij](?:, ?j)? (?:<=? \w+(?:\.length)?(?: ?- ?1)?)|[ij]", parts["condition"]):
        yield Meaning([parts["rule"]], is_guess=True)


@_reads(words.RUN)
def _run(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    order = {"<": "increasing", "<=": "sorted", ">": "decreasing", ">=": "non-increasing"}[parts["sign"]]
    bounds = [f"{parts['before']}{parts['x']}[i]{parts['after']}"] * bool(parts["before"] or parts["after"])
    yield Meaning([*bounds, f"{parts['x']} is {order}"])


@_reads(words.PERMISSION)
def _permission(_: _Parts, __: Scope) -> Iterator[Meaning]:
    yield Meaning([NO_LIMIT])


@_reads(words.NO_LEADING_ZERO)
def _no_leading_zero(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    for lone_zero in "", " for {}.length > 1":
        yield Meaning(
            [f"{one}[{scope.base}] != '0'{lone_zero.format(one)}" for one in _subjects(parts)], True
        )


@_reads(words.DISTINCT_IN_RANGE)
def _distinct_in_range(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    member = parts["x"] + "".join(f"[{index}]" for index in "ijk"[: _shape(parts["x"], scope).depth])
    yield Meaning([_between(parts, member), f"{member} is distinct"])


@_reads(words.ONE_OF_EACH)
def _one_of_each(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    counts = (f"count({parts['x']}, {one})" for one in re.findall("'.'", parts["values"]))
    yield Meaning([f"{', '.join(counts)} == 1"])


@_reads(words.NAMING)
def _naming(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([parts["rule"]])


@_reads(words.PARITY)
def _parity(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    parity = "even" if parts["parity"].lower() in ("even", "偶") else "odd"
    yield Meaning([f"{', '.join(_subjects(parts))} is {parity}"])


@_reads(words.MULTIPLE)
def _multiple(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"{one} % {parts['bound']} == 0" for one in _subjects(parts)])


@_reads(words.DECIMALS)
def _decimals(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"{parts['x']} has {_number(parts['count'])} decimals"])


@_reads(words.ALPHABET)
def _alphabet(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    subjects = _subjects(parts)
    listed = ", ".join(subjects)
    phrase, distinct = re.subn(words.DISTINCT_AMONG_OPTIONS, "", parts["options"], flags=re.IGNORECASE)
    options = options_in(phrase, _shape(subjects[0], scope).leaf is str)
    if re.search(words.MERE_PRESENCE, parts["sentence"], re.IGNORECASE) and "'-'" not in options:
        raise Unread  # "s contains 'a'" does not say that it contains nothing else.
    lengths = [f"{one}.length == {parts['length']}" for one in subjects if parts.get("length")]
    yield Meaning([*lengths, f"{listed} in {options}", *[f"{listed} is distinct"] * distinct])


@_reads(words.STRING)
def _string(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    subjects = _subjects(parts)
    if parts.get("length"):
        yield Meaning([f"{one}.length == {parts['length']}" for one in subjects])
    else:
        options = "{'0', '1'}" if _shape(subjects[0], scope).leaf is str else "{0, 1}"
        yield Meaning([f"{', '.join(subjects)} in {options}"])


@_reads(words.DISTINCT)
def _distinct(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    subjects = _subjects(parts) if parts.get("x") else [_only(scope, lambda shape: shape.depth > 0)]
    for position, subject in enumerate(subjects):
        # "All `words[i]` are distinct" is about `words`, and "the values in `hats[i]`" about each row.
        term = parse_term(subject)
        if (
            isinstance(term, Place)
            and term.indices
            and not parts.get("inside")
            and _shape(subject, scope).axes
        ):
            subjects[position] = subject.rpartition("[")[0]
    yield Meaning([f"{' + '.join(subjects)} is distinct"], is_guess=len(subjects) > 1 or not parts.get("x"))
    yield Meaning([f"{', '.join(subjects)} is distinct"], is_guess=True)


@_reads(words.SORTED)
def _sorted(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    order = parts.get("order", "").lower()
    is_falling = bool(re.search("de[cs]|减|降", order)) != bool(re.search("non|非", order))
    is_strict = bool(re.search("strict|严格", order))
    name = [["sorted", "increasing"], ["non-increasing", "decreasing"]][is_falling][is_strict]
    yield Meaning([f"{', '.join(_subjects(parts))} is {name}"])


@_reads(words.PERMUTATION)
def _permutation(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    for_each = [re.sub(r"^\(?(\w+)\[i\]\)?$", r"\1", one) for one in _subjects(parts)]
    if parts.get("low"):
        yield Meaning([f"{', '.join(for_each)} is a permutation of {parts['low']} to {parts['high']}"])
    else:
        for span in "1 to {}.length", "0 to {}.length - 1":
            yield Meaning(
                [f"{one} is a permutation of {span.format(one)}" for one in for_each], is_guess=True
            )


def _graphs(parts: _Parts, scope: Scope) -> list[str]:
    """Returns what may be meant by "the graph"."""
    if parts.get("x") in scope.shapes:
        return [parts["x"]]
    if scope.base:
        columns = [name for name, shape in scope.shapes.items() if shape == Shape(int, 1)]
        return [f"({columns[0]}[i], {columns[1]}[i])"] if len(columns) in (2, 3) else []
    tables = [name for name, shape in scope.shapes.items() if shape == Shape(int, 2)]
    if not tables and parts.get("tree"):  # a list of parents
        return [name for name, shape in scope.shapes.items() if shape == Shape(int, 1)]
    return [name for name in tables if name in ("edges", "roads") or len(tables) == 1]


def _node_ranges(scope: Scope) -> Iterator[str]:
    for count in filter(scope.knows, "nN"):
        yield from (f"1 to {count}", f"0 to {count} - 1")


@_reads(words.GRAPH)
def _graph(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    for graph in _graphs(parts, scope):
        qualities = [
            f"is {kind.replace('tree', 'a tree')}"
            for kind in ("tree", "acyclic", "simple")
            if parts.get(kind)
        ]
        if parts.get("root"):
            qualities.append(f"is a tree rooted at {parts['root']}")
        lines = [f"{graph} {quality}" for quality in qualities]
        if parts.get("connected"):
            yield from (Meaning([*lines, f"{graph} connects {nodes}"], True) for nodes in _node_ranges(scope))
        else:
            yield Meaning(lines, is_guess=True)
        if parts.get("tree"):
            for parents in f"{graph} is", f"{graph}[i][0] is":
                yield Meaning([f"{parents} the parents in a tree"], is_guess=True)


@_reads(words.NO_REPEATED_EDGE)
def _no_repeated_edge(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    # Unless an example has an edge both ways, the graph may be undirected. Too strict a rule raises no alarm.
    for graph in _graphs(parts, scope):
        yield Meaning([f"{graph} is simple"], is_guess=True)
        ends = graph if graph.startswith("(") else f"({graph}[i][0], {graph}[i][1])"
        yield Meaning([f"{ends} is distinct"], is_guess=True)


@_reads(words.NO_LOOP)
def _no_loop(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    for graph in _graphs(parts, scope):
        ends = graph.strip("()").split(", ") if scope.base else [f"{graph}[i][0]", f"{graph}[i][1]"]
        yield Meaning([" != ".join(ends)], is_guess=True)


def _binary_tree(scope: Scope) -> str:
    return "root" if "root" in scope.shapes else _only(scope, lambda shape: shape == Shape(int, 1))


@_reads(words.NODE_COUNT)
def _node_count(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    tree = _binary_tree(scope)
    if tree.startswith("root"):
        yield Meaning([f"{tree} is a binary tree", _between(parts, f"nodes({tree})")])


@_reads(words.NODE_VALUE)
def _node_value(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    yield from meanings(f"{parts['before']}{_binary_tree(scope)}[i]{parts['after']}", scope)


@_reads(words.ANSWER_FITS)
def _answer_fits(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    bits = int(parts["bits"]) - 1
    yield Meaning([f"-2^{bits} <= answer <= 2^{bits} - 1"])


@_reads(words.RUN_PRODUCT)
def _run_product(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"run_product({one}) <= 2^{int(parts['bits']) - 1} - 1" for one in _subjects(parts)])


@_reads(words.ANSWER_BOUND)
def _answer_bound(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([_between(parts, "answer")])


@_reads(words.TOLERANCE)
def _tolerance(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"answer is within 10^-{parts['digits']}"])


@_reads(words.SUM)
def _sum(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    yield Meaning([_between(parts, f"sum({_whole(parts, scope)})")])


@_reads(words.LENGTH)
def _length(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([_between(parts, f"{one}.length") for one in _subjects(parts)])


@_reads(words.COUNT)
def _count(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    whole = _whole(parts, scope)
    yield Meaning([_between(parts, f"count({whole}, {_literal(parts['value'], whole, scope)})")], True)


@_reads(words.EXACT_COUNTS)
def _exact_counts(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    counts = [f"count({parts['x']}, {parts[f'value{n}']}) == {_number(parts[f'count{n}'])}" for n in (1, 2)]
    yield Meaning([f"{parts['x']} in {{{parts['value1']}, {parts['value2']}}}", *counts])


@_reads(words.REPEATS)
def _repeats(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    yield Meaning([f"repeats({_whole(parts, scope)}) <= {parts['high']}"], is_guess=True)


@_reads(words.LONGEST_RUN)
def _longest_run(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    run = parts["value"] * (int(parts["bound"]) + 1)
    yield Meaning([f"count({_whole(parts, scope)}, {run!r}) == 0"], is_guess=True)


@_reads(words.PRECEDED)
def _preceded(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    sign, texts = parts["value"], [name for name, shape in scope.shapes.items() if shape == Shape(str)]
    firsts = [f"{name}[{scope.base}]" for name in texts]
    counts = [f"count({name}, {sign * 2!r})" for name in texts]
    yield Meaning([f"{', '.join(firsts)} != {sign!r}", f"{', '.join(counts)} == 0"], is_guess=True)


@_reads(words.SPELLED)
def _spelled(parts: _Parts, _: Scope) -> Iterator[Meaning]:
    yield Meaning([f"{parts['x']} in {parts['source']}"], is_guess=True)


@_reads(words.FREE_SQUARES)
def _free_squares(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    squares = [(parts["row1"], parts["column1"]), (parts["row2"], parts["column2"])]
    for name, shape in scope.shapes.items():
        if shape == Shape(str, 1):
            yield Meaning(
                [", ".join(f"{name}[{row}][{column}]" for row, column in squares) + " == '.'"], True
            )
    columns = [name for name, shape in scope.shapes.items() if shape == Shape(int, 1)]
    if len(columns) == 2:  # the rows and the columns of the walls
        rows, others = columns
        yield Meaning([f"abs({rows}[i] - {r}) + abs({others}[i] - {c}) != 0" for r, c in squares], True)


@_reads(words.BOUNDED)
def _bounded(parts: _Parts, scope: Scope) -> Iterator[Meaning]:
    terms = [one + "[i]" * (_shape(one, scope).depth == 1) for one in _subjects(parts)]
    yield Meaning([_between(parts, ", ".join(terms))])
