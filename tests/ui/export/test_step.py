"""A document's step can lie past the end of its run. The window then shows the finished table."""

import pytest
from PySide6.QtWidgets import QApplication

from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument


def copied_picture(user):
    QApplication.clipboard().clear()
    user.menu("Edit", "Copy Picture")
    assert user.notice == "The picture is on the clipboard."
    return QApplication.clipboard().image()


def test_a_picture_is_copied_after_the_grid_has_shrunk_past_its_step(user):
    user.type("." * 14)
    user.paste("[[1, -2], [3, -4]]")
    shrunk = copied_picture(user)
    user.type("<>")
    assert shrunk == copied_picture(user)


@pytest.mark.parametrize("step", [1000, 2**31, 10**30])
def test_export_opens_on_a_document_whose_step_is_far_too_high(user, step):
    user.paste(encode(SavedDocument(user.document.case, step=step)).decode())
    user.menu("File", "Export…")
    assert (user.dialog.form.options.step, user.page.player.finished) == (None, True)
    assert user.dialog.write_button.isEnabled()
