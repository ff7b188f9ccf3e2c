import json
import os
import signal
import subprocess
import sys

import pytest
from PIL import Image

from tests.export.exporting import CAVE, count_of, pixels_of, random_cave, svg_texts
from visualizer.cli import main
from visualizer.export.catalogue import FORMATS
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.render.theme import DARK
from visualizer.solver.catalogue import PROBLEMS

INPUTS = {"dungeon": str(CAVE), "max-score": '["E12","1X1","21S"]', "sugoroku": "4 2 3 3 2"}
EXPORT = [sys.executable, "-m", "visualizer", "export"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's fonts, signals or terminals")


@pytest.fixture
def run(qapp, tmp_path, monkeypatch, capsys):
    """Runs `PROBLEM FLAGS...` on a file with that problem's sample, and returns the status and the notes."""
    monkeypatch.chdir(tmp_path)

    def ran(line, command="export"):
        problem, *flags = line.split()
        (tmp_path / "input").write_text(INPUTS[problem])
        try:
            status = main([command, problem, "input", *flags])
        except SystemExit as stop:
            status = stop.code
        ran.printed, notes = capsys.readouterr()
        return status, notes

    return ran


def process(*arguments, text=INPUTS["dungeon"], command=EXPORT, **options):
    return subprocess.run(
        [*command, *map(str, arguments)], input=text, capture_output=True, text=True, **options
    )


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("problem", INPUTS)
def test_every_format_is_written_quietly(run, tmp_path, problem, extension):
    brief = " --speed 10 --scale 0.5" * FORMATS[extension].video
    assert run(f"{problem} -o out{extension.upper()}{brief}") == (0, "")
    assert (tmp_path / f"out{extension.upper()}").stat().st_size > 0


@pytest.mark.parametrize(
    "line",
    [
        "dungeon --order recursive",
        "dungeon --method greedy",
        "max-score --path 2",
        "sugoroku --method backward",
    ],
)
def test_json_is_what_solve_prints(run, tmp_path, line):
    run(f"{line} -o a.json")
    run(f"{line} --json --table", "solve")
    assert json.loads((tmp_path / "a.json").read_text()) == json.loads(run.printed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("dungeon -o a.bmp", "picks no format"),
        ("dungeon -o a", "picks no format"),
        ("dungeon -o a.png --step 10", "0 to 9"),
        ("dungeon -o a.csv --step 10", "0 to 9"),
        ("dungeon -o a.gif --steps 2:10", "0 to 9"),
        ("dungeon -o a.gif --steps 3:2", "A at most B"),
        ("dungeon -o a.png --steps 1:2", "--steps does not apply to .png"),
        ("dungeon -o a.gif --step 0", "--step does not apply to .gif"),
        ("dungeon -o a.svg --scale 2", "--scale does not apply"),
        ("dungeon -o a.png --scale nan", "from 0.25 to 8"),
        ("dungeon -o a.gif --speed 0", "from 0.1 to 50"),
        ("dungeon -o a.pdf --speed 2", "--speed does not apply"),
        ("dungeon -o a.md --theme dark", "--theme does not apply"),
        ("dungeon -o a.csv --title x", "--title does not apply"),
        ("dungeon -o a.json --hide-answer", "--hide-answer does not apply"),
        ("dungeon -o a.json --compare forward", "--compare does not apply"),
        ("dungeon -o a.png --plot rounds", "--plot does not apply to dungeon"),
        ("dungeon -o a.png --compare backward", "with itself"),
        ("dungeon -o a.png --compare sideways", "no method"),
        ("dungeon -o a.png --path 2", "from 1 to 1"),
        ("dungeon -o a.png --path 1 --hide-answer", "hides the paths"),
        ("dungeon -o a.png --method greedy --order rows", "no order"),
        ("sugoroku -o a.png --plot pie", "no plot"),
        ("sugoroku -o a.png --step 1", "--plot table"),
        ("sugoroku -o a.png --compare backward", "--compare does not apply to sugoroku"),
        ("sugoroku -o a.png --order rows", "--order does not apply"),
    ],
)
def test_a_usage_error_writes_nothing(run, tmp_path, line, cause):
    status, notes = run(line)
    assert (status, [one.name for one in tmp_path.iterdir()]) == (2, ["input"])
    assert cause in notes


