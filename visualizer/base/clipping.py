"""Makes a user's text fit to be shown."""

import unicodedata


def clipped(text: str, longest: int = 160) -> str:
    """On one line, and no longer than can be read at a glance."""
    line = " ".join(text[: longest + 1].expandtabs(1).splitlines())
    if not line.isprintable():  # XML forbids control characters, and UTF-8 lone surrogates.
        line = "".join("\ufffd" if unicodedata.category(one) in ("Cc", "Cs", "Cn") else one for one in line)
    return line if len(text) <= longest else line[: longest - 1] + "…"
