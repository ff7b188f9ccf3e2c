"""What to look for in a program that is too slow."""

import re

from visualizer.base.messages import Message, msg

_REMARKS = re.compile(r'"""[\s\S]*?"""|/\*[\s\S]*?\*/|(^|(?<=[;{}]))[ \t]*//.*|#.*', re.MULTILINE)
_SMALL_CACHE = re.compile(r"@(\w+\.)?lru_cache\s*(\(\s*((maxsize\s*=\s*)?(?P<size>\d{1,4})\s*)?\)|$)", re.M)
_STORES = re.compile(
    r"@(\w+\.)?\w*(cache|memo)|\b(lru_)?cache\(|\]\s*([-+*|%]?=(?!=))|\.(put|computeIfAbsent|setdefault)\("
    r"|&\s*\w+\s*=\s*\w+\["
)


def advice_on_speed(source: str) -> Message:
    """A memo is advised only to a program that stores nothing.

    In any of the languages, a cache decorator, `seen[i][j] = ...` or `memo.put(...)` counts as storing. So a
    search that only marks the cells on its path is taken for one that has a table.
    """
    code = _REMARKS.sub("", source)
    if small := _SMALL_CACHE.search(code):
        return msg(
            "This lru_cache keeps only the last {size} results, so states are worked out again and again. "
            "Write lru_cache(None).",
            size=small["size"] or 128,
        )
    if _STORES.search(code):
        return msg(
            "Look for a loop that never ends, for a result that is stored but not found again, or for a "
            "state that holds more than it needs, such as the sum so far."
        )
    return msg(
        "Look for a recursion that works out the same state again and again, which a memo or a table would "
        "cure, or for a loop that never ends."
    )
