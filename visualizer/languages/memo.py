"""Switches off a hand-written memo, in any language.

Only the test that asks the memo is changed, so that it always misses: `if (dp[i] != -1) return dp[i];`
becomes `if (false) return dp[i];`, and `if key not in memo:` becomes `if True:`. The copy must be a right
program wherever the recurrence is right, so a table is left alone if anything else lives in it: a base case
such as `memo = {0: 1}`, a cell that is read under another key, or a sum that counts on starting from nothing.
A set of dead ends, as in `if k in dead: return False`, is a memo too.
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
_LOOKUP = r"([\w.]+(?:\[[^;=]+\]|\.(?:get|find)\([^;]*\)))"


def without_memo(program: Program, *, marks_too: bool = False) -> Program | None:
    """Returns None if no memo can be safely switched off. Every line keeps its number.

    `marks_too` takes in a set that is marked before the work is done. That may be a memo, or may keep a
    search out of a cycle, so the copy need not be right.
    """
    source, branches, truths = toolchain(program.language).branches(program.source)
    data = original = source.encode()
    for branch in sorted(branches, key=lambda one: -one.start):
        if (misses := _value_on_a_miss(branch, source, marks_too)) is not None:
            lines = b"\n" * data.count(b"\n", branch.start, branch.end)
            data = data[: branch.start] + b"(%b%b)" % (truths[misses].encode(), lines) + data[branch.end :]
    return None if data == original else replace(program, source=data.decode())


def _plain(code: str) -> str:
    """Returns it without comments and spaces, and with a map's methods as subscripts."""
    code = re.sub(r"/\*.*?\*/|(?<=[;{}])\s*//[^\n]*|\bself\.|\bthis(?:\.|->)", "", code, flags=re.DOTALL)
    inside = r"((?:[^(),{}]|\([^()]*\)|\{[^{}]*\})+)"
    code = re.sub(rf"\.(?:get|at|count|contains|containsKey)\({inside}\)", r"[\1]", code)
    code = re.sub(rf"\.find\({inside}\)\s*([!=]=)\s*\w+\.end\(\)", r"[\1]\2null", code)
    code = re.sub(rf"\.(?:add|insert)\({inside}\)", r"[\1]=true", code)
    code = re.sub(rf"\.put\({inside},", r"[\1]=(", code)
    code = re.sub(r"\[\(([^()]*)\)\]", r"[\1]", re.sub(r"\b(return|else)\b", r"\1:", code))
    return re.sub(r"\s+", "", code)


def _without_temporary(body: str, condition: str, then: str) -> tuple[str, str]:
    """Spells out the `known` of `known = memo.get(k)`, in the condition and in what it guards."""
    inline = re.search(rf"\((\w+) := {_LOOKUP}\)(?= |$)", condition)
    for found in [inline] if inline else re.finditer(rf"\b(\w+)\s*=\s*{_LOOKUP}\s*;", body):
        name, lookup = rf"(?<![\w.])(?<!\[){found[1]}\b", found[2]
        if inline or re.match(rf"\W*(?:not )?{name}", condition):
            condition = condition.replace(found[0], found[1])
            then = then.replace(f"{found[1]}->second", lookup.replace(".find(", ".at("))
            return lookup.join(re.split(name, condition)), lookup.join(re.split(name, then))
    return condition, then


def _holds_dead_ends(cell: str, body: str, then: str, marks_too: bool) -> bool:
    """Whether being in a set stands for the one result that the function gave when it went in."""
    result = re.fullmatch(r"\{?(return:(?:[Ff]alse|[Tt]rue|-?\d);)\}?", then)
    table, marked = re.escape(cell.partition("[")[0]), rf"{re.escape(cell)}=(?:[Tt]rue|1);"
    is_unmarked = re.search(rf"{table}\.(?:remove|discard|erase|pop|clear)", body)
    if not result or is_unmarked or len(re.findall(rf"{table}\[[^;=]*\]=(?!=)", body)) != 1:
        return False
    return bool(re.search(marked if marks_too else marked + re.escape(result[1]), body))


def _value_on_a_miss(branch: Branch, source: str, marks_too: bool) -> bool | None:
    """Returns what the condition is when the memo lacks the answer, or None if it does not ask a memo."""
    body, condition, then = branch.body, branch.condition, branch.then
    if not re.search(rf"\b(?:{re.escape(branch.function)}|self)\s*\(", body):
        return None
    if alias := _ALIAS.search(body):  # int &best = dp[i][j];
        body = body.replace(alias[0], "")
        body, condition, then = (
            re.sub(rf"\b{alias[1]}\b", lambda _: alias[2], one) for one in (body, condition, then)
        )
    condition, then = _without_temporary(body, condition, then)
    condition = re.sub(r"^(.+?) (not )?in ([\w.]+?)(?:\.keys\(\))?$", r"\2\3[\1]", condition)
    is_negated = bool(negation := re.match(r"\s*(?:not |!)", condition))
    condition, body, then = map(_plain, (condition[negation.end() if negation else 0 :], body, then))
    asked = next(filter(None, (re.fullmatch(one, condition) for one in _IS_KNOWN + _IS_NEW)), None)
    if asked is None:
        return None
    misses = (asked.re.pattern in _IS_NEW) != is_negated
    key = re.escape(asked["key"])
    if not misses and _holds_dead_ends(asked["table"] + asked["key"], body, then, marks_too):
        return misses if _is_only_a_memo(asked["table"], key, "false", body, source) else None
    returned = re.search(rf"return:([\w.]+){key}(?:%\w+|==\d)?;", body if misses else then)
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
