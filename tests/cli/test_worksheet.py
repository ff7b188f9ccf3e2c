import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from tests.export.exporting import pdf_pages
from visualizer.cli import main
from visualizer.export.worksheet import ClassSet
from visualizer.export.worksheet_page import key_page, sheet_page
from visualizer.export.worksheet_pdf import save
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.render.fonts import missing_font
from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS
from visualizer.solver.grid.solution import Solution


@pytest.fixture
def run(qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def ran(line, *more):
        try:
            status = main(["worksheet", "-o", "set.pdf", *line.split(), *more])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return ran


@pytest.mark.parametrize("name", [problem.name for problem in GRID_PROBLEMS])
def test_each_sheet_has_its_own_grid_and_a_key_of_the_same_number(run, name):
    status, printed, _ = run(f"{name} --count 3 --size 3x5 --seed 41 --json")
    listed, sheets, keys = json.loads(printed), pdf_pages("set.pdf"), pdf_pages("set-key.pdf")
    assert status == 0 and len({str(one["input"]) for one in listed}) == 3
    for number, (one, sheet, key) in enumerate(zip(listed, sheets, keys, strict=True), 1):
        board = PROBLEMS[name].case_of(one["input"])
        assert board.shape == (3, 5) and Solution.of(board).answer() == one["answer"]
        assert f"Sheet {number} · Seed 41" in sheet and f"Key to Sheet {number} · Seed 41" in key
        assert "Name:" in sheet and re.search(r"Answer[^:]*:$", sheet)
        assert re.search(rf"Answer[^:]*: ?{re.escape(one['answer'])} ", key)


@pytest.mark.parametrize(
    ("name", "grid", "ending"),
    [
        ("dungeon", [[-2, -3, 3], [-5, -10, 1], [10, 30, -5]], "7 A best path: (0, 0) → (0, 1) → (0, 2)"),
        ("min-path-sum", [[4, 5]], "9 A best path"),
        ("unique-paths", [[0, 1], [1, 0]], "0 No path leads"),
        ("max-score", ["E11", "XXX", "11S"], "[0,0] No path leads"),
    ],
)
def test_a_given_grid_has_one_sheet_and_its_key(run, tmp_path, name, grid, ending):
    (tmp_path / "grid.txt").write_text(json.dumps(grid))
    status, printed, _ = run(f"{name} --grid grid.txt --json")
    (sheet,), (key,) = pdf_pages("set.pdf"), pdf_pages("set-key.pdf")
    assert status == 0 and [one["input"] for one in json.loads(printed)] == [grid]
    assert "Name:" in sheet and "Seed" not in sheet and ending not in sheet and ending in key


@pytest.mark.parametrize(("method", "used"), [("forward", "forward"), (None, "backward")])
def test_a_document_brings_its_title_and_method(run, tmp_path, method, used):
    board = PROBLEMS["max-score"].case_of(["E2X", "21S"])
    (tmp_path / "week.dpviz").write_bytes(encode(SavedDocument(board, "Week 3", method=method)))
    run("max-score --grid week.dpviz")
    run(f"max-score --grid week.dpviz --method {used} -o asked.pdf", "--title", "Week 3")
    assert pdf_pages("set-key.pdf") == pdf_pages("asked-key.pdf")


@pytest.mark.parametrize(
    ("name", "width", "flags", "cause"),
    [
        ("grid.txt", 13, "", "room for 12 × 12"),
        ("grid.txt", 3, "--count 2", "--count is for random grids"),
        ("set-key.pdf", 3, "", "would destroy"),
    ],
)
def test_a_grid_that_makes_no_sheet_is_refused(run, tmp_path, name, width, flags, cause):
    (tmp_path / name).write_text(str([[1] * width] * 2))
    status, _, notes = run(f"min-path-sum --grid {name} {flags}")
    assert status == 2 and cause in notes and [one.name for one in tmp_path.iterdir()] == [name]


def test_one_seed_gives_one_set(run):
    first, again, other = (run(f"dungeon --count 2 --json --seed {seed}")[1] for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize(
    ("method", "scores", "counts"),
    [
        ("backward", [["0", "2", ""], ["2", "3", "3"]], [["×1", "×1", ""], ["×1", "×2", "×2"]]),
        ("forward", [["3", "3", ""], ["3", "1", "0"]], [["×2", "×1", ""], ["×1", "×1", "×1"]]),
    ],
)
def test_the_key_fills_the_table_that_the_sheet_leaves_empty(method, scores, counts):
    problem = PROBLEMS["max-score"]
    asked = ClassSet(problem), Solution.of(problem.case_of(["E2X", "21S"]), method), 1
    assert key_page(*asked).table.texts == [scores, counts]
    assert sheet_page(*asked).table.texts == [[[""] * 3] * 2] * 2
    assert key_page(*asked).table.path and not sheet_page(*asked).grid.path


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
@pytest.mark.parametrize("language", ["en", "zh", "ja"])
@pytest.mark.parametrize(("paper", "points"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_fullest_page_stays_within_the_margins(run, paper, points, language):
    if missing_font(language):
        pytest.skip("no font for this language")
    assert run(f"max-score --size 12x12 --paper {paper} --lang {language}", "--title", "W" * 200)[0] == 0
    for name in ("set.pdf", "set-key.pdf"):
        (page,) = PdfReader(name).pages
        assert (page.mediabox.width, page.mediabox.height) == points
        subprocess.run(["pdftoppm", "-r", "72", "-png", "-singlefile", name, "page"], check=True)
        with Image.open("page.png") as picture:
            left, top, right, bottom = ImageOps.invert(picture.convert("L")).getbbox()
        assert min(left, top, points[0] - right, points[1] - bottom) > 30


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("unique-paths --size 2x2 --count 2", "Only 1 grid"),
        ("dungeon --size 13x4", "12 × 12"),
        ("dungeon --size 4", "rows and columns"),
        ("dungeon --count 501", "1 to 500"),
        ("dungeon --count 0", "1 to 500"),
        ("dungeon --method greedy", "wrong on purpose"),
        ("dungeon -o set.png", ".pdf"),
        ("sugoroku", "invalid choice"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, tmp_path, line, cause):
    status, printed, notes = run(line)
    assert (status, printed) == (2, "") and cause in notes and not list(tmp_path.iterdir())


@pytest.mark.parametrize(("blocked", "other"), [("set.pdf", "set-key.pdf"), ("set-key.pdf", "set.pdf")])
def test_if_one_file_cannot_be_written_the_other_is_kept(run, tmp_path, blocked, other):
    (tmp_path / blocked).mkdir()
    (tmp_path / other).write_text("old")
    status, _, notes = run("dungeon")
    assert status == 1 and blocked in notes and (tmp_path / other).read_text() == "old"


def test_stopping_during_the_key_leaves_no_file(qapp, tmp_path):
    def stop_late(fraction):
        if fraction > 0.6:
            raise KeyboardInterrupt

    wanted = ClassSet(PROBLEMS["dungeon"], 4)
    with pytest.raises(KeyboardInterrupt):
        save(wanted, wanted.solved(), tmp_path / "set.pdf", stop_late)
    assert not list(tmp_path.iterdir())


def test_it_needs_no_display(tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "QT_" not in name}
    command = [sys.executable, "-m", "visualizer", "worksheet", "dungeon", "-o", tmp_path / "set.pdf"]
    subprocess.run(command, env=bare, check=True)
    assert len(pdf_pages(tmp_path / "set-key.pdf")) == 1
