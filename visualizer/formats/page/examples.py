"""The examples on a page: a function's after `Input:` and `Output:`, a program's under numbered headings."""

import re
from collections.abc import Iterator

from visualizer.base.messages import InputError, msg
from visualizer.solver.program.page import Example

MOST_EXAMPLES = 100

_INPUT, _OUTPUT = "Input|输入|輸入|入力", "Output|Expected|输出|輸出|出力|预期结果"
_MARKS = r"[ \t>*#`-]{0,12}"
_LABEL = re.compile(
    rf"(?:^{_MARKS}|(?<=[\s\]\"])\*{{0,2}})(?:(?P<input>{_INPUT})|(?P<output>{_OUTPUT})|Explanation|解释|解釋|説明)"
    r" ?(?:\*\*)? ?[:：](?:\*\*)?",
    re.MULTILINE,
)
SAMPLE = re.compile(
    rf"^{_MARKS}(?:(?P<input>(?:Sample|Example) Input|入力例|输入样例|样例输入)"
    r"|(?:Sample|Example) Output|出力例|输出样例|样例输出) ?#?\d{0,3}[ *:：]{0,4}(?:Copy|复制)?[ \t]*$"
    r"(?:\s{1,4}(?:Copy|复制)[ \t]*$){0,2}",
    re.MULTILINE | re.IGNORECASE,
)
_FENCED = re.compile(r"\s*```\w*\n(.*?)```", re.DOTALL)
_STRING = re.compile(r'"(?:\\.|[^"\\\n])*+"')
_SENTENCE = re.compile(r"[A-Z][a-z]+(?: [a-z]+){2}")
_PROSE = re.compile(r"[\u3040-\u9fff]|[A-Za-z] $|[A-Za-z]{2} .*[.:(]$")


def check_example_count(count: int) -> None:
    if count > MOST_EXAMPLES:
        raise InputError(msg("There are more than {most} examples.", most=MOST_EXAMPLES))


def examples_in(text: str) -> list[Example]:
    examples: list[Example] = []
    for is_input, part in _samples(text) if SAMPLE.search(text) else _labelled(text):
        if is_input:
            examples.append(Example(part, None))
            check_example_count(len(examples))
        elif examples and examples[-1].expected is None:
            examples[-1] = examples[-1]._replace(expected=part)
    return examples


def _sections(pattern: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], str]]:
    headings = list(pattern.finditer(text))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    return ((heading, text[heading.end() : end]) for heading, end in zip(headings, ends, strict=False))


def _labelled(text: str) -> Iterator[tuple[bool, str]]:
    for label, section in _sections(_LABEL, text):
        body = re.sub(r"^```\w*$", "", section, flags=re.MULTILINE).strip()
        if label["input"]:
            yield True, re.split(r"\n\s*\n(?!\s*[\[\]\w]+ ?=|\s*\[)", body)[0].strip("` \n")
        elif label["output"]:
            yield False, _first_value(body).strip("` \n")


def _first_value(text: str) -> str:
    """Returns the first line, and as many more as its brackets need."""
    lines, depth = [], 0
    for line in text.split("\n"):
        lines.append(line.strip())
        bare = _STRING.sub("", line)
        depth += bare.count("[") - bare.count("]")
        if depth <= 0:
            break
    return "".join(lines)


def _samples(text: str) -> Iterator[tuple[bool, str]]:
    for heading, section in _sections(SAMPLE, text):
        fenced = _FENCED.match(section)
        block = fenced[1] if fenced else _before_the_remarks(section)
        yield bool(heading["input"]), "\n".join(line.rstrip() for line in block.strip().split("\n"))


def _before_the_remarks(section: str) -> str:
    """In copied text, nothing but the look of a line tells a sample from the explanation below it."""
    lines = section.lstrip("\n").split("\n")
    for index, line in enumerate(lines):
        if not line.strip() or _PROSE.search(line[:200]) or _SENTENCE.match(line):
            return "\n".join(lines[:index])
    return "\n".join(lines)
