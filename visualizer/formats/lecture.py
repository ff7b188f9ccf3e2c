"""A lecture: a folder of documents, or several files, in the natural order of their names. Nothing is run."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from visualizer.base.messages import InputError, Message, msg
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.formats.reader import read_file
from visualizer.formats.reading import SUFFIX, SavedDocument
from visualizer.formats.subjects import subject_of
from visualizer.solver.catalogue import GRID_PROBLEMS

_NUMBER = re.compile(r"([0-9]+)")
_NUMBERING = re.compile(r"\A\d+(?:[\s._)-]+|\Z)")


@dataclass(frozen=True)
class LectureDocument:
    path: Path
    saved: SavedDocument

    @property
    def holds_a_program(self) -> bool:
        return subject_of(self.saved.case.problem).source is not None


@dataclass(frozen=True)
class SkippedDocument:
    path: Path
    cause: Message

    @property
    def message(self) -> Message:
        return msg("“{name}” was skipped. {cause}", name=self.path.name, cause=self.cause)


@dataclass(frozen=True)
class Lecture:
    name: str  # of the folder that holds its first document
    documents: tuple[LectureDocument, ...]
    skipped: tuple[SkippedDocument, ...] = ()

    @property
    def programs(self) -> tuple[LectureDocument, ...]:
        return tuple(one for one in self.documents if one.holds_a_program)


def unnumbered(stem: str) -> str:
    """With no title of its own, “03 Two walls.dpviz” is headed “Two walls”."""
    return _NUMBERING.sub("", stem)


def natural_order(path: Path) -> tuple[list[str | int], str]:
    """A sort key by which “2 Paths” comes before “10 Dungeon”, in any case and width of digits."""
    pieces = _NUMBER.split(unicodedata.normalize("NFKC", path.stem).casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], path.name


def lecture_files(paths: Iterable[Path]) -> list[Path]:
    """A folder stands for the documents directly in it, but for hidden ones such as macOS leaves."""
    files = {file: None for path in paths for file in (_documents_in(path) if path.is_dir() else [path])}
    return sorted(files, key=natural_order)


def read_lecture(paths: Sequence[Path], progress: Progress = unwatched) -> Lecture:
    """`paths` are folders or files. The lecture may have no documents: a new one has none."""
    files, documents, skipped = lecture_files(paths), [], []
    for index, file in enumerate(files):
        share = portion(progress, index, len(files))
        share(0)
        try:
            reading = read_file(file, GRID_PROBLEMS[0], may_switch=True, progress=share)
        except InputError as error:
            skipped.append(SkippedDocument(file, error.message))
        else:
            documents.append(LectureDocument(file, reading.saved or SavedDocument(reading.case)))
    folder = files[0].parent if files else paths[0]
    return Lecture(folder.resolve().name, tuple(documents), tuple(skipped))


def _documents_in(folder: Path) -> list[Path]:
    try:
        named = [one for one in folder.iterdir() if one.suffix.lower() == SUFFIX and one.name[0] != "."]
        # A broken link is kept, to be named as skipped.
        return [one for one in named if one.is_file() or not one.exists()]
    except OSError as error:
        raise InputError(
            msg("Cannot read “{path}”: {reason}", path=str(folder), reason=error.strerror or str(error))
        ) from None
