import json
import os
import re
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QMenu

from tests.catalogues import TRANSLATED
from tests.platforms import fits_to_the_pixel
from tests.ui.driving import plain
from visualizer.base.messages import LANGUAGES, say
from visualizer.render.fonts import missing_font
from visualizer.render.look import Look
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.theme.appearance import tr
from visualizer.ui.window.main_window import MainWindow

CAVE = [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]]
ROOM = 1280, 700


@pytest.fixture(params=TRANSLATED)
def language(request):
    return request.param


@pytest.fixture
def switch(user):
    def switched(language):
        if advice := missing_font(language):
            pytest.skip(say(advice))
        user.menu(plain(tr("&View")), plain(tr("&Language")), LANGUAGES[language])
        user.idle()

    yield switched
    user.window.preferences.language = "en"  # Qt's translator belongs to the whole application.


def menu_titles(window):
    return [plain(action.text()) for action in window.menuBar().actions()]


def menu_entries(menu):
    if isinstance(menu, QMenu):
        menu.aboutToShow.emit()  # Some are filled only when they open.
    for action in menu.actions():
        yield plain(action.text())
        if action.menu():
            yield from menu_entries(action.menu())


def test_switching_keeps_the_work_and_its_undo(user, switch, language):
    user.paste(str(CAVE))
    user.click_cell((0, 1))
    user.type("-30\n")
    switch(language)
    assert (user.grid[0], user.answer, user.window.isWindowModified()) == ([-2, -30, 3], "8", True)
    user.press("Ctrl+Z")
    assert (user.grid, user.answer) == (CAVE, "7")
    switch("en")
    user.menu("Edit", "Redo")
    assert user.answer == "8"


def test_the_menus_are_translated(user, switch, language):
    english = set(menu_entries(user.window.menuBar()))
    switch(language)
    assert menu_titles(user.window)[0] == {"zh": "文件(F)", "ja": "ファイル(F)"}[language]
    assert english & set(menu_entries(user.window.menuBar())) == {"", *LANGUAGES.values()}


def test_a_step_is_explained_in_the_language(user, switch, language):
    switch(language)
    user.paste(str(CAVE))
    user.type("<..")
    sentences = {
        "zh": "只能向右走，需要 6 点血。这里的血瓶加 30 点血",
        "ja": "進めるのは右だけで、そこの必要体力は 6 です。ここのポーションで体力が 30 増え",
    }
    assert sentences[language] in user.texts()


def test_an_error_and_its_place_are_translated(user, switch, language):
    switch(language)
    user.paste("[[1, 2],\n[3, 4.5]]")
    assert user.notice.startswith({"zh": "第 2 行", "ja": "2 行目"}[language])
    assert "4.5" in user.notice and not re.search("[a-z]", user.notice)


def test_the_buttons_of_qts_own_dialogs_follow(user, switch, language):
    def buttons_to_open_a_file():
        user.press("Ctrl+O")
        texts = [plain(button.text()) for button in user.dialog.findChildren(QAbstractButton)]
        user.press("Escape")
        return texts

    switch(language)
    assert {"zh": "取消", "ja": "キャンセル"}[language] in buttons_to_open_a_file()
    switch("en")
    assert "Cancel" in buttons_to_open_a_file()


def test_no_label_of_the_file_dialog_stays_in_english(user, switch, language):
    switch(language)
    user.press("Ctrl+O")
    labels = user.texts(user.dialog)
    assert labels and not re.search("[a-z]", labels)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_tab_fits_a_small_screen(user, switch, language):
    switch(language)
    sizes = {}
    for _ in user.window.workspace.documents:
        user.press("Ctrl+PgDown")
        sizes[user.document.case.problem.name] = user.window.minimumSizeHint().toTuple()
    assert sizes.keys() == user.window.workspace.documents.keys()
    assert {name: size for name, size in sizes.items() if size[0] > ROOM[0] or size[1] > ROOM[1]} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_change_of_view_makes_a_small_window_grow(user, switch, language):
    switch(language)
    user.tab(tr("Sugoroku"))
    user.window.resize(*ROOM)
    for view in (
        "table",
        "simulate",
        "table",
        "race",
        "rounds",
        "simulate",
        "race",
        "loser",
        "table",
        "starts",
    ):
        user.click(user.page.view_buttons[view].text())
        assert user.window.size().toTuple() == ROOM, view


