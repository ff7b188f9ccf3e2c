"""Notes and errors, on standard error."""

import sys

from visualizer.base.messages import Words, say

PROGRAM = "dp-visualizer"


def tell(words: Words, language: str = "en") -> None:
    print(f"{PROGRAM}: {say(words, language)}", file=sys.stderr)
