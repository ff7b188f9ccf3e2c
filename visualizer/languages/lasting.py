"""The variables that a call leaves changed for the next, as far as the source shows."""

import re

from visualizer.languages.model import Lasting
from visualizer.languages.registry import toolchain
from visualizer.solver.program.program import Program

_ADDING = r"add|append|extend|insert|emplace\w*|push\w*|put\w*|compute\w*|merge|update|setdefault|offer"


def left_over(program: Program) -> list[Lasting]:
    """Returns those that outlive a call, that some function changes, and that none starts afresh."""
    variables, code = toolchain(program.language).lasting(program.source)
    return [one for one in variables if _is_changed(one, code) and not _is_reset(one, code)]


def _is_changed(variable: Lasting, code: str) -> bool:
    name = re.escape(variable.name)
    assigned = rf"\b{name}(?:\[[^;\n]*\])?\s*(?:[-+*|^]?=(?!=)|\+\+|--)|(?:\+\+|&\s*\w+\s*=\s*){name}\b"
    return variable.is_cache or bool(re.search(rf"{assigned}|\b{name}(?:\[.*\])?\.(?:{_ADDING})\(", code))


def _is_reset(variable: Lasting, code: str) -> bool:
    """A plain variable is reset by a constant. `best = max(best, x)` and `best = x` only change it."""
    name = re.escape(variable.name)
    afresh = r"new\b|[-\d{\[]|None|null|[Ff]alse|[\w:]*(?:dict|set|list|Counter|vector|map)\b"
    return bool(
        re.search(
            rf"\b{name}\s*=\s*(?:{afresh})|\b{name}\.(?:clear|cache_clear|assign)\(|"
            rf"\b(?:memset|fill|fill_n)\s*\([^,]*\b{name}\b",
            code,
        )
    )
