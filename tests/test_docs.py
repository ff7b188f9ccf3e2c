"""Runs the examples in the README and the manual, and follows their links."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.platforms import WINDOWS
from visualizer.formats.document import decode, encode
from visualizer.ui.window.manual_page import anchor_of

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "resources" / "docs"
PAGES = [ROOT / "README.md", *sorted(MANUAL.glob("*.md"))]
# On Windows, the bash that is found is often WSL's, which cannot run this Python.
needs_bash = pytest.mark.skipif(
    WINDOWS or not shutil.which("bash"), reason="the examples are written for bash"
)


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)
    return [block for block in found if not re.search("run.py| install |tests.benchmarks", block)]


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def shell(script, folder):
    prelude = f'set -eo pipefail; dp-visualizer() {{ "{sys.executable}" -m visualizer "$@"; }}\n'
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        ["bash", "-c", prelude + script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@needs_bash
@pages_with("sh")
def test_commands_succeed_and_write_their_files(page, tmp_path):
    for block in blocks(page, "sh"):
        shell(block, tmp_path)
        assert set(re.findall(r"(?:-o|(?<!-)>) (\S+)", block)) <= {path.name for path in tmp_path.iterdir()}


@needs_bash
@pages_with("console")
def test_commands_print_what_is_shown(page, tmp_path):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.M):
            assert shell(command, tmp_path) == shown


@pages_with("pycon")
def test_python_gives_what_is_shown(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted and not results.failed


def test_the_sample_document_is_what_the_program_writes():
    (sample,) = blocks(MANUAL / "documents.md", "json")
    assert encode(decode(sample.encode())).decode() == sample


@pytest.mark.parametrize("page", [*PAGES, *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.M)
            assert anchor in map(anchor_of, headings), target


def test_the_contents_list_every_page():
    listed = re.findall(r"\((\S+\.md)\)", (MANUAL / "README.md").read_text(encoding="utf-8"))
    assert {*listed, "README.md"} == {page.name for page in MANUAL.glob("*.md")}
