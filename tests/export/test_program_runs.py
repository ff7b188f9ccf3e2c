import base64
import csv
import gzip
import json
import re

import pytest

from tests.export.exporting import (
    drawn_by,
    markdown_tables,
    markdown_tree,
    pdf_pages,
    pixels_of,
    svg_texts,
    unlikeness,
)
from tests.scene.program.runs import PROGRAMS, recorded
from visualizer.base.messages import InputError
from visualizer.export.catalogue import FORMATS
from visualizer.export.program.heading import input_line
from visualizer.export.request import Request
from visualizer.languages.running import record
from visualizer.scene.playing import Playing
from visualizer.solver.program.program import Program


def run(name, **playing):
    return Request(PROGRAMS[name], Playing("trace", **playing), recording=recorded(name))


def rows_of(path):
    return list(csv.reader(path.read_text("utf-8-sig").splitlines()))


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("name", ["memo", "overshoot", "texts", "scalars", "formula", "raises"])
def test_every_format_takes_every_kind_of_run(export, name, extension):
    brief = {"speed": 10, "scale": 0.25} if FORMATS[extension].video else {}
    written = export(run(name), f"run{extension}", **brief).read_bytes()
    assert written or (name, extension) == ("raises", ".csv")


def test_the_players_heat_map_keeps_a_colour_that_comes_and_goes(export):
    source = (
        "def f():\n    dp = [[0] * 30 for _ in range(30)]\n    dp[29][29] = 9\n    for i in range(2100):\n"
    )
    source += "        dp[5][5] = 9 if 1030 <= i < 1040 else 0\n    return dp[5][5]\n"
    program = Program(source)
    request = Request(program, Playing("trace", unrolled=False), recording=record(program))
    packed = max(re.findall(r"H4sI[\w+/=]+", export(request, "a.html").read_text("utf-8")), key=len)
    frames = [json.loads(line) for line in gzip.decompress(base64.b64decode(packed)).splitlines()]
    assert len(frames) == 2000
    assert sum(bool(frame["heat"]) for frame in frames[100:-1]) == 2


def test_an_export_never_runs_the_program(export, tmp_path):
    program = Program(f"open({str(tmp_path / 'ran')!r}, 'w')\nprint(1)")
    with pytest.raises(InputError, match="Run the program first"):
        export(Request(program, Playing("trace")), "run.png")
    assert not (tmp_path / "ran").exists()


def test_another_program_draws_the_svg_like_the_png(export):
    png = pixels_of(export(run("grid"), "a.png", scale=1, step=6))
    assert unlikeness(png, drawn_by("rsvg-convert", export(run("grid"), "a.svg", step=6))) < 0.005


def test_a_pdf_has_a_page_for_each_step_and_ends_on_the_error(export):
    pages = pdf_pages(export(run("overshoot"), "a.pdf", every_step=True))
    assert len(pages) == 5 and "IndexError" in pages[-1] and "IndexError" not in pages[-2]


def test_markdown_holds_the_program_its_input_and_every_slice(export):
    path = export(run("slices"), "a.md")
    code = [element.text for element in markdown_tree(path).iter("code")]
    assert code == [PROGRAMS["slices"].source, "n = 3, moves = 3\n"]
    tables = markdown_tables(path)
    assert [sum(int(cell) for row in table for cell in row[1:]) for table in tables] == [1, 2, 4, 8]


def test_the_programs_text_stays_text(export):
    path = export(run("texts"), "a.md", every_step=True)
    path.write_bytes(path.read_bytes().replace(b"\x02", b""))  # The listing is exact, and XML forbids this.
    assert not [element for element in markdown_tree(path).iter() if element.tag in ("b", "i", "script")]
    assert any("<b>x</b>|" in cell for cell in markdown_tables(path)[0][0])
    assert any("<b>x</b>|" in text for text in svg_texts(export(run("texts"), "a.svg")))
    assert "</script><i>" not in export(run("texts"), "a.html").read_text("utf-8")


def test_a_heat_maps_labels_stay_text(export):
    program = Program(
        "words = ['</script>'] + [str(i) for i in range(39)]\n"
        "dp = [[0] * 40 for _ in range(40)]\n"
        "for i in range(40):\n"
        "    for j in range(1, 40):\n"
        "        dp[i][j] = dp[i][j - 1] + (words[i] == words[j])\n"
        "print(dp[39][39])\n"
    )
    request = Request(program, Playing("trace"), recording=record(program))
    page = export(request, "a.html").read_text("utf-8")
    data = json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])
    assert "</script>" in str(data["grids"])


def test_csv_has_no_formulas_and_keeps_its_numbers(export):
    assert rows_of(export(run("texts"), "a.csv"))[0][:4] == ["'=1+1", "-5", "<b>x</b>|", "'@a"]


def test_csv_has_the_programs_own_shape_and_keys(export):
    assert [len(row) for row in rows_of(export(run("coins"), "a.csv"))] == [44]
    keys, values = rows_of(export(run("memo"), "a.csv"))
    assert dict(zip(keys, values, strict=True))["catsanddog"] == "2"
    assert rows_of(export(run("formula"), "a.csv")) == [["55"]]


def test_hiding_leaves_the_answer_out_of_text_files(export):
    assert rows_of(export(run("grid", hide_answer=True), "a.csv"))[-1] == ["6", "-1", "-1", ""]
    assert "55" not in export(run("formula", hide_answer=True), "a.md").read_text("utf-8")
    assert rows_of(export(run("formula", hide_answer=True), "a.csv")) == []


def test_json_is_the_result_of_trace(export):
    result = json.loads(export(run("common"), "a.json").read_text("utf-8"))
    assert (result["answer"], result["table"], len(result["writes"])) == ("3", "dp", 35)


def test_a_picture_names_the_entry_and_the_input_and_a_worksheet_adds_the_code(export):
    plain, sheet = (
        " ".join(" ".join(svg_texts(export(run("rolling", hide_answer=hide), "a.svg", step=0))).split())
        for hide in (False, True)
    )
    assert all("pack · Input: weights = [3,4,2]" in words for words in (plain, sheet))
    assert (
        "+ 1) · · for w, v in zip(weights, values): · · · · for c in range(room, w - 1, -1):" in sheet
        and "for c in" not in plain
    )


def test_a_markdown_worksheet_has_the_code_once(export):
    assert export(run("coins", hide_answer=True), "a.md").read_text("utf-8").count("def fewest") == 1


@pytest.mark.parametrize(
    "pasted",
    [
        "Input: a = [1, 2], k = 3\nOutput: 3",
        "[1,2]\n3",
        "a =\n[1,\n 2]\nk =\n3",
        "Example 1:\nInput: a = [1,2], k = 3",
    ],
)
def test_an_input_is_captioned_in_one_way_however_it_was_pasted(pasted):
    assert input_line(Program("def f(a, k): return k", pasted), 60) == "a = [1,2], k = 3"
    assert input_line(Program("print(input())", "2 3\n\n4 5\n"), 60) == "2 3; 4 5"
