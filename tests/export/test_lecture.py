import json
import subprocess

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.export.browser import PHONE
from tests.export.exporting import CAVE, RACE, pdf_pages, program
from visualizer.cli import main
from visualizer.export.lecture import request_of, save_lecture
from visualizer.formats.document import encode
from visualizer.formats.lecture import read_lecture
from visualizer.formats.reading import SavedDocument
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.program.program import Program

SMALL = PROBLEMS["min-path-sum"].case_of([[1, 2]])
GAME = PROBLEMS["sugoroku"].case_of(RACE)


@pytest.fixture
def put(tmp_path):
    (tmp_path / "week").mkdir()

    def saved(name, *document, **shown):
        (tmp_path / "week" / f"{name}.dpviz").write_bytes(encode(SavedDocument(*document, **shown)))

    return saved


@pytest.fixture
def publish(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main(["lecture", "week", "-o", *line.split()]), capsys.readouterr().err)


def test_each_document_opens_on_its_problem_and_is_as_it_was_saved(put, publish):
    put("10 Why not greedy", PROBLEMS["dungeon"].case_of(CAVE), compare="greedy", stops=(4, 999))
    put("2", SMALL, "Warm-up", method="backward")
    put("11", GAME, "Starts", view="starts")
    assert publish("out.pdf") == (0, "")
    assert main(["export", "min-path-sum", "week/2.dpviz", "-o", "2.pdf", "--steps=all", "--page=16:9"]) == 0
    *whole, opening, stop, ending, problem, _ = pdf_pages("out.pdf")
    assert whole == pdf_pages("2.pdf") and "The problem" in whole[0]
    assert opening.startswith("Why not greedy") and "The problem" in opening and "Greedy (wrong)" in opening
    assert "Step 4 of 9" in stop and "Answer 7" in ending
    assert problem.startswith("Starts") and "Two players race" in problem
    reader = PdfReader("out.pdf")
    assert reader.metadata.title == "week" and reader.pages[-1].images
    assert {(page.mediabox.width, page.mediabox.height) for page in reader.pages} == {(960, 540)}


def test_cropped_pages_each_have_the_size_of_their_own_document(put, publish):
    put("1", SMALL, stops=(1,))
    put("2", GAME, step=2, stops=(1,))  # With no view named, it was left in its table.
    publish("out.pdf --page fit")
    sizes = [tuple(page.mediabox) for page in PdfReader("out.pdf").pages]
    assert sizes == [sizes[0]] * 3 + [sizes[3]] * 3 and sizes[0] != sizes[3]


def test_a_program_runs_only_when_asked(put, publish, tmp_path):
    mark = tmp_path / "ran"
    source = f"open({str(mark)!r}, 'w').close()\n"
    source += "dp = [1] * 3\nfor i in (1, 2):\n    dp[i] = dp[i - 1] * 3\nprint(dp[2])"
    put("1 Powers", Program(source))
    status, notes = publish("out.pdf")
    assert status == 2 and "1 Powers.dpviz" in notes and "--run" in notes
    assert not mark.exists() and not (tmp_path / "out.pdf").exists()
    assert publish("out.pdf --run") == (0, "")
    assert mark.exists() and "Answer 9" in pdf_pages("out.pdf")[-1]


def test_what_cannot_be_read_or_solved_is_named_and_skipped(put, publish, tmp_path):
    put("1", SMALL, path="9")
    (tmp_path / "week" / "2.dpviz").write_text("{")
    (tmp_path / "out.pdf").write_text("old")
    assert publish("out.pdf")[0] == 2 and (tmp_path / "out.pdf").read_text() == "old"
    put("3", SMALL, stops=(1,))
    status, notes = publish("out.pdf")
    assert status == 0 and len(pdf_pages("out.pdf")) == 3
    assert "“1.dpviz” was skipped" in notes and "“2.dpviz” was skipped" in notes


@pytest.mark.parametrize(
    ("line", "cause"),
    [("out.gif", ".pdf .mp4 .html"), ("out.pdf --speed 2", "--speed"), ("out.mp4 --page fit", "one shape")],
)
def test_a_refusal_names_its_cause(put, publish, tmp_path, line, cause):
    put("1", SMALL)
    status, notes = publish(line)
    assert status == 2 and cause in notes and not list(tmp_path.glob("out*"))


def test_progress_only_rises_and_cancelling_keeps_the_old_file(qapp, put, tmp_path):
    put("1", SMALL)
    put("2", SMALL)
    seen, path = [], tmp_path / "out.pdf"
    path.write_text("old")

    def stop_late(fraction):
        seen.append(fraction)
        if fraction > 0.75:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save_lecture(
            [*map(request_of, read_lecture([tmp_path / "week"]).documents)], path, progress=stop_late
        )
    assert seen == sorted(seen) and path.read_text() == "old"


def test_the_video_holds_every_document_and_rests_at_a_stop(put, publish):
    def seconds():
        assert publish("out.mp4 --speed 10 --scale 0.25 --page a4") == (0, "")
        asked = ["-v", "error", "-show_entries", "format=duration", "-of", "json", "out.mp4"]
        probed = subprocess.run([program("ffprobe"), *asked], capture_output=True, check=True)
        return float(json.loads(probed.stdout)["format"]["duration"])

    put("1", SMALL)
    alone = seconds()
    assert alone > 8  # At any speed, there is time to read the problem and the answer.
    put("2", SMALL, stops=(1,))
    put("3", GAME, view="loser")
    assert seconds() == pytest.approx(2 * alone + 3.9 + 8, abs=0.1)


def test_the_page_leads_from_one_document_to_the_next(put, publish, browse, tmp_path):
    put("1", SMALL, "<b>First")
    put("2", GAME, "Chart", view="loser")
    put("3", SMALL, "Third")
    publish("out.html")
    page = browse(tmp_path / "out.html", **PHONE)
    expect(page.locator("html.ready h1")).to_have_text("<b>First")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#place")).to_have_text("2 / 3")
    expect(page.locator("main")).to_contain_text("Two players race")
    page.locator("#lecture summary").tap()
    page.get_by_role("link", name="Third").tap()
    expect(page.locator("html.ready h1")).to_have_text("Third")
    page.reload()
    expect(page.locator("html.ready h1")).to_have_text("Third")
    assert "document=3" in page.url and page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_address_holds_the_document_and_the_step(put, publish, browse, tmp_path):
    put("1", SMALL, "First")
    put("2", PROBLEMS["dungeon"].case_of(CAVE), "Second")
    publish("out.html")
    page = browse(tmp_path / "out.html", **PHONE)
    page.evaluate("location.hash = 'document=2&step=1'")
    expect(page.locator("html.ready #counter")).to_have_text("Step 1 of 9")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#counter")).to_have_text("Step 0 of 9")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("html.ready h1")).to_have_text("First")
    expect(page.locator("#answer")).to_contain_text("3")
