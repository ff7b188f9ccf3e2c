"""The manual's two walks. Each checks its page against the window, and yields the names of its pictures."""

import re

from visualizer.base.resources import resource


def _to_copy(page):
    return re.findall(r"^```\w+\n(.*?)^```", resource("docs", page).read_text(encoding="utf-8"), re.M | re.S)


def dungeon(user):
    (grid,) = _to_copy("first-dungeon.md")
    user.paste(grid)
    user.type("<.")
    assert user.cells() == [["", "", ""], ["", "", ""], ["", "", "6"]]
    yield "dungeon-goal"
    user.type("." * 8)
    assert "Going right needs 5 and going down needs 6" in user.texts()
    assert (user.answer, user.cells()[2][1]) == ("7", "1")
    yield "dungeon-choice"
    user.type(">")
    assert "→ → ↓ ↓" in user.texts()
    yield "dungeon-path"
    user.click_cell((0, 1))
    user.type("-9\n")
    assert user.answer == "8"
    assert "changes 2 table cells" in user.texts() and "↓ ↓ → →" in user.texts()
    yield "dungeon-edit"


def bug(coder):
    wrong, mended_line = _to_copy("first-bug.md")
    coder.tab("Your Code")
    coder.replace(coder.editor, wrong)
    assert "checked as LeetCode 322" in coder.plan
    coder.click("Check")
    for words in ("Expected 1, got 2", "coins = [2,1], amount = 2", "held 1 earlier"):
        assert words in coder.verdict
    assert coder.editor.step_line == 7
    yield "bug-verdict"
    coder.click("Step back (,)")
    assert coder.cells(0) == [["0", "1", "1"]]
    yield "bug-earlier"
    coder.check(wrong.replace(wrong.splitlines()[6].strip(), mended_line.strip()))
    assert "Passed" in coder.verdict
    coder.click("Run")
    assert coder.answer == "1"


WALKS = (dungeon, bug)
