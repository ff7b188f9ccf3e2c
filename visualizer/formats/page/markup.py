"""From HTML, Markdown or copied text to lines, with `^` and `_` for what was raised and lowered."""

import re
from html.parser import HTMLParser

_KNOWN_TAG = re.compile(r"</(?:p|li|pre|div|span|code|sup|sub|var|h\d|strong)>", re.IGNORECASE)
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z][\w-]{0,30}(?:\s[^<>]*+)?/?>|!--|!doctype)", re.IGNORECASE)
_BLOCKS = {
    "p",
    "li",
    "div",
    "br",
    "ul",
    "ol",
    "section",
    "tr",
    "hr",
    "title",
    *(f"h{n}" for n in range(1, 7)),
}
_EMPTY = {"br", "hr", "img", "meta", "link", "input", "wbr", "source", "col"}
_UNSEEN = {"style", "script", "math", "svg", "button", "nav"}
_SPACES = str.maketrans("\xa0\u2002\u2003\u2009\u202f\u3000", " " * 6, "\u200b\u200c\u200d\u2060\ufeff")
# KaTeX's text has a script on a line of its own. A zero-width space follows a lowered one.
_LOWERED = re.compile(r" \n([^\n]{1,20})\n\u200b\s{0,3}?\n ")
_RAISED = re.compile(r" \n([^\n ]{1,20})\n (?=\n|\S| \S)")
_FORMULA_BREAK = re.compile(r"(?<=\S) \n(?=\S)")
_FRONT_MATTER = re.compile(r"\A---\n(?:\w+:.*\n)(?:.*\n){0,60}?---\n")


def page_text(copied: str) -> str:
    text = _FRONT_MATTER.sub("", re.sub(r"\r\n?", "\n", copied))
    if _KNOWN_TAG.search(text):
        reader = _Reader("lang-ja" if "lang-en" in text else "")
        reader.feed(_NO_TAG.sub("&lt;", text))
        reader.close()
        text = "".join(reader.parts)
    else:
        text = _RAISED.sub(r"^{\1}", _LOWERED.sub(r"_{\1}", text))
    return text.translate(_SPACES)


def rejoined(text: str) -> str:
    """Copied from KaTeX, each formula in a sentence begins a new line."""
    return _FORMULA_BREAK.sub(" ", text)


class _Reader(HTMLParser):
    def __init__(self, other_language: str) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._hidden_classes = {"katex-html", "btn-copy", "div-btn-copy", "MathJax", other_language}
        self._open: list[tuple[str, bool]] = []  # each tag, and whether its text is seen
        self._counts: dict[str, int] = {}

    @property
    def _is_seen(self) -> bool:
        return not self._open or self._open[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        around = self._is_seen
        if tag == "annotation" and self._counts.get("math"):
            outside = [seen for name, seen in self._open[-8:] if name not in ("math", "semantics")]
            seen = not outside or outside[-1]
        elif given.get("type", "").startswith("math/tex"):
            seen = around
        else:
            seen = (
                around
                and tag not in _UNSEEN
                and self._hidden_classes.isdisjoint(given.get("class", "").split())
            )
        if seen:
            self.parts.append({"sup": "^{", "sub": "_{", "pre": "\n```\n"}.get(tag, "\n" * (tag in _BLOCKS)))
        if tag not in _EMPTY:
            self._open.append((tag, seen))
            self._counts[tag] = self._counts.get(tag, 0) + 1

    def handle_endtag(self, tag: str) -> None:
        while self._counts.get(tag):
            name, seen = self._open.pop()
            self._counts[name] -= 1
            if seen:
                self.parts.append(
                    {"sup": "}", "sub": "}", "pre": "\n```\n"}.get(name, "\n" * (name in _BLOCKS))
                )
            if name == tag:
                break

    def handle_data(self, data: str) -> None:
        if self._is_seen:
            is_flowing = self._counts.get("li") and not self._counts.get("pre")
            self.parts.append(re.sub(r"\s+", " ", data) if is_flowing else data)
