"""Switches off a hand-written memo, in any language.

Only the test that asks the memo is changed, so that it always misses: `if (dp[i] != -1) return dp[i];`
becomes `if (false) return dp[i];`, and `if key not in memo:` becomes `if True:`. The copy must be a right
program wherever the recurrence is right, so a table is left alone if anything else lives in it: a base case
such as `memo = {0: 1}`, a cell that is read under another key, or a sum that counts on starting from nothing.
"""

import re
from dataclasses import replace

from visualizer.languages.model import Branch
from visualizer.languages.registry import toolchain
from visualizer.solver.program.program import Program

_CELL = r"(?P<table>[\w.]+)(?P<key>\[.+\])"
_BLANK = r"-?[\d.]+L*|None|null|nullptr|-?(?:\w+\.)?(?:inf|INF|\w*(?:MAX|MIN)\w*)|-?float\('-?inf'\)"
_IS_KNOWN = (rf"{_CELL}(?:!=|>=|>|isnot)(?P<blank>{_BLANK})", rf"~?{_CELL}")
_IS_NEW = (rf"{_CELL}(?:==|<|is)(?P<blank>{_BLANK})",)
_ALIAS = re.compile(r"&\s*(\w+)\s*=\s*(\w+\[[^;]+\])\s*;")


def without_memo(program: Program) -> Program | None:
    """Returns None if no memo can be safely switched off. Every line keeps its number."""
    source, branches, truths = toolchain(program.language).branches(program.source)
    data = original = source.encode()
    for branch in sorted(branches, key=lambda one: -one.start):
        if (misses := _value_on_a_miss(branch, source)) is not None:
            lines = b"\n" * data.count(b"\n", branch.start, branch.end)
            data = data[: branch.start] + b"(%b%b)" % (truths[misses].encode(), lines) + data[branch.end :]
    return None if data == original else replace(program, source=data.decode())


def _plain(code: str) -> str:
    """Returns it without comments and spaces, and with a map's methods as subscripts."""
    code = re.sub(r"/\*.*?\*/|(?<=[;{}])\s*//[^\n]*|\bself\.|\bthis(?:\.|->)", "", code, flags=re.DOTALL)
    inside = r"((?:[^(),]|\([^()]*\))+)"
    code = re.sub(rf"\.(?:get|at|count|contains|containsKey)\({inside}\)", r"[\1]", code)
    code = re.sub(rf"\.find\({inside}\)\s*([!=]=)\s*\w+\.end\(\)", r"[\1]\2null", code)
    code = re.sub(rf"\.put\({inside},", r"[\1]=(", code)
    code = re.sub(r"\[\(([^()]*)\)\]", r"[\1]", re.sub(r"\b(return|else)\b", r"\1:", code))
    return re.sub(r"\s+", "", code)


def _value_on_a_miss(branch: Branch, source: str) -> bool | None:
    """Returns what the condition is when the memo lacks the answer, or None if it does not ask a memo."""
    body, condition, then = branch.body, branch.condition, branch.then
    if not re.search(rf"\b(?:{re.escape(branch.function)}|self)\s*\(", body):
        return None
    if alias := _ALIAS.search(body):  # int &best = dp[i][j];
        body = body.replace(alias[0], "")
        body, condition, then = (
            re.sub(rf"\b{alias[1]}\b", lambda _: alias[2], one) for one in (body, condition, then)
        )
    condition = re.sub(r"^(.+?) (not )?in ([\w.]+)$", r"\2\3[\1]", condition)
    is_negated = bool(negation := re.match(r"\s*(?:not |!)", condition))
    condition, body, then = map(_plain, (condition[negation.end() if negation else 0 :], body, then))
    asked = next(filter(None, (re.fullmatch(one, condition) for one in _IS_KNOWN + _IS_NEW)), None)
    if asked is None:
        return None
    misses = (asked.re.pattern in _IS_NEW) != is_negated
    key = re.escape(asked["key"])
    returned = re.search(rf"return:([\w.]+){key};", body if misses else then)
    if returned is None or (not misses and then.strip("{}") != returned[0]):
        return None
    blank = asked.groupdict().get("blank")
    tables = {asked["table"], returned[1]}  # two, where one says which cells of the other are known
    return misses if all(_is_only_a_memo(one, key, blank, body, source) for one in tables) else None


def _is_only_a_memo(name: str, key: str, blank: str | None, body: str, source: str) -> bool:
    table = rf"(?<![\w.]){re.escape(name)}"
    first_write = re.search(rf"{table}{key}([-+*|^%]?)=(?!=)(.*?);", body)
    if not first_write or first_write[1] or re.search(rf"{table}\[", first_write[2]):
        return False
    if re.search(rf"{table}(?!{key})\[", body):
        return False
    writes = rf"{table}(?:\[[^;=]*\])=(?!=)([^;]*)"
    everywhere = _plain(re.sub(r"(?m)$", ";", source))
    inside = len(re.findall(writes, body))
    seeded = [
        one
        for one in re.findall(writes, everywhere)
        if one != blank and not re.fullmatch(r"\{-?[01]?\}", one)
    ]
    own_blanks = re.findall(writes, body).count(blank)
    return len(seeded) <= inside - own_blanks and not re.search(
        rf"{table}=(?:\{{[^}};]*:|\[[^\]]*,)", everywhere
    )
