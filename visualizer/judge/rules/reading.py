"""From lines to rules. A line is read whole, or not at all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from visualizer.base.messages import InputError
from visualizer.formats.page import check_example_count, check_rule_count, plain_formula
from visualizer.judge.rules.demands import Demand, demands_of, is_about_the_answer
from visualizer.judge.rules.evaluation import Values, evaluator, leaves
from visualizer.judge.rules.model import Reading, Rules
from visualizer.judge.rules.notation import BINARY_TREE, WITHIN, Chain, Layout, Quality, Rule, parse_rule
from visualizer.judge.rules.scope import ANSWER, Scope, Shape, shape_of
from visualizer.judge.rules.sentences import Meaning, clauses, meanings
from visualizer.judge.rules.standard_input import depths_in, read_values
from visualizer.judge.rules.terms import Place, Unread, spelled
from visualizer.languages.arguments import given_values

_DEEPEST = 4


def read_rules(lines: Sequence[str], examples: Sequence[str], parameters: Sequence[str] = ()) -> Rules:
    """The examples' inputs give the names and the types. `parameters` names values that they leave bare."""
    lines = [line.strip() for line in lines if line.strip()]
    check_rule_count(len(lines))
    check_example_count(len(examples))
    layout = next((rule for rule in _in_notation(lines) if isinstance(rule, Layout)), None)
    if layout:
        rules = Rules(Scope(_stdin_shapes(layout, lines, examples), base=1), layout, examples)
    else:
        rules = _for_a_function(lines, examples, parameters)
    for example in examples:
        with suppress(InputError):
            rules.samples.append(rules.values_of(example))
    renamed = _with_the_examples_names(lines, rules.scope)
    # A name may be used on a line above the one that defines it.
    for line in renamed:
        for meaning in _meanings(line, rules):
            for rule in _in_notation(meaning.lines):
                if isinstance(rule, Chain) and not meaning.is_guess:
                    rules.scope.learn(rule)
    rules.readings = [Reading(line, _read(new, rules)) for line, new in zip(lines, renamed, strict=True)]
    for name in _grids_of_characters(rules):
        _adopt(parse_rule(f"{name}[i][j].length == 1"), rules)
    return rules


def _grids_of_characters(rules: Rules) -> list[str]:
    """A page takes it as said that a cell of [["0","1"]] is one character, and so never "" or "01".

    Rows of words are taken for the same if no example has a longer word and no rule gives their length.
    """
    return [
        name
        for name, shape in rules.scope.shapes.items()
        if shape == Shape(str, 2)
        and {len(cell) for sample in rules.samples for cell in leaves(sample[name])} == {1}
        and not any(
            re.search(rf"\b{re.escape(name)}(\[\w+\]){{2}}\.length", rule) for rule in rules.understood
        )
    ]


def _with_the_examples_names(lines: list[str], scope: Scope) -> list[str]:
    """Some pages call a list `stoneValue` in their constraints and `values` in their examples.

    They are taken for the same if the lines measure just one list that the examples lack, and never mention
    just one list that they have. That goes wrong where the lines bound a list which is not in the input
    and say nothing of one which is. The rules as they were understood show the name that was taken.
    """
    text = " ".join(lines)
    strangers = {name for name in re.findall(r"\b(\w+)\.length", text, re.ASCII) if not scope.knows(name)}
    unmentioned = [
        name
        for name, shape in scope.shapes.items()
        if shape.axes and not re.search(rf"\b{re.escape(name)}\b", text, re.ASCII)
    ]
    if len(strangers) != 1 or len(unmentioned) != 1:
        return lines
    stranger = re.compile(rf"\b{strangers.pop()}\b", re.ASCII)
    return [stranger.sub(lambda _: unmentioned[0], line) for line in lines]


def tolerance_in(lines: Sequence[str]) -> float | None:
    """Returns what a rule such as `answer is within 10^-5` allows. It needs no example to be read."""
    for rule in _in_notation(lines):
        if isinstance(rule, Quality) and rule.wording == WITHIN and rule.subjects == (Place(ANSWER),):
            with suppress(Unread, LookupError, TypeError, ValueError, ArithmeticError):
                return abs(float(evaluator(rule.details[0], 0)({})))
    return None


def _in_notation(lines: Sequence[str]) -> Iterator[Rule]:
    for line in lines:
        with suppress(Unread):
            yield parse_rule(line)


