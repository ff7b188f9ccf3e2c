"""The gallery's programs, each with the words that teach it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias

from visualizer.base.messages import LANGUAGES, msg, say
from visualizer.formats.classics import Classic, classic_in, classic_named, classics
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program

Text: TypeAlias = Mapping[str, str]  # by language

_BUG = "bug"
# A program's file is named for its kind. They are in the order in which a course meets them.
KINDS = {
    "recursion": msg("Recursion"),
    "memo": msg("Memo"),
    "table": msg("Table"),
    "row": msg("1-D table"),
    _BUG: msg("Find the bug"),
}
# In the order in which a course meets them, too.
PATTERNS = {
    "line": msg("Along a line"),
    "states": msg("A few states at each step"),
    "knapsack": msg("Coins and knapsacks"),
    "grid": msg("Grids"),
    "strings": msg("Two strings"),
    "intervals": msg("Intervals"),
    "games": msg("Games and chance"),
    "trees": msg("Trees"),
    "subsets": msg("Subsets"),
    "digits": msg("Digits"),
}
_LEAST_KEPT = 0.4  # of an entry's lines, for an edited copy to keep its words


def text_in(text: Text, language: str) -> str:
    return text.get(language, text["en"])


class Greedy(NamedTuple):
    idea: Text
    input: str
    gives: str
    best: str


class Bug(NamedTuple):
    right: str  # the answer that the entry's input should give
    hint: Text


@dataclass(frozen=True, eq=False)
class GalleryEntry:
    classic: Classic
    kind: str
    program: Program
    title: Text
    problem: Text
    cell: Text
    recurrence: str
    cost: str
    greedy: Greedy | None
    bug: Bug | None
    fractions: bool  # It opens with its residues shown as fractions.

    @property
    def document(self) -> SavedDocument:
        return SavedDocument(self.program, values="fraction" if self.fractions else SavedDocument.values)

    @property
    def folder(self) -> str:
        return self.classic.name

    @property
    def name(self) -> str:
        return f"{self.folder}/{self.kind}"

    @property
    def moves(self) -> list["GalleryEntry"]:
        """The right programs for its problem. Empty if there is none to step to, or it would spoil a bug."""
        right = [entry for entry in entries_in(self.folder) if not entry.bug]
        return right if len(right) > 1 and not self.bug else []

    def full_title(self, language: str) -> str:
        title = text_in(self.title, language)
        return f"{title} · {say(KINDS[self.kind], language)}" if self.moves or self.bug else title

    def likeness_to(self, query: str, language: str) -> int:
        """2 if every word is in its names, in any language; 1 if its other words are needed too; else 0."""
        classic = self.classic
        names = [*map(self.full_title, LANGUAGES), self.name, classic.judge, classic.method]
        told = [text_in(text, language) for text in (self.problem, self.cell)]
        told += [say(KINDS[self.kind], language), say(PATTERNS[classic.pattern], language)]
        return sum(
            all(word in " ".join(found).casefold() for word in query.casefold().split())
            for found in (names, names + told)
        )


@cache
def entries_in(folder: str) -> list[GalleryEntry]:
    classic = classic_in(folder)
    return [_entry(classic, kind) for kind in KINDS if kind in classic.programs]


@cache
def gallery() -> list[GalleryEntry]:
    ordered = sorted(
        classics().values(), key=lambda one: (list(PATTERNS).index(one.pattern), one.about["order"])
    )
    return [entry for classic in ordered for entry in entries_in(classic.name)]


def search(query: str, language: str) -> list[GalleryEntry]:
    """The entries that fit, the likeliest first. A judge's number finds its problem alone."""
    named = classic_named(query.strip())
    if named and named.name != query.strip():
        return _usual_first(entries_in(named.name))
    likeness = {entry: entry.likeness_to(query, language) for entry in gallery()}
    found = _usual_first([entry for entry in gallery() if likeness[entry]])
    return sorted(found, key=lambda entry: (entry.classic is not named, -likeness[entry]))


def usual_entry(folder: str) -> GalleryEntry:
    return _usual_first(entries_in(folder))[0]


def _usual_first(entries: list[GalleryEntry]) -> list[GalleryEntry]:
    """Within each problem, its table comes first."""
    folders = [entry.folder for entry in entries]
    return sorted(entries, key=lambda entry: (folders.index(entry.folder), entry.kind != "table"))


def entry_named(name: str) -> GalleryEntry:
    return {entry.name: entry for entry in entries_in(name.partition("/")[0])}[name]


def entry_like(source: str) -> GalleryEntry | None:
    """The entry that a program is a copy of, edited or not: it has the same first function, and many lines.

    As nothing but the text is needed, the words follow Undo, and come back with a saved document.
    """
    candidates = [entry for entry in gallery() if _first_function(entry.program.source) in source]
    lines = _lines(source) if candidates else set()
    likeness = {
        entry: len(own & lines) / len(own | lines)
        for entry in candidates
        if len((own := _lines(entry.program.source)) & lines) >= _LEAST_KEPT * len(own)
    }
    return max(likeness, key=likeness.__getitem__, default=None)


def _first_function(source: str) -> str:
    found = re.search(r"^\s*(\w+ )+\w+\(.*[:{]", source, re.MULTILINE)
    return found[0].strip() if found else source


def _lines(source: str) -> set[str]:
    return {line.strip() for line in source.splitlines()} - {"", "class Solution:"}


def _entry(classic: Classic, kind: str) -> GalleryEntry:
    about = {**classic.about, **classic.about.get(kind, {})}
    return GalleryEntry(
        classic,
        kind,
        classic.programs[kind],
        about["title"],
        about["problem"],
        about["cell"],
        about["recurrence"],
        about["cost"],
        Greedy(**about["greedy"]) if "greedy" in about and kind != _BUG else None,
        Bug(about["right"], about["hint"]) if kind == _BUG else None,
        about.get("fractions", False),
    )
