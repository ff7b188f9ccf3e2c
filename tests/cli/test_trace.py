import io
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from visualizer.cli import main
from visualizer.export.catalogue import FORMATS
from visualizer.formats.document import encode
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program

STAIRS = """\
def ways(n):
    dp = [1] * (n + 1)
    for i in range(2, n + 1):
        dp[i] = dp[i - 1] + dp[i - 2]
    return dp[n]
"""


@pytest.fixture
def trace(qapp, tmp_path, monkeypatch, capsys):
    """Returns the status, standard output and standard error."""
    monkeypatch.chdir(tmp_path)

    def traced(flags="", source=STAIRS, text="n = 3", files="a.py in"):
        Path("a.py").write_bytes(source if isinstance(source, bytes) else source.encode())
        Path("in").write_text(text)
        try:
            status = main(["trace", *files.split(), *flags.split()])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return traced


def test_the_answer_alone_goes_to_standard_output(trace):
    assert trace() == (0, "3\n", "")
    assert trace(source=STAIRS.replace("    return", "    print(35)\n    return")) == (0, "3\n", "35\n")
    script = "import sys\n" + STAIRS + "print(ways(int(input())))\nprint('debug', file=sys.stderr)"
    assert trace(source=script, text="4") == (0, "5\n", "debug\n")


def test_input_from_a_pipe_or_none(trace, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"5")))
    assert trace(source=STAIRS + "print(ways(2))", files="a.py") == (0, "2\n", "")
    assert trace(files="a.py -") == (0, "8\n", "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_a_file_as_an_editor_saves_it(trace, encoding):
    source = "# 階段の上り方を数える\r\nprint('答えは三通りです')\r\n".encode(encoding)
    assert trace(source=source, text="")[:2] == (0, "答えは三通りです\n")


def test_json(trace):
    status, printed, _ = trace("--json")
    result = json.loads(printed)
    writes = [
        (one["cell"], one["value"], one["line"], one["reads"], one["tests"]) for one in result.pop("writes")
    ]
    assert (status, writes) == (0, [([2], 2, 4, [[1], [0]], []), ([3], 3, 4, [[2], [1]], [])])
    assert result == {
        "answer": "3",
        "expected": None,
        "tables": ["dp"],
        "table": "dp",
        "unrolled": False,
        "traceback": None,
        "calls": None,
        "warnings": [],
        "error": None,
        "complete": True,
    }


def test_calls_are_counted(trace):
    source = "@cache\ndef f(n):\n    return n if n < 2 else f(n - 1) + f(n - 2)"
    assert json.loads(trace("--json", source, "5")[1])["calls"] == {"made": 9, "distinct": 6, "memo_hits": 3}


def test_a_failed_run_is_still_written(trace):
    status, printed, notes = trace("--json -o out.json", STAIRS.replace("dp[n]", "dp[n + 1]"))
    result = json.loads(printed)
    assert (status, result["answer"], len(result["writes"])) == (1, None, 2)
    assert (result["error"]["kind"], result["error"]["line"]) == ("exception", 5)
    assert "Line 5: IndexError" in notes
    assert json.loads(Path("out.json").read_text()) == result


def test_the_time_limit(trace):
    status, printed, _ = trace("--json --time-limit 0.5", "while True: pass", "")
    assert (status, json.loads(printed)["error"]["kind"]) == (1, "time")


def test_function_and_show(trace):
    source = STAIRS + STAIRS.replace("ways", "more").replace("dp", "t").replace("t[n]", "-t[n]")
    status, _, notes = trace(source=source)
    assert (status, "ways, more. Name one with --function" in notes) == (2, True)
    result = json.loads(trace("--function more --show t --json", source)[1])
    assert (result["answer"], result["table"]) == ("-3", "t")


def test_a_document_brings_its_input_and_title(trace):
    Path("a.dpviz").write_bytes(encode(SavedDocument(Program(STAIRS, "n = 5"), title="My stairs")))
    assert trace("-o out.md", files="a.dpviz") == (0, "8\n", "")
    assert "My stairs" in Path("out.md").read_text("utf-8")
    assert trace(files="a.dpviz in") == (0, "3\n", "")


@pytest.mark.parametrize("extension", FORMATS)
def test_every_format(trace, extension):
    brief = " --speed 10 --scale 0.5" * FORMATS[extension].video
    assert trace(f"-o out{extension}{brief}") == (0, "3\n", "")
    assert Path(f"out{extension}").stat().st_size > 0


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--step 0", "--step goes with -o"),
        ("--lang ja", "--lang goes with -o"),
        ("-o out.csv --scale 2", "--scale does not apply"),
        ("-o out.png --compare greedy", "unrecognized"),
        ("-o out.xyz", "picks no format"),
        ("--time-limit nan", "expected a number"),
        ("--function walk", "Choose from: ways"),
    ],
)
def test_bad_usage_is_refused_before_the_program_runs(trace, tmp_path, flags, said):
    status, printed, notes = trace(flags, f"open({str(tmp_path / 'ran')!r}, 'w')\n{STAIRS}")
    assert (status, printed, said in notes, Path("ran").exists()) == (2, "", True, False)


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"source": "x = 1\nif x\n"}, "Line 2: SyntaxError"),
        ({"source": ""}, "empty"),
        ({"source": "#" * 600_000}, "512 KiB"),
        ({"text": "n = 1, k = 2"}, "too many"),
        ({"files": "b.py"}, "b.py"),
        ({"flags": "--show memo"}, "Choose from: dp"),
    ],
)
def test_bad_input(trace, wrong, said):
    status, printed, notes = trace(**wrong)
    assert (status, printed, said in notes) == (2, "", True)