def test_flags_reach_the_picture(run, tmp_path):
    run("dungeon -o a.svg --order columns --compare max-sum --step 2 --title Cave")
    texts = svg_texts(tmp_path / "a.svg")
    assert {"Cave", "Step 2 of 9", "Backward: Cell (1, 2)"} <= set(texts)
    assert any("beside" in text and "Column by column" in text for text in texts)
    run("sugoroku -o a.png --plot loser --theme dark --scale 1")
    pixels = pixels_of(tmp_path / "a.png")
    assert pixels.shape[1] == 800 and count_of(pixels, DARK.card) > 100_000


def test_a_race_is_animated_by_its_table(run, tmp_path):
    run("sugoroku -o a.gif --speed 4")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames > 1 and gif.info["duration"] == 250


def test_the_rounds_are_the_race_only_where_there_are_steps(run, tmp_path):
    run("sugoroku -o race.svg --plot rounds --step 1")
    run("sugoroku -o chart.svg --plot rounds")
    race, chart = (" ".join(svg_texts(tmp_path / name)) for name in ("race.svg", "chart.svg"))
    assert "GOAL" in race and "Round 1: the first player rolls" in race
    assert "GOAL" not in chart and "Who wins, and in which round" in chart


@pytest.mark.parametrize("plot", ["loser", "starts", "table"])
def test_another_view_is_exported_with_the_track(run, tmp_path, plot):
    run(f"sugoroku -o a.svg --plot {plot}")
    assert "GOAL" in svg_texts(tmp_path / "a.svg")


def test_a_document_gives_its_title(qapp, tmp_path):
    document = tmp_path / "cave.dpviz"
    document.write_bytes(encode(SavedDocument(PROBLEMS["dungeon"].case_of(CAVE), "Week 3")))
    assert main(["export", "dungeon", str(document), "-o", str(tmp_path / "a.svg")]) == 0
    assert "Week 3" in svg_texts(tmp_path / "a.svg")


RECURSION = {"order": "recursive", "view": "tree"}


@pytest.mark.parametrize(
    ("shown", "given", "same_as"),
    [
        ({"method": "forward", "order": "columns"}, ".svg --step 4", "--method forward --order columns"),
        ({"method": "greedy", "order": "columns"}, ".svg", "--method greedy"),
        ({"compare": "greedy"}, ".svg", "--compare greedy"),
        ({"compare": "greedy"}, ".csv --compare forward", ""),
        ({"compare": "greedy"}, ".svg --method greedy", ""),
        ({"compare": "greedy"}, ".svg --order recursive --view tree", ""),
        ({"method": "greedy", "compare": "forward"}, ".json", ""),
        ({"path": "1"}, ".svg --hide-answer", ""),
        (RECURSION, ".svg", "--order recursive --view tree"),
        (RECURSION, ".svg --order rows", ""),
        (RECURSION | {"memo": False}, ".svg --view table", "--order recursive"),
        (RECURSION | {"memo": False}, ".svg --layout table", "--order recursive"),
        (RECURSION | {"memo": False}, ".csv", "--order recursive"),
        ({"view": "loser"}, ".png", "--plot loser"),
        ({"view": "loser"}, ".csv --plot starts", ""),
        ({"view": "loser"}, ".html", ""),
    ],
)
def test_a_document_exports_what_it_has_on_show_unless_a_flag_differs(run, tmp_path, shown, given, same_as):
    name, plain = ("sugoroku", [4, 2, 3, 3, 2]) if shown.get("view") == "loser" else ("dungeon", CAVE)
    (tmp_path / "a.dpviz").write_bytes(encode(SavedDocument(PROBLEMS[name].case_of(plain), **shown)))
    assert main(["export", name, "a.dpviz", *f"-o saved{given}".split()]) == 0
    assert run(f"{name} -o flagged{given} {same_as}")[0] == 0
    [saved], [flagged] = tmp_path.glob("saved.*"), tmp_path.glob("flagged.*")
    assert saved.read_bytes() == flagged.read_bytes()


