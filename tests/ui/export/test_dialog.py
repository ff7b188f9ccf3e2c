import json
from pathlib import Path

import av
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget
from shiboken6 import isValid

from tests.export.exporting import RACE, at_step, pdf_pages, pixels_of, random_cave, subject, svg_texts
from visualizer.base.messages import say
from visualizer.export.catalogue import FORMATS
from visualizer.render.theme import DARK
from visualizer.ui.export.dialog import ExportDialog
from visualizer.ui.parts.preferences import Preferences

PATIENCE = 30_000


class User:
    def __init__(self, qtbot, parent, what, step):
        self.qtbot, self.news = qtbot, []
        self.dialog = ExportDialog(parent, at_step(what, step))
        self.form, self.preview = self.dialog.form, self.dialog.preview
        self.dialog.written.connect(self.news.append)
        self.dialog.open()
        self.wait()

    def wait(self):
        self.qtbot.waitUntil(lambda: not (isValid(self.dialog) and self.dialog.busy), timeout=PATIENCE)

    def pick(self, chooser, text):
        assert chooser.isVisible()
        distance = chooser.findText(text, Qt.MatchFlag.MatchStartsWith) - chooser.currentIndex()
        for _ in range(abs(distance)):
            self.qtbot.keyClick(chooser, Qt.Key.Key_Down if distance > 0 else Qt.Key.Key_Up)
        assert chooser.currentText().startswith(text)
        self.wait()

    def type(self, field, text):
        assert field.isVisible()
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.wait()

    def click(self, control):
        self.qtbot.mouseClick(control, Qt.MouseButton.LeftButton, pos=control.rect().center() / 8)

    def begin_export(self, path):
        self.click(self.dialog.write_button)
        chooser = next(one for one in self.dialog.findChildren(QFileDialog) if one.isVisible())
        name = chooser.findChild(QLineEdit, "fileNameEdit")
        name.setText(str(path))
        self.qtbot.keyClick(name, Qt.Key.Key_Return)

    def export(self, path):
        self.begin_export(path)
        self.wait()
        return path


@pytest.fixture
def opened(qtbot, tmp_path_factory):
    parent, users = QWidget(), []
    parent.preferences = Preferences(tmp_path_factory.mktemp("settings"))
    qtbot.addWidget(parent)
    parent.show()

    def open_dialog(what=None, step=None):
        users.append(User(qtbot, parent, what or subject(), step))
        return users[-1]

    yield open_dialog
    for user in users:
        if isValid(user.dialog):
            user.dialog.close()


def test_it_exports_the_step_on_show_then_says_so_and_goes(opened, qtbot, tmp_path):
    user = opened(step=5)
    user.pick(user.form.formats, "SVG")
    user.type(user.form.title, "<b>Week 3")
    user.export(tmp_path / "cave")
    assert {"Step 5 of 9", "<b>Week 3"} <= set(svg_texts(tmp_path / "cave.svg"))
    assert [say(news) for news in user.news] == ["Exported “cave.svg”."]
    qtbot.waitUntil(lambda: not isValid(user.dialog))


def test_an_empty_table_is_not_offered_first(opened):
    assert opened(subject(), 0).form.when.currentText() == "The finished table"


def test_the_preview_follows_the_choices_and_gives_the_size(opened, tmp_path):
    user = opened()
    user.pick(user.form.themes, "Dark")
    assert user.preview.picture.image.pixelColor(2, 2).name() == DARK.card
    user.pick(user.form.scales, "3×")
    promised = user.preview.summary.text()
    height, width, _ = pixels_of(user.export(tmp_path / "a.png")).shape
    assert promised == f"{width} × {height} pixels."


def test_only_the_choices_that_apply_are_shown_and_all_fit_a_small_screen(opened, qtbot):
    user = opened(subject("sugoroku", RACE, view="table"))
    form = user.form
    controls = {"plot": form.plots, "scale": form.scales, "speed": form.speeds, "theme": form.themes}
    controls |= {"title": form.title, "hide-answer": form.hide_answer}
    for one in FORMATS.values():
        user.pick(form.formats, say(one.title))
        if "steps" in one.takes:
            user.pick(form.when, "A range")
        assert {flag for flag, control in controls.items() if control.isVisible()} == one.takes & set(
            controls
        )
        assert user.dialog.write_button.isEnabled()
        assert user.dialog.width() <= 1200 and user.dialog.height() <= 640


def test_a_chart_has_no_steps(opened, tmp_path):
    user = opened(subject("sugoroku", RACE))
    user.pick(user.form.formats, "CSV")
    assert not user.form.when.isVisible()
    assert user.preview.text.toPlainText().startswith("Round,First wins")
    user.pick(user.form.plots, "The state table")
    assert user.form.when.isVisible()
    assert user.preview.text.toPlainText().startswith("First player to move")


def test_an_animation_starts_with_the_table_and_a_picture_goes_back_to_the_chart(opened):
    user = opened(subject("sugoroku", RACE, view="loser"))
    user.pick(user.form.formats, "GIF")
    assert user.form.request.playing.view == "table"
    user.pick(user.form.formats, "PDF")
    assert user.form.request.playing.view == "loser"


def test_an_animation_of_the_rounds_is_the_race(opened):
    user = opened(subject("sugoroku", RACE, view="rounds"))
    user.pick(user.form.formats, "MP4")
    assert user.form.request.playing.view == "race"


