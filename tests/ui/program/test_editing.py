import random

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from tests.ui.program.driving import STAIRS
from visualizer.render.theme import LIGHT


def colours_on(editor, line):
    block = editor.document().findBlockByNumber(line - 1)
    text = block.text().replace("😀", "..")  # Qt counts it as two.
    return {
        text[span.start : span.start + span.length]: span.format.foreground().color().name()
        for span in block.layout().formats()
    }


def test_enter_keeps_the_indentation_and_follows_the_blocks(coder):
    coder.write("")
    coder.type("def f(n):\nif n:  # why\nreturn 1\nx = 2, 3.5 > n\n")
    assert coder.source == "def f(n):\n    if n:  # why\n        return 1\n    x = 2, 3.5 > n\n    "
    coder.press("Backspace")
    assert coder.source.endswith("> n\n")


@pytest.mark.parametrize("unit", ["    ", "  ", "\t"])
def test_tab_moves_lines_by_the_codes_own_level(coder, unit):
    source = f"if a:\n{unit}b\n\nc\n"
    coder.write(source)
    coder.press("Ctrl+A", "Tab")
    assert coder.source == f"{unit}if a:\n{unit * 2}b\n\n{unit}c\n"
    coder.press("Shift+Tab")
    assert coder.source == source
    coder.press("Ctrl+Home", "Down", "End", "Shift+Tab")
    assert coder.source == "if a:\nb\n\nc\n"


def test_escape_leads_out_of_the_editor(coder):
    coder.press("Esc")
    assert coder.page.pane.input.hasFocus()
    coder.press("Tab")
    assert coder.page.pane.cases.expected.hasFocus()
    coder.press("Tab")
    assert coder.page.controls.run_button.hasFocus()


def test_one_history_holds_the_code_and_the_input_and_the_unsaved_mark_follows_it(coder):
    first = coder.document.case
    coder.type("# one")
    coder.press("Esc")
    coder.type("two")
    assert coder.window.isWindowModified()
    coder.press("Esc", "Ctrl+Z")
    assert (coder.source, coder.page.pane.input.toPlainText()) == ("# one" + first.source, first.input)
    coder.editor.setFocus()
    coder.press("Ctrl+Z")
    assert coder.source == first.source and not coder.window.isWindowModified()
    coder.press("Ctrl+Shift+Z")
    coder.menu("Edit", "Redo")
    assert coder.page.pane.input.toPlainText() == "two" + first.input


def test_undo_stops_at_what_was_saved_in_the_middle_of_a_word(coder, tmp_path):
    coder.write("")
    coder.type("ab")
    coder.press("Ctrl+S")
    coder.name_file(tmp_path / "a")
    coder.type("cd")
    assert coder.document.unsaved
    coder.press("Ctrl+Z")
    assert (coder.source, coder.document.unsaved) == ("ab", False)


def test_any_edits_are_undone_and_redone_exactly(coder):
    dice, first = random.Random(14), coder.source
    keys = ["A", "Space", "Return", "Tab", "Shift+Tab", "Backspace", "Del", "Down", "Shift+Right", "End"]
    for _ in range(150):
        coder.press(dice.choice(keys)) if dice.random() < 0.9 else coder.paste("😀\xa0é\r\n")
        assert coder.document.unsaved or coder.source == first
    last = coder.source
    while coder.document.history.can_undo:
        coder.press("Ctrl+Z")
        assert "\r" not in coder.source
    assert (coder.source, coder.document.unsaved) == (first, False)
    while coder.document.history.can_redo:
        coder.press("Ctrl+Y")
    assert coder.source == last


def test_the_edit_menu_acts_on_the_box_with_the_focus(coder):
    first = coder.document.case
    coder.press("Esc")
    coder.menu("Edit", "Select All")
    coder.menu("Edit", "Cut")
    assert (coder.document.case.input, coder.source) == ("", first.source)
    coder.editor.setFocus()
    coder.menu("Edit", "Paste")
    assert coder.source == first.input + first.source
    coder.press("Esc", "Esc")
    assert not coder.window.menus.commands["cut"].isEnabled()


def test_a_paste_on_the_table_replaces_the_code_or_the_input(coder):
    coder.press("Ctrl+Return")
    coder.paste(STAIRS)
    coder.paste("n = 3")
    assert (coder.source, coder.document.case.input) == (STAIRS, "n = 3")


def test_an_input_method_commits_only_its_result(coder):
    coder.write("# ")
    QApplication.sendEvent(coder.editor, QInputMethodEvent("kai", []))
    coder.idle()
    assert coder.source == "# " and coder.editor.firstVisibleBlock().layout().preeditAreaText() == "kai"
    done = QInputMethodEvent()
    done.setCommitString("階段")
    QApplication.sendEvent(coder.editor, done)
    assert coder.source == "# 階段"
    coder.press("Ctrl+Z")
    assert coder.source == "# "


def test_find_goes_round_and_says_when_there_is_nothing(coder):
    coder.write(STAIRS)
    coder.press("Ctrl+F")
    coder.type("ways[i")
    places = []
    for key in ("Return", "F3", "Return", "Shift+F3"):
        coder.press(key)
        places.append(coder.editor.textCursor().positionInBlock())
    assert places == [24, 38, 14, 38]
    coder.paste("?")
    assert "Not found" in coder.texts()
    coder.press("Esc")
    assert coder.editor.hasFocus() and coder.source == STAIRS


def test_only_the_lines_in_sight_are_coloured_and_a_long_string_stays_one(coder):
    coder.write('"""\n' + "for ever\n" * 20_000 + '"""\nx = "😀" if x else 1')
    coder.until(lambda: colours_on(coder.editor, 20_003).get("if") == LIGHT.accent)
    assert colours_on(coder.editor, 20_001) == {"for ever": LIGHT.chosen}
    assert colours_on(coder.editor, 10_000) == {}


def test_a_program_past_the_limit_is_refused(coder):
    first = coder.source
    coder.paste("x = 1\n" * 90_000)
    assert "512 KiB" in coder.notice and coder.source == first


def test_a_huge_input_is_abridged_but_used_whole(coder):
    numbers = str(list(range(100_000)))
    coder.run("def total(xs):\n    return sum(xs)\n", numbers)
    box = coder.page.pane.input
    assert coder.answer == "4999950000" and len(box.toPlainText()) < 3000
    box.setFocus()
    coder.press("Del")
    coder.type("[1]")
    assert coder.document.case.input == "[1]"
    coder.press("Ctrl+Z", "Ctrl+Z")
    assert coder.document.case.input == numbers