def test_a_document_with_the_memo_off_exports_that_tree(run, tmp_path):
    saved = SavedDocument(PROBLEMS["dungeon"].case_of(CAVE), **RECURSION, memo=False)
    (tmp_path / "a.dpviz").write_bytes(encode(saved))
    assert main(["export", "dungeon", "a.dpviz", "-o", "a.svg"]) == 0
    assert "memo off" in " ".join(svg_texts(tmp_path / "a.svg"))


def test_the_input_is_never_overwritten(tmp_path):
    grid = tmp_path / "grid.csv"
    grid.write_text("1,2\n3,4\n")
    assert main(["export", "dungeon", str(grid), "-o", str(grid)]) == 2
    assert grid.read_text() == "1,2\n3,4\n"


def test_a_missing_folder_is_named(run):
    status, notes = run("dungeon -o nowhere/a.csv")
    assert status == 1 and "nowhere" in notes


def test_it_needs_no_display(tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = process("dungeon", "-o", tmp_path / "a.svg", env=bare | {"QT_QPA_PLATFORM": "xcb"})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert "+30" in svg_texts(tmp_path / "a.svg")


@pytest.mark.parametrize("extension", [".md", ".csv", ".json"])
def test_text_formats_load_no_toolkit(tmp_path, extension):
    command = [sys.executable, "-X", "importtime", *EXPORT[1:]]
    done = process("sugoroku", "-o", tmp_path / f"a{extension}", text=INPUTS["sugoroku"], command=command)
    assert done.returncode == 0 and "numpy" in done.stderr
    assert "PySide6" not in done.stderr and "matplotlib" not in done.stderr


@linux_only
def test_a_missing_font_is_named_instead_of_drawn_as_boxes(tmp_path):
    import matplotlib

    fonts = tmp_path / "fonts.conf"
    folder = f"{matplotlib.get_data_path()}/fonts/ttf"
    fonts.write_text(f"<fontconfig><dir>{folder}</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    picture = tmp_path / "a.png"
    done = process("dungeon", "-o", picture, "--lang", "ja", env=os.environ | {"FONTCONFIG_FILE": str(fonts)})
    assert done.returncode == 1 and "Noto Sans CJK JP" in done.stderr
    assert not picture.exists()


@linux_only
@pytest.mark.parametrize("extension", [".png", ".pdf", ".gif"])
def test_a_full_disk_keeps_the_old_file(tmp_path, extension):
    old = tmp_path / f"a{extension}"
    old.write_text("old")
    done = process("dungeon", "-o", old, command=["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *EXPORT])
    assert done.returncode == 1 and "Could not write" in done.stderr
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(old, "old")]


@linux_only
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_terminal_gets_a_bar_and_an_interruption_leaves_nothing(tmp_path, ending):
    import termios

    grid = tmp_path / "input"
    grid.write_text(str(random_cave(24, 24).tolist()))
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = [*EXPORT, "dungeon", grid, "--order", "recursive", "-o", tmp_path / "a.gif"]
    command = ["env", "--default-signal=INT", *command]  # A shell's background jobs ignore it.
    with subprocess.Popen(command, stderr=terminal) as child, os.fdopen(screen, "rb", buffering=0) as seen:
        os.close(terminal)
        shown = b""
        while b"%" not in shown:
            shown += seen.read(1000)
        child.send_signal(ending)
        assert child.wait(60) == 130
    assert list(tmp_path.iterdir()) == [grid]