def test_a_range_of_slides_can_be_looked_through(opened, qtbot, tmp_path):
    user = opened()
    user.pick(user.form.formats, "PDF")
    user.pick(user.form.when, "A range")
    assert user.preview.summary.text() == "21 pages."
    user.type(user.form.first, "7")
    last = user.preview.picture.image
    qtbot.keyClick(user.preview.slider, Qt.Key.Key_Left)
    user.wait()
    assert user.preview.picture.image != last
    pages = pdf_pages(user.export(tmp_path / "a.pdf"))
    assert len(pages) == 14 and "Step 7 of 9" in pages[0] and "Path, 1 of 11" in pages[3]


def test_speed(opened, tmp_path):
    user = opened()
    user.pick(user.form.formats, "GIF")
    user.pick(user.form.speeds, "5 frames")
    with Image.open(user.export(tmp_path / "a.gif")) as gif:
        assert (gif.n_frames, gif.info["duration"]) == (21, 200)


def test_a_format_that_would_give_the_answer_away_is_refused_in_place(opened, tmp_path):
    user = opened(subject(hide_answer=True))
    user.pick(user.form.formats, "JSON")
    assert user.preview.message.isVisible() and "cannot be hidden" in user.preview.message.text()
    assert not user.dialog.write_button.isEnabled()
    user.click(user.form.hide_answer)
    user.wait()
    assert json.loads(user.export(tmp_path / "a.json").read_text())["answer"] == "7"


def test_a_file_is_never_replaced_unasked(opened, tmp_path):
    old = tmp_path / "week 1.2.png"
    old.write_text("old")
    user = opened()
    user.export(tmp_path / "week 1.2")
    assert "exists" in user.dialog.status.text() and old.read_text() == "old"


def test_a_failure_is_explained_and_the_dialog_goes_on(opened, tmp_path):
    user = opened()
    user.export(tmp_path / "missing" / "a.png")
    assert "Nothing was written" in user.dialog.status.text() and not user.news
    assert user.export(tmp_path / "a.png").exists()


def test_a_video_starts_as_a_slide_and_says_how_long_and_how_large_it_is(opened, tmp_path):
    user = opened()
    user.pick(user.form.formats, "MP4")
    user.pick(user.form.when, "A range")
    user.type(user.form.last, "1")
    user.pick(user.form.speeds, "2 frames")
    assert user.preview.summary.text() == "It lasts 0:05. 1280 × 720 pixels."
    user.pick(user.form.formats, "PNG")
    assert user.form.options.page == "fit"
    user.pick(user.form.pages, "4:3")
    user.pick(user.form.formats, "MP4")
    with av.open(user.export(tmp_path / "a.mp4")) as video:
        stream = video.streams.video[0]
        codec = stream.codec_context
        assert (codec.width, codec.height, stream.frames) == (960, 720, 150)


@pytest.mark.parametrize(("kind", "close"), [("GIF", False), ("GIF", True), ("MP4", False)])
def test_a_long_export_shows_progress_and_can_be_stopped(opened, qtbot, tmp_path, kind, close):
    user = opened(subject(rows=random_cave(200, 200)))
    user.pick(user.form.formats, kind)
    assert "sampled evenly" in user.preview.summary.text()
    user.begin_export(tmp_path / f"a.{kind.lower()}")
    qtbot.waitUntil(lambda: user.dialog.bar.isVisible() and user.dialog.bar.value() > 10, timeout=PATIENCE)
    if close:
        assert user.dialog.close()
        assert not list(tmp_path.iterdir())
    else:
        user.click(user.dialog.cancel_button)
        qtbot.waitUntil(lambda: not list(tmp_path.iterdir()))
        assert user.dialog.isVisible() and user.dialog.write_button.isEnabled()
    assert not user.news


def offered_file(user):
    user.click(user.dialog.write_button)
    chooser = next(one for one in user.dialog.findChildren(QFileDialog) if one.isVisible())
    (offered,) = chooser.selectedFiles()
    chooser.reject()
    return Path(offered)


def test_it_remembers_the_format_the_folder_and_the_name(opened, tmp_path):
    first = opened()
    window = first.dialog.parent()
    first.pick(first.form.formats, "SVG")
    first.export(tmp_path / "week 3.2")
    assert offered_file(opened()) == tmp_path / "week 3.2.svg"
    assert offered_file(opened(subject("sugoroku", RACE))) == tmp_path / "sugoroku.svg"
    window.preferences.store.sync()
    window.preferences = Preferences(window.preferences.folder)
    assert offered_file(opened()) == tmp_path / "dungeon.svg"


def test_the_usual_name_still_follows_the_step(opened, tmp_path):
    opened(step=5).export(tmp_path / "dungeon-5.png")
    assert offered_file(opened(step=6)) == tmp_path / "dungeon-6.png"


def test_a_format_or_a_folder_that_is_gone_is_forgotten(opened, tmp_path):
    preferences = opened().dialog.parent().preferences
    preferences.export_format, preferences.export_folder = ".bmp", str(tmp_path / "gone")
    offered = offered_file(opened())
    assert (offered.name, offered.parent.is_dir()) == ("dungeon.png", True)


def test_the_page_and_the_layout_reach_the_file(opened, tmp_path):
    user = opened()
    user.pick(user.form.pages, "4:3")
    assert pixels_of(user.export(tmp_path / "a.png")).shape == (1440, 1920, 3)
    user = opened()
    user.pick(user.form.formats, "SVG")
    user.pick(user.form.layouts, "The table alone")
    assert "Grid" not in svg_texts(user.export(tmp_path / "a.svg"))


def test_a_web_page_offers_its_embed_code(opened, qapp):
    user = opened(subject(title='A "cave"'))
    assert not user.dialog.embed_button.isVisible()
    user.pick(user.form.formats, say(FORMATS[".html"].title))
    user.click(user.dialog.embed_button)
    assert qapp.clipboard().text().startswith('<iframe src="A-cave.html" title="A &quot;cave&quot;"')
