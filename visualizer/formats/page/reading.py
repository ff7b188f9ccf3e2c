"""Finds the parts of a page, in English, Chinese or Japanese."""

import re

from visualizer.base.messages import InputError, msg
from visualizer.formats.page.examples import SAMPLE, examples_in
from visualizer.formats.page.formulas import plain_formula, with_lost_powers
from visualizer.formats.page.input_format import format_rules
from visualizer.formats.page.markup import page_text, rejoined
from visualizer.formats.page.namings import with_namings
from visualizer.solver.program.page import Page

MOST_PAGE = 2**20
MOST_RULES = 200
_LONGEST_LINE = 2_000  # A longer one is data, and is not searched for sentences.


def _heading(words: str, rest: str = r"[ *:：]{0,6}$") -> re.Pattern[str]:
    return re.compile(rf"^[ \t#*]{{0,8}}(?:{words}){rest}", re.MULTILINE | re.IGNORECASE)


_CONSTRAINTS = _heading("Constraints?|提示|限制|约束条件|约束|数据范围|制約")
_NOTES = _heading("Notes?|注意|说明")
_FORMAT = _heading("Input|Input Format|入力|输入格式")
_OUTPUT = _heading("Output|Output Format|出力|输出格式")
_FIRST_EXAMPLE = _heading(r"(?:Example|示例|例) ?\d|Input ?[:：]|输入 ?[:：]", "")
_SOLUTIONS = re.compile(r"^#+ (?:Solutions?|解法)\s*$", re.MULTILINE)
# What follows the constraints: another part, or the furniture of the judge's site.
_AFTER = _heading(
    r"(?:Follow[- ]?up|进阶|Example ?\d|示例|Seen this question|面试中遇到过|通过次数|Copyright|©"
    r"|Note: This|注意[:：]本题)"
    r"|(?:Input|Output|入力|出力|输入格式|Input Format|Accepted|Topics|Hint \d"
    r"|Similar Questions)[ *:：]{0,6}$"
    r"|(?<=#) \S|Sample Input|入力例|---",
    "",
)
_NUMBERED_TITLE = re.compile(r"(?:#+ )?\[?(\d{1,4})\. ([^\]]{1,100})(?:\]\(.*\))?")
_LETTERED_TITLE = re.compile(r"(?:#+ )?([A-Z][a-z\d]? - .{1,100}?)(?: +(?:Editorial|解説))?")
_TOLERANCE = re.compile(
    r"(?:within|error|difference|误差|誤差|相差)[^.。\n]{0,60}?"
    r"(?:10\^?\(?|1e)-(\d{1,2})|10\^?-(\d{1,2}) ?(?:以内|之内|内|以下)"
)
_ANY_ORDER = re.compile(
    r"(?:return|print|output|answer)[^.\n]{0,120} in any order|任[意何] ?的?顺序 ?(?:返回|输出|排列)"
    r"|返回[^。\n]{0,30}任[意何] ?顺序|(?:任意の|どの|どのような)順[番序]?で(?:出力|返)",
    re.IGNORECASE,
)
_SEVERAL = re.compile(
    r"(?:multiple|several|more than one|many)[^.\n]{0,120}\bany\b(?! order)|(?:return|print) any\b(?! order)"
    r"|any (?:of them|valid answer|one of them) (?:will be|is) accepted"
    r"|(?:返回|输出) ?(?:其中)?的? ?任[意何一] ?(?!的?顺序)"
    r"|多[个种][^。\n]{0,20}(?:答案|解|结果|方案)[^。\n]{0,20}任[意何一] ?(?!的?顺序)"
    r"|複数[^。\n]{0,40}(?:どれ|いずれ)",
    re.IGNORECASE,
)


def check_rule_count(count: int) -> None:
    if count > MOST_RULES:
        raise InputError(msg("There are more than {most} rules.", most=MOST_RULES))


def is_page(copied: str) -> bool:
    """Returns whether this is more than an input: it has constraints, or numbered samples."""
    text = page_text(copied[:MOST_PAGE])
    return bool(_CONSTRAINTS.search(text) or SAMPLE.search(text))


def read_page(copied: str) -> Page:
    if len(copied) > MOST_PAGE or len(copied.encode(errors="replace")) > MOST_PAGE:
        raise InputError(msg("The page is larger than {most} MiB.", most=MOST_PAGE // 2**20))
    text = _SOLUTIONS.split(page_text(copied))[0]
    is_program = SAMPLE.search(text) is not None
    examples = examples_in(text)
    constraints = _constraints(text, is_program)
    first_example = (SAMPLE if is_program else _FIRST_EXAMPLE).search(text)
    statement = _lines(text[: first_example.start() if first_example else None], is_program)
    if is_program:
        rule_lines = [*_format(text), *constraints]
    else:
        rule_lines = with_namings(statement, constraints, examples[0].input if examples else "")
    check_rule_count(len(rule_lines))
    prose = "\n".join([*statement, *constraints])
    tolerance = _TOLERANCE.search(prose)
    return Page(
        *_title(text),
        tuple(examples),
        tuple(rule_lines),
        float(f"1e-{tolerance[1] or tolerance[2]}") if tolerance else None,
        any_order=_ANY_ORDER.search(prose) is not None,
        several_answers=_SEVERAL.search(prose) is not None,
    )


def _lines(text: str, is_program: bool) -> list[str]:
    lines = (rejoined(text) if is_program else text).split("\n")
    return [*filter(None, (plain_formula(line[:_LONGEST_LINE]) for line in lines))]


def _title(text: str) -> tuple[str, str]:
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    if lines and (found := _NUMBERED_TITLE.fullmatch(lines[0])):
        return found[2].strip(), found[1]
    return next((found[1] for line in lines[:40] if (found := _LETTERED_TITLE.fullmatch(line))), ""), ""


def _constraints(text: str, is_program: bool) -> list[str]:
    headings = [*_CONSTRAINTS.finditer(text)] or [*_NOTES.finditer(text)][-1:]
    # The Chinese site heads its hints with the same word, further down.
    sections = [_AFTER.split(text[heading.end() :], maxsplit=1)[0] for heading in headings[:5]]
    section = next((one for one in sections if re.search(r"[<≤≦=]|\\le", one)), "".join(sections[:1]))
    lines = _lines(section, is_program)
    return lines if any("^" in line for line in lines) else [*map(with_lost_powers, lines)]


def _format(text: str) -> list[str]:
    if not (heading := _FORMAT.search(text)):
        return []
    section = SAMPLE.split(_OUTPUT.split(text[heading.end() :], maxsplit=1)[0], maxsplit=1)[0]
    if fenced := re.search(r"```\w*\n(.*?)```", section, re.DOTALL):
        section = fenced[1]
    else:
        section = re.sub(r"\A\s*.*(?:[a-z] [a-z]{2}|[\u3040-\u9fff]).*", "", section)
    section = re.sub(
        r"(?<=,\w})\n…\n(?=\w+_{1,|\w+_{\w+,)", "…", section
    )  # KaTeX breaks a row of characters.
    lines = _lines(re.sub(r"(?<=[}\w…⋯]) +\n(?=\S)", " ", section), is_program=False)
    return format_rules(lines) if lines else []
