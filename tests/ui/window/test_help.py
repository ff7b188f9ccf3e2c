from PySide6.QtCore import QPoint, QUrl
from PySide6.QtWidgets import QTreeWidgetItemIterator

from visualizer import __version__


def test_f1_shows_every_page_of_the_manual(user):
    user.press("F1")
    manual = user.dialog
    manual.contents.setFocus()
    for page in range(manual.contents.count()):
        heading = manual.text.toPlainText().splitlines()[0]
        assert manual.contents.item(page).text().startswith(heading)
        user.press("Down")


def line_at_the_top(manual):
    return manual.text.cursorForPosition(QPoint(30, 8)).block().text()


def test_a_link_leads_to_its_heading_and_f1_comes_back_to_it(user):
    user.press("F1")
    user.dialog.text.anchorClicked.emit(QUrl("your-code.md#c-and-java"))
    assert line_at_the_top(user.dialog) == "C++ and Java"
    user.press("Esc")
    assert user.dialog is None
    user.press("F1")
    assert line_at_the_top(user.dialog) == "C++ and Java"


def test_the_pictures_shrink_with_the_manual(user):
    user.press("F1")
    manual, heights = user.dialog, []
    for width in (1200, 900):
        manual.resize(width, 500)
        user.idle()
        assert manual.text.horizontalScrollBar().maximum() == 0
        heights.append(manual.text.document().size().height())
    assert heights[1] < heights[0]


def test_the_shortcuts_are_listed_from_the_menus(user):
    user.menu("Help", "Keyboard Shortcuts")
    items = [found.value() for found in QTreeWidgetItemIterator(user.dialog.tree)]
    keys = {item.text(0): item.text(1) for item in items}
    assert (keys["Step Forward"], keys["Play or Pause"], keys["Manual"]) == (".", "Space", "F1")


def test_about_names_the_version(user):
    user.menu("Help", "About DP Visualizer")
    assert __version__ in user.dialog.text()
