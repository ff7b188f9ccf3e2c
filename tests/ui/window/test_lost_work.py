"""Files, the programs that change them behind our back, and saves that are under way."""

import json

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.platforms import link
from tests.ui.driving import plain
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.problem import Board


def write(path, rows):
    path.write_bytes(encode(SavedDocument(Board.of(DUNGEON, rows))))


def held(path):
    return json.loads(path.read_text())["input"]


@pytest.fixture
def mine(user, tmp_path):
    write(path := tmp_path / "mine.dpviz", [[1, 2], [3, 4]])
    user.press("Ctrl+O")
    user.name_file(path)
    return path


@pytest.mark.parametrize("titles", [("Guided Lesson",), ("Why Not…?", "Greedy (wrong)")])
@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Q"])
def test_saving_over_a_scratch_copy_writes_the_users_own_work(user, mine, tmp_path, titles, keys):
    user.type("9\n")
    user.menu("Learn", *titles)
    user.paste("[[-7]]")
    copies = tmp_path / "settings" / "recovery"
    user.until(lambda: [held(copy) for copy in copies.glob("*/*.dpviz")] == [[[9, 2], [3, 4]]])
    user.press(keys)
    if user.dialog:
        assert "scratch copy" in user.dialog.text()
        assert plain(user.dialog.defaultButton().text()) == "Cancel"
        user.click("Discard")
        assert user.grid == [[9, 2], [3, 4]]
        user.click("Save")
    assert held(mine) == [[9, 2], [3, 4]]


def test_opening_the_open_file_and_saving_shows_what_was_saved(user, mine):
    user.type("9\n")
    user.menu("File", "Open Recent", str(mine))
    user.click("Save")
    assert user.idle().grid == held(mine) == [[9, 2], [3, 4]]
    assert not user.document.unsaved


def test_a_changed_file_is_read_again_each_time(user, mine):
    for rows in ([[5]], [[6]]):
        write(draft := mine.with_name("draft"), rows)
        draft.replace(mine)
        user.until(lambda rows=rows: user.grid == rows)
    assert "read again" in user.notice and not user.document.unsaved


def test_stops_that_another_window_saved_are_read(user, mine):
    mine.write_text(json.dumps(json.loads(mine.read_text()) | {"stops": [2]}))
    user.until(lambda: user.document.playing.stops == (2,))


def test_unsaved_stops_are_not_taken_for_saved_when_the_file_is_written_again(user, mine):
    user.press("Ctrl+B")
    write(draft := mine.with_name("draft"), held(mine))
    draft.replace(mine)
    user.until(lambda: "changed by another program" in user.notice)
    assert user.document.unsaved and user.document.playing.stops


def test_a_changed_file_is_not_overwritten_unasked(user, mine):
    user.type("9\n")
    write(mine, [[5]])
    user.until(lambda: "changed by another program" in user.notice)
    user.press("Ctrl+S")
    user.click("Cancel")
    assert (held(mine), user.grid) == ([[5]], [[9, 2], [3, 4]])
    user.press("Ctrl+S")
    user.click("Overwrite")
    assert held(mine) == [[9, 2], [3, 4]]


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_text("{oops")])
def test_work_whose_file_is_gone_or_spoilt_is_unsaved(user, mine, spoil):
    spoil(mine)
    user.until(lambda: user.document.unsaved)
    assert "Your work is still open" in user.notice
    assert user.grid == [[1, 2], [3, 4]]


def test_our_own_save_is_not_taken_for_another_programs(user, mine):
    user.type("9\n")
    user.press("Ctrl+S")
    QTest.qWait(700)
    assert (user.notice, user.document.history.can_undo) == ("", True)


def test_quit_waits_for_a_save(user, mine):
    user.document.edit(Board.of(DUNGEON, np.full((900, 900), 123456)))
    user.activate()
    for key in (Qt.Key.Key_S, Qt.Key.Key_Q):
        QTest.keyClick(user.window, key, Qt.KeyboardModifier.ControlModifier)
    assert user.window.isVisible() and user.dialog is None
    user.until(lambda: not user.window.isVisible())
    assert len(held(mine)) == 900


def test_a_name_with_a_dot_gets_the_extension_and_asks_before_replacing(user, tmp_path):
    write(path := tmp_path / "week 3.2.dpviz", [[5]])
    user.press("Ctrl+S")
    user.name_file(tmp_path / "week 3.2")
    assert held(path) == [[5]]
    user.click("Overwrite")
    assert held(path) == user.grid != [[5]]


def test_a_looping_link_is_a_message(user, tmp_path):
    link(loop := tmp_path / "loop.dpviz", "loop.dpviz")
    user.window.opening.open(loop)
    assert "Nothing was changed" in user.idle().notice


def test_a_second_deletion_is_noticed_too(user, mine):
    for _ in range(2):
        mine.unlink()
        user.until(lambda: user.document.unsaved)
        user.press("Ctrl+S")
        assert held(mine) == user.grid and not user.document.unsaved


def test_cancelling_a_quit_keeps_the_lesson(user):
    user.type("9\n")
    user.press("Ctrl+L", "Ctrl+Q")
    assert "your own work" in " ".join(user.dialog.text().split())
    user.click("Cancel")
    assert user.document.scratch and user.page.activity.isVisible()
