"""A program is opened, saved and restored like a grid, and none of that runs it."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPoint, QUrl

from tests.ui.driving import drag_in_and_drop
from tests.ui.program.driving import STAIRS, Coder, writing_to
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program


@pytest.fixture
def coder(qtbot, user):
    return Coder(qtbot, user.window)


def drop(coder, target, *, file=None, text=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file)]) if file else data.setText(text)
    drag_in_and_drop(target, data, QPoint(40, 9))
    coder.idle()


def test_only_run_runs_a_program(coder, tmp_path):
    sign, file, document = tmp_path / "ran", tmp_path / "a.py", tmp_path / "a.dpviz"
    source = writing_to(sign) + "touch()\n"
    file.write_text(source)
    document.write_bytes(encode(SavedDocument(Program(source), step=None)))
    drop(coder, coder.window, file=file)
    assert coder.source == source
    file.write_text(source + "# again\n")
    coder.until(lambda: coder.document.case.source.endswith("again\n"))
    drop(coder, coder.editor.viewport(), file=document)
    assert coder.document.path == document
    coder.paste(document.read_text())
    assert (coder.source, coder.document.path) == (source, None)
    coder.write(source)
    coder.press("Ctrl+E", "Ctrl+Shift+C", "Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+H", "F5")
    drop(coder, coder.window, text=source + "# dropped\n")
    coder.window.preferences.language = "ja"
    assert coder.idle().source.endswith("dropped\n") and not sign.exists()
    coder.press("Ctrl+Return")
    assert sign.exists()


def test_a_program_is_restored_and_not_run(coder, open_window, qtbot, tmp_path):
    sign, recovery = tmp_path / "ran", tmp_path / "settings" / "recovery"
    coder.tab("Your Code")
    coder.write(writing_to(sign) + "touch()\n", "階段")
    program = coder.document.case
    coder.until(lambda: any(b"touch" in copy.read_bytes() for copy in recovery.glob("*/*.dpviz")))
    (copy,) = recovery.glob("*/*.dpviz")
    (recovery / "lost").mkdir()
    (recovery / "lost" / copy.name).write_bytes(copy.read_bytes())
    other = Coder(qtbot, open_window().window)
    other.click("Restore")
    assert (other.document.case, other.source, other.document.unsaved) == (program, program.source, True)
    assert not sign.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_save_never_writes_over_a_python_file(coder, tmp_path, encoding):
    source, file = "# 爬楼梯，每次可以走一个或者两个台阶\n" + STAIRS, tmp_path / "stairs.py"
    file.write_bytes(data := source.replace("\n", "\r\n").encode(encoding))
    coder.window.opening.open(file)
    assert coder.idle().source == source
    coder.type("#")
    coder.press("Ctrl+S")
    coder.name_file(file.with_suffix(""))
    assert file.read_bytes() == data
    assert json.loads(file.with_suffix(".dpviz").read_bytes())["source"] == "#" + source


def test_a_file_edited_elsewhere_keeps_the_input_but_never_replaces_edited_code(coder, tmp_path):
    file = tmp_path / "stairs.py"
    file.write_text(STAIRS)
    coder.window.opening.open(file)
    coder.idle().replace(coder.page.pane.input, "n = 5")
    for tail in ("# one\n", "# and two\n"):
        file.write_text(STAIRS + tail)
        coder.until(lambda tail=tail: coder.document.case == Program(STAIRS + tail, "n = 5"))
    coder.replace(coder.editor, "mine")
    file.write_text(STAIRS)
    coder.until(lambda: coder.offers == ["Open the changed file"])
    assert coder.source == "mine"


@pytest.mark.parametrize("source", [STAIRS, "n = int(input())\nprint(n)", "def f():\n    dp = [1, 1]\n"])
def test_python_pasted_in_a_grid_tab_is_offered_to_its_own(coder, source):
    dungeon, grid = coder.document, coder.grid
    coder.paste(source)
    assert coder.document is dungeon
    coder.click("Open It in Your Code")
    assert coder.source == source
    assert (dungeon.case.plain(), dungeon.unsaved) == (grid, False)


@pytest.mark.parametrize(
    ("text", "problem"), [("1,2\n3,4", "dungeon"), ('["E1","1S"]', "max-score"), ("4 2 3 3 2", "sugoroku")]
)
def test_another_problems_file_opens_from_this_tab(coder, tmp_path, text, problem):
    (tmp_path / "case.txt").write_text(text)
    coder.tab("Your Code")
    drop(coder, coder.editor.viewport(), file=tmp_path / "case.txt")
    assert coder.document.case.problem.name == problem
    assert not coder.window.workspace.unsaved
