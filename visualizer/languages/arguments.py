"""A function's arguments as LeetCode shows them. They are parsed as data, and never evaluated."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from visualizer.base.messages import InputError, Message, counted, msg
from visualizer.base.syntax import expression_of
from visualizer.formats.page import Example, check_example_count, examples_in
from visualizer.formats.parsing.text import shortened
from visualizer.languages.source import PLAIN, STRING, plain_lines

MOST_INPUT = 16 * 2**20

_LABEL = r"(?:\*\*)?(?:{})\s*(?:\*\*)?[:：](?:\*\*)?"
_TOKEN = re.compile(
    rf"""(?P<string>{STRING})|“(?P<curly>[^”\n]*)”
    |(?P<input>{_LABEL.format("Input|输入|入力")})
    |(?P<output>{_LABEL.format("Output|Explanation|Expected|输出|解释|出力")})
    |(?P<fence>```\w*|`)|(?P<open>[\[({{])|(?P<close>[\])}}])|(?P<gap>[,，;\n])
    |(?P<other>-?\d[-\d.]*|\w|.)""",
    re.VERBOSE,
)
_FLAT_LIST = re.compile(r"\[[-\d., \n]*\]")  # most of a large input, passed over in one step
_NAME = re.compile(r"([^\W\d]\w*)\s*[=:]\s*")
_WORDS = {"true": True, "false": False, "null": None, "inf": float("inf"), "Infinity": float("inf")}


class GivenValue(NamedTuple):
    name: str | None
    value: object


class Header(NamedTuple):
    """What a function takes, in any language."""

    name: str
    parameters: Sequence[str]
    required: Sequence[str]  # those without a default
    takes_rest: bool = False


def check_input_size(size: int) -> None:
    if size > MOST_INPUT:
        raise InputError(msg("The program's input is larger than {most} MiB.", most=MOST_INPUT // 2**20))


def input_text(pasted: str) -> str:
    check_input_size(len(pasted))
    return "\n".join(plain_lines(pasted))


def as_a_judge_sends(text: str) -> bytes:
    """Returns standard input. The last line is ended too, as `readline()[:-1]` counts on that."""
    if fenced := re.fullmatch(r"\s*```\w*\n(.*?)```\s*", text, re.DOTALL):
        text = fenced[1]
    text = text.translate(PLAIN)
    return (text if text.endswith("\n") or not text else text + "\n").encode(errors="replace")


def arguments_for(entry: Header, text: str) -> tuple[dict[str, object], list[Message]]:
    """Returns the values by parameter, and notes. What a `*rest` takes is under "*"."""
    given = list(given_values(text))
    names = entry.parameters
    signature = f"{entry.name}({', '.join(names)})"
    labels = [one.name for one in given if one.name]
    if twice := next((label for label in labels if labels.count(label) > 1), None):
        raise InputError(msg("The input gives {name} twice.", name=twice))
    if labels and len(labels) < len(given):
        raise InputError(msg("The input names some of its values. Name all of them, or none."))
    if len(given) > len(names) and not entry.takes_rest:
        raise _miscount(signature, len(given))
    pairs = list(zip(names, given, strict=False))
    notes = []
    if labels and set(labels) <= set(names):
        arguments = {str(one.name): one.value for one in given}
    elif any(one.name in names and one.name != name for name, one in pairs):
        raise InputError(
            msg("The input names {names}, which do not fit {call}.", names=", ".join(labels), call=signature)
        )
    else:
        arguments = {name: one.value for name, one in pairs}
        if renamed := [f"{name} = {one.name}" for name, one in pairs if one.name not in (None, name)]:
            notes.append(msg("The input's values were taken in order: {pairs}.", pairs=", ".join(renamed)))
    if missing := [name for name in entry.required if name not in arguments]:
        raise InputError(
            msg("The input gives no value for {names} in {call}.", names=", ".join(missing), call=signature)
        )
    if rest := given[len(names) :]:
        arguments["*"] = [one.value for one in rest]
    return arguments, notes


def cases_in(text: str, parameter_count: int) -> list[Example]:
    """Splits examples, or a test-case box in which one case's values follow another's."""
    text = input_text(text)
    if examples := examples_in(text):
        return examples
    values = [*_written_values(text)]
    names = [name for name, _, _ in values]
    if all(names) and names:
        parameter_count = len(set(names))
    if parameter_count < 1 or len(values) <= parameter_count:
        return [Example(text, None)]
    if len(values) % parameter_count:
        raise InputError(
            msg(
                "The input has {count} values, which do not make cases of {each} each.",
                count=len(values),
                each=parameter_count,
            )
        )
    check_example_count(len(values) // parameter_count)
    lines = [f"{name} = {piece}" if name else piece for name, piece, _ in values]
    starts = range(0, len(lines), parameter_count)
    return [Example("\n".join(lines[start : start + parameter_count]), None) for start in starts]


def labels_in(text: str) -> list[str]:
    """Returns the names that an input gives to its values. There are none in standard input."""
    try:
        return [one.name for one in given_values(text) if one.name]
    except InputError:
        return []


def _miscount(signature: str, count: int) -> InputError:
    return InputError(
        counted(
            "The input has {count} value, which is too many for {call}.",
            "The input has {count} values, which is too many for {call}.",
            count,
            call=signature,
        )
    )


def given_values(text: str) -> Iterator[GivenValue]:
    return (GivenValue(name, _value(piece, line)) for name, piece, line in _written_values(text))


def _written_values(text: str) -> Iterator[tuple[str | None, str, int]]:
    name = None
    for piece, line in _pieces(text):
        if name is None and (found := _NAME.match(piece)):
            name, piece = found[1], piece[found.end() :]
        if piece:  # Otherwise the value is on the next line, as in the test case panel.
            yield name, piece, line
            name = None
    if name:
        raise InputError(msg("The input has nothing after “{name} =”.", name=name))


def _pieces(text: str) -> list[tuple[str, int]]:
    """Splits at commas and line ends outside brackets and strings. Each piece comes with its line."""
    pieces: list[tuple[str, int]] = []
    parts: list[str] = []
    depth = position = 0
    line = first_line = 1
    labelled = ended = False
    text += "\n"
    while token := _FLAT_LIST.match(text, position) or _TOKEN.match(text, position):
        kind, part, position = token.lastgroup, token[0], token.end()
        line += part.count("\n")
        if kind == "input":
            if labelled:
                raise InputError(
                    msg("The input has a second example on line {line}. Keep only one.", line=line)
                )
            pieces, parts, depth, first_line, labelled, ended = [], [], 0, line, True, False
        elif ended or kind == "fence":
            continue
        elif kind == "output" or (kind == "gap" and depth <= 0):
            pieces.append(("".join(parts).strip(), first_line))
            parts, depth, first_line, ended = [], 0, line, kind == "output"
        elif kind == "curly":
            parts.append(json.dumps(token["curly"]))
        else:
            depth += (kind == "open") - (kind == "close")
            parts.append(part if kind == "string" else part.translate(_TYPESET))
    return [piece for piece in (*pieces, ("".join(parts).strip(), first_line)) if piece[0]]


_TYPESET = PLAIN | {ord("−"): ord("-"), ord("，"): ord(",")}


class _JsonWords(ast.NodeTransformer):
    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Constant(_WORDS[node.id]) if node.id in _WORDS else node


def _value(text: str, line: int) -> object:
    try:
        try:
            return json.loads(text)
        except json.JSONDecodeError:
            if re.fullmatch(r"0\d+", text):  # the tail of 1,000, which Python would read as 0
                raise
            with warnings.catch_warnings(action="ignore"):
                return ast.literal_eval(_JsonWords().visit(expression_of(text)))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        cause = msg(
            "“{text}” is not a value. Write a number, a string in quotes, a list, true, false or null.",
            text=shortened(text),
        )
        raise InputError(cause.at(msg("Line {line} of the input", line=line))) from None
