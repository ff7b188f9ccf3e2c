"""The code that a problem's Check My Solution holds: a document that is saved as a source file."""

from functools import lru_cache
from typing import cast

from PySide6.QtCore import QObject

from visualizer.base.progress import Progress
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program
from visualizer.solver.program.recognising import Language, language_of
from visualizer.ui.parts.widgets import Chooser
from visualizer.ui.tab.document import Document, FileType, Origin
from visualizer.ui.theme.appearance import tr

LANGUAGES: dict[Language, tuple[str, str]] = {  # with the title and the suffix of each
    "python": ("Python", ".py"),
    "cpp": ("C++", ".cpp"),
    "java": ("Java", ".java"),
}


def language_chooser() -> Chooser:
    return Chooser(tr("Language"), ((name, title) for name, (title, _) in LANGUAGES.items()))


class SolutionDocument(Document):
    def __init__(self, tab_name: str, parent: QObject) -> None:
        super().__init__(SavedDocument(Program("")), parent)
        self.tab_name = tab_name
        self.chosen_language: Language | None = None
        self.edited.connect(self.status_changed)  # `unsaved` depends on the text too.

    @property
    def source(self) -> str:
        return cast(Program, self.case).source

    @property
    def given_source(self) -> str:
        """The code as it came, before any edit here."""
        return cast(Program, self.given).source

    @property
    def language(self) -> Language:
        return self.chosen_language or _recognised(self.source, self.path.suffix if self.path else "")

    @property
    def unsaved(self) -> bool:
        return super().unsaved and bool(self.source.strip())

    @property
    def file_type(self) -> FileType:
        return FileType(*LANGUAGES[self.language], _source_bytes)

    def take(self, source: str, origin: Origin | None, *, saved: bool) -> None:
        """Put a whole solution in the place of this one, which Undo brings back."""
        if origin or self.source.strip():  # A language that was chosen just before pasting stays.
            self.chosen_language = None
        self.origin, self.given = origin, Program(source)
        self.edit(self.given)
        if saved:
            self.history.mark(clean=True)


@lru_cache(4)  # Several parts ask after each keystroke.
def _recognised(source: str, suffix: str) -> Language:
    return language_of(source, suffix)


def _source_bytes(saved: SavedDocument, progress: Progress) -> bytes:
    return cast(Program, saved.case).source.encode(errors="replace")
