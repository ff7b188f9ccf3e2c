"""From bytes to text, and from the many ways of typing a character to one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from visualizer.base.clipping import truncated
from visualizer.base.messages import InputError, Message, msg

MOST_BYTES = 64_000_000
_CHUNK = 1 << 19  # characters; small enough that the window's thread never waits for one
_END = 30_000  # characters at each end of a text that may be more than grid
# A grid has too few letters to tell more encodings apart.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "gb18030", "cp932"),
)

_PLAIN = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys("−–—‐‑‒﹣", "-"),
    **dict.fromkeys("“”„‟″「」", '"'),
    **dict.fromkeys("‘’‚′", "'"),
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060", ""),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    **dict.fromkeys("│┃║", "|"),
    **dict.fromkeys("─━═┌┬┐├┼┤└┴┘╒╤╕╞╪╡╘╧╛┏┳┓┡╇┩╭╮╰╯", "-"),
    "、": ",",
    "【": "[",
    "】": "]",
    "…": "...",
}
# Web pages also put no-break spaces between values, so only "1 000" is surely one number.
_DIGIT_GROUPING = re.compile(r"[\u2009\u202f](?<=\d.)(?=\d{3}\b)|\xa0(?<=\d.)(?=0\d\d\b)")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,20}[mK]")


class Excerpt(NamedTuple):
    text: str
    line: int = 1  # of its first character

    def part(self, start: int, end: int) -> Excerpt:
        return Excerpt(self.text[start:end], self.line + self.text.count("\n", 0, start))


def place_of_line(line: int) -> Message:
    return msg("Line {line}", line=line)


def shortened(text: str, longest: int = 30) -> str:
    """A user's text, fit to stand in a message."""
    shown = truncated(text.strip(), longest, longest - 1)
    return "".join(letter if letter.isprintable() else " " for letter in shown)


def check_length(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(msg("The input is past the limit of {limit:,} bytes.", limit=MOST_BYTES))


def check_text_length(text: str) -> None:
    check_length(len(text))
    if not text.isascii():
        check_length(sum(len(chunk.encode(errors="replace")) for chunk in _chunks(text)))


def text_of(data: bytes) -> str:
    import chardet

    # Shift-JIS's signs start with a byte that cp1252 lacks, so a file with only a few matches nothing.
    encoding = chardet.detect(
        data,
        max_bytes=len(data) or 1,
        include_encodings=_ENCODINGS,
        no_match_encoding="cp932",
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise InputError(msg("This is neither text nor a workbook."))
    return data.decode(encoding, errors="replace")


def normalised(text: str) -> str:
    """With one kind of line end, space, minus sign and quote. Lines keep their numbers."""
    text = text.removesuffix("\x1a")  # DOS's end of file
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return text if text.isascii() else "".join(map(_plain, _chunks(text)))


def unfenced(text: str) -> str:
    """Without a code fence round the whole."""
    return text.partition("\n")[2].rstrip().removesuffix("```") if text.startswith("```") else text


def near_the_ends(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches in all of a short text, and in the head and tail of a long one."""
    if len(text) <= 2 * _END:
        yield from pattern.finditer(text)
    else:
        yield from pattern.finditer(text, 0, _END)
        yield from pattern.finditer(text, len(text) - _END)


def _chunks(text: str) -> Iterator[str]:
    return (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))


def _plain(chunk: str) -> str:
    if chunk.isascii():
        return chunk
    chunk = _DIGIT_GROUPING.sub("", chunk)
    for fancy in _PLAIN.keys() & set(chunk):
        chunk = chunk.replace(fancy, _PLAIN[fancy])
    return chunk
