"""A small lecture, and someone to give it."""

import json

from PySide6.QtCore import QMimeData, QPoint, QUrl
from PySide6.QtTest import QTest

from tests.ui.driving import LEFT, drag_in_and_drop
from tests.ui.present.driving import Speaker
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program

NAMES = ["1 Cave", "2 Paths", "3 Pit", "4 Race", "10 Stairs"]
STAIRS = """\
open({log!r}, "a").write("ran ")
dp = [1, 1, 0, 0]
for i in range(2, 4):
    dp[i] = dp[i - 1] + dp[i - 2]
print(dp[3])
"""


def write_document(path, problem, given, **keys):
    fields = {"format": "dp-visualizer", "version": 1, "problem": problem, "input": given}
    path.write_text(json.dumps(fields | keys))


def write_program(path, source, **keys):
    path.write_bytes(encode(SavedDocument(Program(source), **keys)))


def write_lecture(folder):
    """Its program notes each of its runs in `runs`, beside the folder."""
    folder.mkdir()
    write_document(folder / "1 Cave.dpviz", "dungeon", [[-2, 3], [-5, -1]], title="A cave", step=None)
    write_document(folder / "2 Paths.dpviz", "unique-paths", [[0, 0], [0, 0]], title="Counting")
    write_document(folder / "3 Pit.dpviz", "dungeon", [[-7, 1]], step=1)
    write_document(folder / "4 Race.dpviz", "sugoroku", [4, 2, 3, 3, 2], title="A race")
    source = STAIRS.format(log=str(folder.parent / "runs"))
    write_program(folder / "10 Stairs.dpviz", source, title="Stairs", step=None)
    return folder


def runs_beside(folder):
    log = folder.parent / "runs"
    return len(log.read_text().split()) if log.exists() else 0


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


class Lecturer(Speaker):
    @property
    def list(self):
        return self.window.lecture_pane.list

    @property
    def listed(self):
        return [self.list.item(index).text() for index in range(self.list.count())]

    @property
    def name(self):
        return self.document.path.stem

    def drop(self, *paths, onto=None):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        drag_in_and_drop(onto or self.window, data, QPoint(20, 20))
        self.idle()

    def pick(self, name):
        (index,) = [index for index, text in enumerate(self.listed) if text.startswith(name)]
        place = self.list.visualItemRect(self.list.item(index)).center()
        QTest.mouseClick(self.list.viewport(), LEFT, pos=place)
        self.idle()

    def change_a_cell(self, value):
        self.click_cell((0, 0))
        self.type(f"{value}\n")