def test_an_export_spares_the_input(trace):
    Path("in.csv").write_text("3")
    assert trace("-o in.csv", files="a.py in.csv")[0] == 2
    assert Path("in.csv").read_text() == "3"


def test_no_qt_is_loaded(tmp_path):
    (path := tmp_path / "a.py").write_text(STAIRS + "print(ways(3))")
    code = (
        f"import sys, visualizer.cli as c; c.main(['trace', {str(path)!r}]); print('PySide6' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.stdout.split() == [b"3", b"False"]


def test_view_tree_writes_a_recursions_calls_and_needs_one(trace):
    fib = "@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\n"
    for view in ("table", "tree"):
        assert trace(f"-o {view}.svg --view {view}", fib, "6")[0] == 0
    assert ["Calls made: 11" in Path(f"{view}.svg").read_text("utf-8") for view in ("table", "tree")] == [
        False,
        True,
    ]
    status, _, error = trace("-o loop.svg --view tree")
    assert status == 2 and "needs a recursion" in error and not Path("loop.svg").exists()
    assert trace("--view tree", fib)[0] == trace("-o a.json --view tree", fib)[0] == 2


def test_export_takes_view_tree_only_with_the_recursive_order(trace):
    Path("grid").write_text("[[1, 2], [3, 4]]")
    command = ["export", "min-path-sum", "grid", "-o", "a.svg", "--view", "tree"]
    assert main(command) == 2 and not Path("a.svg").exists()
    assert main([*command, "--order", "recursive"]) == 0
    assert "Calls made: 7" in Path("a.svg").read_text("utf-8")


def test_a_document_exports_its_own_table_unless_a_flag_names_another(trace):
    source = "def f(n):\n    a, b = [0] * n, [0] * n\n    for i in range(1, n):\n"
    source += "        b[i] = 7\n        a[i] = a[i - 1] + b[i]\n    return a[-1]\n"
    Path("a.dpviz").write_bytes(encode(SavedDocument(Program(source, "n = 3"), table="b")))
    for flags, cells in (("", "0,7,7"), ("--show a", "0,7,14")):
        assert trace(f"-o out.csv {flags}", files="a.dpviz")[0] == 0
        assert cells in Path("out.csv").read_text()


@pytest.mark.skipif(not shutil.which("javac"), reason="no javac on the PATH")
def test_a_files_suffix_gives_its_language_and_the_statuses_are_pythons(trace):
    Path("a.java").write_text('int share(int n) { System.out.print("seen");\n return 6 / n; }')
    status, out, err = trace(files="a.java in")
    assert (status, out, err.split()[0]) == (0, "2\n", "seen")
    status, out, _ = trace("--json", text="n = 0", files="a.java in")
    error = json.loads(out)["error"]
    assert (status, error["kind"], error["line"]) == (1, "exception", 2)
    status, out, err = trace(text="n = [1]", files="a.java in")
    assert (status, out) == (2, "") and "int n" in err


EXAMPLES = "Example 1:\nInput: n = 3\nOutput: 3\n\nExample 2:\nInput: n = 4\nOutput: 6\n"


@pytest.mark.parametrize("text", [EXAMPLES, f"Count the ways.\n{EXAMPLES}Constraints:\n1 <= n <= 9\n"])
def test_one_of_several_cases(trace, text):
    note = "dp-visualizer: This is case 1 of 2. Choose another with --case.\n"
    assert trace(text=text) == (0, "3\n", note)
    status, printed, said = trace("--case 2 --json", text=text)
    assert (status, said) == (0, "dp-visualizer: The answer differs from the expected one, 6.\n")
    assert [json.loads(printed)[key] for key in ("answer", "expected", "warnings")] == ["5", "6", []]
    status, _, said = trace("--case 3", text=text)
    assert status == 2 and "no case 3" in said


def test_a_test_case_box_shows_leftover_state(trace):
    source = "seen = []\ndef count(n):\n    seen.append(n)\n    return len(seen)"
    result = json.loads(trace("--case 2 --json", source, "3\n4")[1])
    assert (result["answer"], [one["kind"] for one in result["warnings"]]) == ("1", ["leftover-state"])


def test_a_whole_program_takes_a_pages_samples(trace):
    page = "Sample Input 1\n3\n\nSample Output 1\n3\n\nSample Input 2\n4\n\nSample Output 2\n5\n"
    assert trace("--case 2", STAIRS + "print(ways(int(input())))", page) == (0, "5\n", "")
