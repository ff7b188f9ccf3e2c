"""The problems in resources/gallery as a judge sees them: what may be sent, and what the right answers are.

A folder holds a problem's about.toml and a file for each of its programs. They are only read here, never run.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from visualizer.base.resources import resource
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import SUFFIXES

# How people write a judge's name, once spaces and punctuation are gone.
_SPELLINGS = {
    "leetcode": r"(leetcode|lc|力扣)?0*(?=\d)",
    "edpc": r"(atcoder)?(edpc|educationaldpcontest|dp)(?=[a-z]$)",
    "abc": r"(atcoder)?abc(?=\d)",
}


class Example(NamedTuple):
    input: str
    answer: str


@dataclass(frozen=True, eq=False)
class Classic:
    name: str  # Its folder. A built-in problem has the same name here, and no rules: its solver knows them.
    pattern: str
    judge: str  # such as "LeetCode 72" or "EDPC D". Empty if no judge sets it.
    method: str  # Empty for a whole program.
    namesakes: tuple[str, ...]  # problems outside the gallery whose solutions have the very same heading
    rules: tuple[str, ...]  # A whole program's begin with the order of its input.
    examples: tuple[Example, ...]
    tolerance: float | None  # None if answers are exact
    programs: Mapping[str, Program]  # by their files' stems, each with the input that it opens on
    about: Mapping[str, Any]  # the whole file, with the words for a learner

    @property
    def reference(self) -> Program:
        """The right program that is quickest on large inputs."""
        return self.programs[self.about.get("reference", "table")]

    @property
    def other_references(self) -> list[Program]:
        """The other right programs that fill a table, which may be laid out otherwise."""
        found = (self.programs.get(name) for name in ("table", "memo"))
        return [one for one in found if one and one is not self.reference]


@cache
def classics() -> dict[str, Classic]:
    names = sorted(path.parent.name for path in resource("gallery").glob("*/about.toml"))
    return {name: classic_in(name) for name in names}


@cache
def classic_in(folder: str) -> Classic:
    about = tomllib.loads(resource("gallery", folder, "about.toml").read_text(encoding="utf-8-sig"))
    programs = {
        path.stem: Program(path.read_text(encoding="utf-8-sig"), (about | about.get(path.stem, {}))["input"])
        for path in sorted(resource("gallery", folder).iterdir())
        if path.suffix in SUFFIXES
    }
    return Classic(
        folder,
        about["pattern"],
        about.get("judge", ""),
        about.get("method", ""),
        tuple(about.get("namesakes", ())),
        tuple(about.get("rules", ())),
        tuple(Example(*example) for example in about.get("examples", ())),
        about.get("tolerance"),
        programs,
        about,
    )


def classic_named(name: str) -> Classic | None:
    """By its folder or by its judge's number: "edit-distance", "72", "lc 72", "EDPC D" or "dp_d"."""
    numbered = {_number(classic.judge): classic for classic in classics().values() if classic.judge}
    return classics().get(name) or numbered.get(_number(name))


def classics_with_method(method: str) -> list[Classic]:
    """There may be several: three problems call theirs `rob`."""
    return [classic for classic in classics().values() if method and classic.method == method]


def _number(written: str) -> str:
    squeezed = re.sub(r"[\W_]", "", written.casefold())
    for judge, spelling in _SPELLINGS.items():
        if found := re.match(spelling, squeezed):
            return judge + squeezed[found.end() :]
    return squeezed
