"""Finding the input on a judge's page, in its console or in a chat."""

import re

from visualizer.formats.parsing.cells import GRID_CHARACTERS
from visualizer.formats.parsing.text import Excerpt, near_the_ends

_INPUT = r"input|stdin|输入|輸入|入力"
_OTHER = r"output|stdout|expected|explanation|constraints|输出|輸出|出力|解释|预期结果|提示"
_SAMPLE = r"(?:(?:sample|example|your) |样例|示例)?"
_NUMBERED = r"(?:例|样例|示例)? ?#?\d{0,2}\*{0,2} ?(?:copy|复制)?"
# A heading ends in a colon, or has its line to itself.
_HEADING = re.compile(
    rf"(?:(?<![^\s*>\]\d]){_SAMPLE}(?:({_INPUT})|{_OTHER}){_NUMBERED}:\*{{0,2}}"
    rf"|^[ \t#*]{{0,8}}{_SAMPLE}(?:({_INPUT})|{_OTHER}){_NUMBERED}[ \t]*$)(?:\s{{0,4}}copy$){{0,2}}",
    re.IGNORECASE | re.MULTILINE,
)
_FENCE = re.compile(r"^[ \t]{0,8}(?:```|~~~)[`~]*[\w+#-]*[ \t]*$", re.MULTILINE)
_ROW_OF_VALUES = re.compile(
    rf"^[ \t|\"]*+(?=[-+]?{GRID_CHARACTERS})(?:{GRID_CHARACTERS}|[-+ \t,;|\"]|\([KP\d]+\))++$", re.MULTILINE
)
_WRITTEN_IN_CODE = re.compile(
    rf"[\[{{(]\s{{0,40}}[\[{{(]\s{{0,40}}[-\d\"']|[\[{{]\s{{0,40}}[\"']{GRID_CHARACTERS}"
    r"|(?:\A|=)\s{0,9}[\[{]|\b[mnMN] ?=\s{0,9}\d"
)


def inputs_on(page: Excerpt) -> list[Excerpt]:
    """The parts of a page that hold an input: all of it, unless headings or code fences say otherwise."""
    return [block for section in _sections(page) or [page] for block in _fenced(section) or [section]]


def has_row_of_values(text: str) -> bool:
    return any(near_the_ends(_ROW_OF_VALUES, text))


def _holds_input(excerpt: Excerpt) -> bool:
    head = excerpt.text[:50_000]
    return has_row_of_values(head) or _WRITTEN_IN_CODE.search(head) is not None


def _sections(page: Excerpt) -> list[Excerpt]:
    headings = list(near_the_ends(_HEADING, page.text))[:100]
    if not headings:
        return []
    ends = [*(heading.start() for heading in headings[1:]), len(page.text)]
    inputs = (
        page.part(heading.end(), end)
        for heading, end in zip(headings, ends, strict=True)
        if heading[1] or heading[2]
    )
    return list(filter(_holds_input, inputs)) or list(
        filter(_holds_input, [page.part(0, headings[0].start())])
    )


def _fenced(section: Excerpt) -> list[Excerpt]:
    fences = list(near_the_ends(_FENCE, section.text))[:100]
    if len(fences) == 1:
        blocks = [section.part(0, fences[0].start()), section.part(fences[0].end(), len(section.text))]
    else:
        pairs = zip(fences[::2], fences[1::2], strict=False)
        blocks = [section.part(opening.end(), closing.start()) for opening, closing in pairs]
    return list(filter(_holds_input, blocks)) or blocks[-1:] * (len(fences) == 2)
