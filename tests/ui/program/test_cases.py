"""Cases, and the loop of editing and running again."""

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QLabel

from tests.ui.program.driving import STAIRS, Coder, writing_to
from visualizer.scene.program.rerun import CHANGED

PAGE = """\
Hops

A frog hops one or two stones at a time. Count its ways to stone n.

Example 1:
Input: n = 1
Output: 1

Example 2:
Input: n = 4
Output: 5

Example 3:
Input: n = 5
Output: 8

Constraints:
1 <= n <= 40
"""
EXAMPLES = [("n = 1", "1"), ("n = 4", "5"), ("n = 5", "8")]
DOUBLING = STAIRS.replace("ways[i - 2]", "ways[i - 1]")


def marks(coder):
    strip = coder.page.pane.cases.strip
    names = [strip.accessibleTabName(index).partition(f"{index + 1}")[2] for index in range(strip.count())]
    assert [bool(name) for name in names] == [not strip.tabIcon(at).isNull() for at in range(strip.count())]
    return [name.strip() for name in names]


@pytest.mark.parametrize("place", ["code", "input", "table"])
def test_a_page_pasted_anywhere_is_one_edit_that_loses_nothing_and_runs_nothing(coder, tmp_path, place):
    source = writing_to(tmp_path / "ran")
    coder.write(source, "n = 9")
    before = coder.document.case
    if place == "table":
        coder.page.view.take_focus()
    else:
        getattr(coder.page.pane, place).setFocus()
    coder.paste(PAGE)
    assert (coder.source, coder.cases) == (source, [*EXAMPLES, ("n = 9", None)])
    assert coder.page.pane.rules.editor.text == "1 <= n <= 40"
    assert not (tmp_path / "ran").exists()
    coder.press("Ctrl+Z")
    assert coder.document.case == before and coder.page.pane.rules.editor.text == ""


def test_the_clipboards_html_is_preferred(coder):
    data = QMimeData()
    data.setText(PAGE.replace("40", "25"))
    data.setHtml(
        "".join(
            f"<p>{line}</p>" for line in PAGE.replace("<= n <= 40", "&lt;= n &lt;= 2<sup>5</sup>").split("\n")
        )
    )
    coder.replace(coder.editor, STAIRS)
    QApplication.clipboard().setMimeData(data)
    coder.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert (coder.cases, coder.page.pane.rules.editor.text) == (EXAMPLES, "1 <= n <= 2^5")


def test_a_page_with_no_examples_changes_nothing(coder):
    before = coder.document.case
    coder.paste("Hops\n\nConstraints:\n1 <= n <= 40\n")
    assert "no examples" in coder.notice and coder.document.case == before


def test_a_test_case_box_is_split(coder):
    coder.replace(coder.editor, STAIRS)
    coder.replace(coder.page.pane.input, "3\n4\n5")
    assert coder.cases == [("3", None), ("4", None), ("5", None)]


def test_run_marks_every_case_and_plays_the_first_wrong_one(coder):
    coder.replace(coder.editor, DOUBLING)
    coder.paste(PAGE)
    coder.click("Run")
    assert marks(coder) == ["Right", "Wrong: got 8", "Wrong: got 16"]
    assert (coder.page.pane.input.text, coder.answer) == ("n = 4", "8")
    coder.choose_case(1)
    assert coder.page.view.caveat.text() == "This is the run of case 2."
    coder.click("Watch Case 1")
    assert (coder.answer, marks(coder)[1]) == ("1", "Wrong: got 8")
    coder.replace(coder.editor, STAIRS)
    assert marks(coder) == [""] * 3
    coder.click("Run")
    assert marks(coder) == ["Right"] * 3


def test_cases_are_added_edited_and_removed_and_choosing_one_is_no_edit(coder, tmp_path):
    coder.write(STAIRS, "n = 2")
    coder.click("Add a case")
    coder.type("n = 3\t3")
    assert coder.cases == [("n = 2", None), ("n = 3", "3")]
    coder.press("Ctrl+S")
    coder.name_file(tmp_path / "mine")
    coder.choose_case(1)
    assert (coder.page.pane.cases.expected.text, coder.document.unsaved) == ("", False)
    coder.click("Remove this case")
    assert coder.cases == [("n = 3", "3")]
    coder.press("Ctrl+Z")
    assert coder.cases == [("n = 2", None), ("n = 3", "3")] and not coder.document.unsaved


def test_a_new_run_keeps_the_place_and_marks_what_differs(coder):
    coder.run(DOUBLING, "n = 5")
    coder.press(".", ".", ".")
    step, cell = coder.page.player.step, coder.scene.focus
    assert CHANGED not in coder.scene.legend
    coder.replace(coder.editor, STAIRS)
    coder.click("Run")
    assert (coder.page.player.step, coder.scene.focus) == (step, cell)
    assert CHANGED in coder.scene.legend


@pytest.mark.parametrize(
    ("source", "commented"),
    [
        ("def f():\n    a = 1\n\n    return a", "# def f():\n#     a = 1\n\n#     return a"),
        ("  int f(int n) {\n    return n;\n  }", "  // int f(int n) {\n  //   return n;\n  // }"),
    ],
)
def test_lines_are_commented_in_their_language_and_back(coder, source, commented):
    coder.replace(coder.editor, source)
    coder.press("Ctrl+A", "Ctrl+/")
    assert coder.source == commented
    coder.press("Ctrl+/")
    assert coder.source == source
    coder.press("Ctrl+Z")
    assert coder.source == commented


def test_one_line_is_commented_and_typing_goes_on_where_it_was(coder):
    coder.replace(coder.editor, "def f():\n    return 1")
    coder.press("Left", "Ctrl+/")
    coder.type("2")
    assert coder.source == "def f():\n    # return 21"


def test_the_editor_has_its_own_zoom_which_is_remembered(coder, open_window):
    coder.click("Run")
    usual, cell = coder.editor.font().pixelSize(), coder.page.scene_view.camera.size
    coder.editor.setFocus()
    coder.press("Ctrl+=", "Ctrl+=")
    assert (coder.editor.font().pixelSize(), coder.page.scene_view.camera.size) == (usual + 2, cell)
    assert coder.window.close()
    later = Coder(coder.qtbot, open_window().window)
    assert later.editor.font().pixelSize() == usual + 2
    later.editor.setFocus()
    later.press("Ctrl+0")
    assert later.editor.font().pixelSize() == usual


def test_a_long_result_ends_in_an_ellipsis(coder):
    coder.run("def shout(n):\n    return 'ha' * n\n", "n = 90")
    result = coder.page.pane.cases.result
    shown = QLabel.text(result)
    assert shown.startswith("Got") and shown.endswith("…") and "ha" * 90 in result.toolTip()
    assert result.fontMetrics().horizontalAdvance(shown) <= result.width()


def test_a_syntax_error_goes_when_its_edit_is_undone(coder):
    coder.run(STAIRS, "n = 5")
    coder.replace(coder.editor, STAIRS.replace("(n):", "(n)"))
    coder.click("Run")
    assert coder.findings
    coder.press("Ctrl+Z")
    assert (coder.source, coder.findings) == (STAIRS, [])


def test_another_document_opens_on_its_cases(coder):
    coder.lower_tab("Reference")
    coder.press("Ctrl+Shift+G")
    coder.type("322\n")
    assert "coinChange" in coder.source and coder.page.pane.input.isVisible()
