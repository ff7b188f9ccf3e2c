import base64
import gzip
import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.export.exporting import (
    CAVE,
    COINS,
    RACE,
    SVG,
    markdown_tree,
    pdf_pages,
    random_cave,
    subject,
    svg_texts,
)
from visualizer.base.messages import InputError
from visualizer.export.catalogue import FORMATS
from visualizer.export.job import Job
from visualizer.export.request import Options
from visualizer.export.saving import save
from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.orders import ORDERS

INPUTS = {
    "dungeon": CAVE,
    "max-score": COINS,
    "min-path-sum": [[1, 3], [4, 2]],
    "unique-paths": [[0, 1], [1, 0]],
    "sugoroku": RACE,
}
RUNS = [
    (name, method, order)
    for name, problem in PROBLEMS.items()
    for method in problem.methods
    for order in ([None] if name == "sugoroku" or method == "greedy" else ORDERS)
]


def text_of(path):
    """All the text that a reader could find in a file."""
    if path.suffix == ".svg":
        return " ".join(svg_texts(path))
    if path.suffix == ".pdf":
        return " ".join(pdf_pages(path))
    text = path.read_text("utf-8")
    if path.suffix != ".html":
        return text
    run = json.loads(re.search(r'type="application/json">(.*?)</script>', text)[1])
    frames = map(json.loads, gzip.decompress(base64.b64decode(run["frames"])).splitlines())
    markup = " ".join(piece for frame in frames for piece in frame["fresh"])
    return re.sub(r"<[^>]*>", " ", re.search(r"(?s)<main>.*</main>", text)[0] + markup)


@pytest.mark.parametrize(("name", "method", "order"), RUNS)
def test_every_method_and_order_has_a_page_for_each_step(export, name, method, order):
    run = subject(name, INPUTS[name], method, order, view="table" if name == "sugoroku" else None)
    counters = [heading.text for heading in markdown_tree(export(run, "a.md", every_step=True)).iter("h3")]
    pages = PdfReader(export(run, "a.pdf", every_step=True)).pages
    assert len(pages) == len(counters) == len(set(counters)) > 1
    assert re.fullmatch(r"(Step|Path,) (\d+) of \2", counters[-1])
    assert counters[-1] in " ".join(pages[-1].extract_text().split())


@pytest.mark.parametrize("title", ["=1+1", "<script>", "a|b $x$", "*a* _b_ [c](d) &amp; `e` \\ #"])
@pytest.mark.parametrize(("name", "plot"), [("dungeon", None), ("sugoroku", "rounds")])
def test_a_title_stays_text(export, title, name, plot):
    titled = subject(name, INPUTS[name], title=title, view=plot)
    drawing = export(titled, "a.svg")
    assert title in svg_texts(drawing)
    assert ElementTree.parse(drawing).find(f"{SVG}title").text == title
    assert title in pdf_pages(export(titled, "a.pdf"))[0]
    heading = markdown_tree(export(titled, "a.md")).find("h1")
    assert (heading.text, len(heading)) == (title, 0)
    with Image.open(export(titled, "a.png", scale=0.25)) as image:
        assert image.text["Title"] == title


def test_a_title_is_one_line_of_bounded_length(export):
    drawing = export(subject(title="a\x00b\n# c\ud800" + "x" * 5000), "a.svg")
    title = ElementTree.parse(drawing).find(f"{SVG}title").text
    assert title.startswith("a b # c x") and title.endswith("x…") and len(title) == 200


@pytest.mark.parametrize("extension", [".svg", ".pdf", ".html", ".md", ".csv"])
@pytest.mark.parametrize(
    ("problem", "rows", "fields", "secret"),
    [
        ("dungeon", [[-4000, -300], [-900, -20]], {}, "4321"),
        ("dungeon", [[-4000, -300], [-900, -20]], {"order": "recursive"}, "4321"),
        ("min-path-sum", [[4000, 301], [900, 20]], {"compared": "backward"}, "4321"),
        ("sugoroku", [7, 1, 2, 3, 2], {"view": "table", "method": "backward"}, None),
    ],
)
def test_a_hidden_answer_is_nowhere(export, extension, problem, rows, fields, secret):
    if secret is None:
        chance = json.loads(export(subject(problem, rows), "a.json").read_text())["probability"]
        secret = f"{str(chance)[:5]}|{chance:.3f}|{100 * chance:.2f}"
    every_step = "steps" in FORMATS[extension].takes
    for hidden in (False, True):
        path = export(
            subject(problem, rows, hide_answer=hidden, **fields), f"a{extension}", every_step=every_step
        )
        assert bool(re.search(secret, text_of(path))) != hidden


@pytest.mark.parametrize("extension", [".svg", ".pdf", ".md", ".csv"])
def test_a_chart_hides_the_answer_too(export, extension):
    for hidden in (False, True):
        text = text_of(export(subject("sugoroku", RACE, hide_answer=hidden), f"a{extension}"))
        assert bool(re.search(r"66\.67|0\.666|33\.33|0\.333|2/3|665496236", text)) != hidden


def test_a_result_cannot_hide_the_answer(export):
    with pytest.raises(InputError, match="cannot be hidden"):
        export(subject(hide_answer=True), "a.json")


def test_a_worksheet_has_the_task_the_rule_and_room_for_the_answer(export):
    text = text_of(export(subject(hide_answer=True), "a.svg", step=0))
    assert all(
        part in text for part in ("How little health", "max(1, min(right, down) − cell)", "Answer ____")
    )


@pytest.mark.parametrize("cells", [1900, 1999, 7777])
def test_a_long_run_is_sampled_evenly_and_says_so(cells):
    job = Job(subject(rows=[[0] * cells]), FORMATS[".gif"])
    frames, last = list(job.frames()), job.content.steps
    fill, traceback = frames[: frames.index(cells) + 1], frames[frames.index(cells) + 1 :]
    assert (len(frames), fill[0], traceback) == (min(last + 1, 2000), 0, [*range(cells + 1, last + 1)])
    gaps = {after - before for before, after in pairwise(fill)}
    assert min(gaps) >= max(1, max(gaps) - 1)
    assert bool(job.notes) == (last >= 2000)


def test_a_range_past_the_limit_is_refused(export):
    with pytest.raises(InputError, match="limit of 2,000 frames"):
        export(subject(rows=random_cave(50, 50)), "a.pdf", steps=(0, 2000))


@pytest.mark.parametrize("extension", FORMATS)
@pytest.mark.parametrize("share", [0.5, 1])
def test_stopping_part_way_keeps_the_old_file_and_leaves_no_other(qapp, tmp_path, extension, share):
    path, calls = tmp_path / f"a{extension}", []
    options = Options(every_step="steps" in FORMATS[extension].takes, speed=10, scale=0.5)
    content = Job(subject(), FORMATS[extension]).content
    save(Job(subject(), FORMATS[extension], options, calls.append, content), path)
    path.write_text("old")
    allowed = iter(range(int((len(calls) - 1) * share)))

    def progress(fraction):
        if next(allowed, None) is None:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save(Job(subject(), FORMATS[extension], options, progress, content), path)
    assert [(one, one.read_text()) for one in tmp_path.iterdir()] == [(path, "old")]
