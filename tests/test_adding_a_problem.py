"""Follows the manual's recipe in a copy of the program, and uses the problem that it adds."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def apply_recipe(folder):
    page = (ROOT / "docs/adding-a-problem.md").read_text(encoding="utf-8")
    for language, name, code in re.findall(r"^```(\w+)\n# (\S+)\n(.*?)^```", page, re.M | re.S):
        target = folder / name
        if language == "diff":
            hunks, code = code.split("@@\n"), target.read_text(encoding="utf-8")
            for hunk in hunks:
                old, new = ("".join(re.findall(rf"^[ {sign}](.*\n)", hunk, re.M)) for sign in "-+")
                assert old in code
                code = code.replace(old, new)
        target.write_text(code, encoding="utf-8")


def test_the_recipe_alone_adds_a_problem(tmp_path):
    for name in ("visualizer", "resources", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    apply_recipe(tmp_path)
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/ui/gold_mine.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