def _meanings(line: str, rules: Rules) -> Iterator[Meaning]:
    yield Meaning([line])
    yield from meanings(plain_formula(line), rules.scope)


def _read(line: str, rules: Rules) -> tuple[str, ...]:
    for parts in [[line], *clauses(plain_formula(line))]:
        found = [_first_meaning(part, rules) for part in parts]
        if all(found):
            parsed = [rule for one in found for rule in one]
            for rule in parsed:
                _adopt(rule, rules)
            return tuple(dict.fromkeys(map(str, parsed)))
    return ()


def _first_meaning(line: str, rules: Rules) -> list[Rule]:
    for meaning in _meanings(line, rules):
        with suppress(Unread):
            parsed = [parse_rule(one) for one in meaning.lines]
            if any(isinstance(rule, Layout) and rule != rules.layout for rule in parsed):
                continue
            demands = [demand for rule in parsed for demand in demands_of(rule, rules.scope)]
            if parsed and (not meaning.is_guess or _suit_the_examples(demands, rules)):
                return parsed
    return []


def _adopt(rule: Rule, rules: Rules) -> None:
    rules.demands += demands_of(rule, rules.scope)
    if isinstance(rule, Quality) and rule.wording == BINARY_TREE:
        rules.trees.update(map(spelled, rule.subjects))


def _suit_the_examples(demands: list[Demand], rules: Rules) -> bool:
    demands = [demand for demand in demands if not is_about_the_answer(demand, rules.scope)]
    return all(demand.holds(seen) for seen in map(rules.as_rules_see, rules.samples) for demand in demands)


def _for_a_function(lines: Sequence[str], examples: Sequence[str], parameters: Sequence[str]) -> Rules:
    given: list[Values] = []
    for example in examples:
        with suppress(InputError):
            pairs = [*given_values(example)]
            names = [*given[0]] if given else [name for name, _ in pairs if name] or [*parameters]
            if pairs and len(names) == len(pairs):
                named = {name: value for name, value in pairs if name in names}
                values = (
                    named
                    if len(named) == len(names)
                    else dict(zip(names, (p.value for p in pairs), strict=True))
                )
                given.append({name: values[name] for name in names})
    shapes = {name: shape_of([one[name] for one in given]) for name in (given[0] if given else ())}
    trees = set()
    for name, shape in shapes.items():
        has_gaps = any(None in leaves(one[name]) for one in given)
        if shape == Shape(int, 1) and (has_gaps or name.startswith("root")):
            trees.add(name)
        elif has_gaps or shape.depth > _DEEPEST:
            shapes[name] = Shape(object)
        elif shape.leaf is int and not any(leaves(one[name]) for one in given):
            # Every example has it empty, so only the rules show how deep it goes.
            uses = re.findall(rf"\b{re.escape(name)}((?:\[\w\])*)(\.length)?", " ".join(lines))
            depths = [indices.count("[") + bool(length) for indices, length in uses]
            shapes[name] = Shape(int, min(_DEEPEST, max([shape.depth, *depths])))
    return Rules(Scope(shapes), None, examples, trees=trees)


def _stdin_shapes(layout: Layout, lines: Sequence[str], examples: Sequence[str]) -> dict[str, Shape]:
    samples = []
    for example in examples:
        with suppress(ValueError):
            samples.append(read_values(layout, example, {}))
    shapes = {}
    for name, depth in depths_in(layout).items():
        tokens = [token for sample in samples for token in leaves(sample[name])]
        # A string of digits looks like a number, and only the rules tell them apart.
        as_text = re.compile(
            r"\b{name}(?:\[\w\]){{depth}}(?:\.length|\[\w\])"
            r"|\b{name}\b.*(?:\bstring|consist|文字列|字符串| in \{')"
        )
        leaf: type = int
        if any(
            as_text.search(line.partition(" of length")[0]) for line in lines if not line.startswith("input:")
        ):
            leaf = str
        if not all(re.fullmatch(r"-?(?:0|[1-9]\d*)", token) for token in tokens):
            leaf = (
                float
                if leaf is int and all(re.fullmatch(r"-?\d+\.\d+|-?(?:0|[1-9]\d*)", one) for one in tokens)
                else str
            )
        elif tokens and leaf is str and _is_a_count(name, layout):
            leaf = int
        shapes[name] = Shape(leaf, depth)
    return shapes


def _is_a_count(name: str, layout: Layout) -> bool:
    return re.search(rf"\[[^\]]*\b{name}\b|\b{name}\b[^;]* lines of", str(layout)) is not None
