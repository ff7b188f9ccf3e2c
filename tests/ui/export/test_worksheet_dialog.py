import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QMessageBox

from tests.export.exporting import pdf_pages
from visualizer.solver.grid.solution import Solution


def opened(user):
    user.menu("File", "Worksheets…")
    user.until(lambda: user.dialog is not None)
    user.idle()
    return user.dialog


@pytest.fixture
def dialog(user):
    press(user, opened(user).form.random_grids)
    user.idle()
    return user.dialog


def retype(user, box, text):
    box.selectAll()
    user.qtbot.keyClicks(box, text)
    user.idle()


def press(user, button):
    user.qtbot.mouseClick(button, Qt.MouseButton.LeftButton, pos=button.rect().center() / 4)


def save_as(user, dialog, path):
    press(user, dialog.write_button)
    name = user.dialog.findChild(QLineEdit, "fileNameEdit")
    name.setText(str(path))
    user.qtbot.keyClick(name, Qt.Key.Key_Return)


def test_it_starts_on_the_grid_on_show(user, tmp_path):
    dialog, board = opened(user), user.window.workspace.document.case
    assert dialog.form.this_grid.isChecked() and not dialog.form.seed.isVisible()
    save_as(user, dialog, tmp_path / "quiz")
    user.until(lambda: "quiz-key.pdf" in user.notice)
    (sheet,), (key,) = pdf_pages(tmp_path / "quiz.pdf"), pdf_pages(tmp_path / "quiz-key.pdf")
    assert "Name:" in sheet and "{} × {}".format(*board.shape) in sheet and "Seed" not in sheet
    assert re.search(rf"Answer[^:]*: ?{re.escape(Solution.of(board).answer())} ", key)


def test_the_preview_follows_the_sheet_the_key_and_the_seed(user, dialog):
    seen = [dialog.preview.picture.image]
    for change in (
        lambda: user.qtbot.keyClick(dialog.preview.slider, Qt.Key.Key_End),
        lambda: press(user, dialog.key),
        lambda: retype(user, dialog.form.seed, "7"),
    ):
        change()
        user.idle()
        assert dialog.preview.picture.image not in seen
        seen.append(dialog.preview.picture.image)
    assert dialog.preview.summary.text() == "Sheet 30 of 30"


def test_too_few_grids_cannot_be_saved(user, dialog):
    user.qtbot.keyClick(dialog.form.problems, Qt.Key.Key_End)
    retype(user, dialog.form.rows, "2")
    assert "worth doing" in dialog.preview.message.text() and not dialog.write_button.isEnabled()


def test_an_existing_key_is_replaced_only_when_the_user_agrees(user, dialog, tmp_path):
    sheets, key = tmp_path / "quiz.pdf", tmp_path / "quiz-key.pdf"
    key.write_text("old")
    retype(user, dialog.form.count, "2")
    for answer in (QMessageBox.StandardButton.No, QMessageBox.StandardButton.Yes):
        assert key.read_text() == "old" and not sheets.exists()
        save_as(user, dialog, tmp_path / "quiz")
        user.until(lambda: isinstance(user.dialog, QMessageBox))
        assert "quiz-key.pdf" in user.dialog.text()
        press(user, user.dialog.button(answer))
        user.idle()
    assert len(pdf_pages(sheets)) == len(pdf_pages(key)) == 2 and "quiz-key.pdf" in user.notice


def test_cancel_stops_the_writing_and_keeps_the_dialog(user, dialog, tmp_path):
    retype(user, dialog.form.count, "500")
    save_as(user, dialog, tmp_path / "quiz.pdf")
    user.until(lambda: dialog.busy)
    press(user, dialog.cancel_button)
    assert dialog.status.text() == "Cancelled." and dialog.write_button.isEnabled()
    press(user, dialog.cancel_button)
    assert user.dialog is None and not list(tmp_path.glob("quiz*"))