def started_in(language, folder, **environment):
    (folder / "settings.ini").write_text(f"[General]\nlanguage={language}\n")
    command = [sys.executable, "-m", "tests.ui.test_languages", folder]
    return json.loads(
        subprocess.check_output(
            command, cwd=Path(__file__).parents[2], env=os.environ | environment, timeout=60
        )
    )


def test_a_window_that_starts_in_a_language_has_its_font(tmp_path, language):
    if advice := missing_font(language):
        pytest.skip(say(advice))
    assert started_in(language, tmp_path)[-1] == Look(language=language).families()[0]


@pytest.mark.skipif(sys.platform != "linux", reason="The fonts are hidden through fontconfig.")
@pytest.mark.parametrize(("language", "family"), [("zh", "Noto Sans CJK SC"), ("ja", "Noto Sans CJK JP")])
def test_without_a_font_the_window_stays_in_english_and_names_one(tmp_path, language, family):
    fonts, latin_only = tmp_path / "fonts.conf", Path(matplotlib.get_data_path(), "fonts", "ttf")
    fonts.write_text(f"<fontconfig><dir>{latin_only}</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    titles, entries, notice, _ = started_in(language, tmp_path, FONTCONFIG_FILE=str(fonts))
    assert titles[:3] == ["File", "Edit", "View"]
    assert {"Chinese", "Japanese"} <= set(entries)
    assert f"Install {family}" in notice and notice.isascii()


if __name__ == "__main__":  # Qt lists the fonts once, so the last tests need processes of their own.
    app = QApplication([])
    shown = MainWindow(Preferences(Path(sys.argv[1])))
    shown.show()
    app.processEvents()
    notice = shown.problem_tabs.notices.text
    print(
        json.dumps(
            [
                menu_titles(shown),
                [*menu_entries(shown.menuBar())],
                notice.text() if notice.isVisible() else "",
                shown.problem_tabs.tab_bar.fontInfo().family(),
            ]
        )
    )
    shown.shut_down()


def is_whole(part):
    return part.visibleRegion().boundingRect() == part.rect()


def last_line_in_sight(editor):
    bottom = editor.viewport().height()
    return max(
        block.blockNumber() + 1 for block, place in editor.lines_in_sight() if place.bottom() <= bottom
    )


@fits_to_the_pixel
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_small_screen_holds_the_opening_program_and_the_chart_of_a_wrong_method(user, switch, language):
    user.menu("Learn", "Why Not…?", "Forward (wrong)")
    switch(language)
    user.window.resize(1264, 672)  # what 1280 × 720 leaves
    assert is_whole(user.idle().page.presenter.step_pane.plot)
    user.press("Ctrl+Shift+Tab")
    assert last_line_in_sight(user.idle().page.pane.code) >= len(user.document.case.source.splitlines())


def test_the_line_of_the_step_stays_in_sight_in_another_language(user, switch, language):
    user.window.resize(1264, 672)
    user.press("Ctrl+Shift+G")
    user.type("common memo\n")
    user.press("Ctrl+Return", ">")
    user.press(*[","] * (user.page.player.steps - user.page.presenter.show.fill_steps))
    switch(language)
    assert last_line_in_sight(user.idle().page.pane.code) >= user.page.pane.code.step_line == 12


def test_a_gallery_tile_has_its_judge_on_a_line_of_its_own(user, switch):
    switch("ja")
    user.press("Ctrl+Shift+G")
    assert user.dialog.tiles.currentItem().text().splitlines() == ["階段の上り方", "LeetCode 70"]


def test_a_presented_answer_is_set_off_from_its_meaning(user, switch):
    switch("ja")
    user.press(">", "F5")
    assert "答え：6（初期体力の最小値）" in user.window.presentation.stage.working.accessibleName()
