"""The rows about `check`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from tests.benchmarks.measuring import ROOT, in_turns, process, report, report_within
from tests.judge.mutants import EQUIVALENT, RIGHT, checked, mutants, problem_of
from visualizer.base.progress import unwatched
from visualizer.formats.classics import classic_named
from visualizer.judge.runner import ready
from visualizer.judge.specs.registry import spec_of
from visualizer.languages.model import Submission

SAMPLES = {
    "dungeon": "[[-2,-3,3],[-5,-10,1],[10,30,-5]]",
    "max-score": '["E23","2X2","12S"]',
    "min-path-sum": "[[1,3,1],[1,5,1],[4,2,1]]",
    "unique-paths": "[[0,0,0],[0,1,0],[0,0,0]]",
    "sugoroku": "4 2 3 3 2",
}
MISTAKES = {
    "dungeon": (
        "no clamp",
        "max(1, min(need[i + 1][j], need[i][j + 1]) - dungeon[i][j])",
        "min(need[i + 1][j], need[i][j + 1]) - dungeon[i][j]",
    ),
    "max-score": ("no modulus", " % 1000000007", ""),
    "min-path-sum": ("a small infinity", "10**9", "10**4"),
    "unique-paths": ("a wall keeps its count", "ways[j] = 0", "pass"),
    "sugoroku.script": ("a face too few", "range(1, q + 1)", "range(1, q)"),
}

# Gallery problems, whose inputs are made from rules.
GALLERY_MISTAKES = {
    "fewest-coins": ("a small infinity", "[inf] * amount", "[20] * amount"),
    "edit-distance": ("a short top row", "dp[0][j] = j", "dp[0][j] = min(j, 3)"),
    "frog": ("stops short on long rows", "return dp[n-1]", "return dp[n-1] if n < 7 else dp[n-2]"),
}


def check():
    _built_in()
    _from_rules()


def _from_rules():
    with tempfile.TemporaryDirectory() as folder:
        sample, program = Path(folder, "sample.txt"), Path(folder, "solution.py")
        sample.write_text(SAMPLES["dungeon"])
        for name, (mistake, old, new) in GALLERY_MISTAKES.items():
            right = classic_named(name).reference.source
            _rows(name, right, mistake, right.replace(old, new), program, ("dungeon", sample))


def _rows(problem, right, mistake, wrong, program, solved):
    for label, source, verdict, times in ((mistake, wrong, "wrong", 15), ("right", right, "passed", 60)):
        program.write_text(source)
        ours, baseline = in_turns(
            3,
            lambda verdict=verdict: _check(problem, program, verdict),
            lambda: process("-m", "visualizer", "solve", *solved),
        )
        report_within(f"`check {problem}`, {label}", ours, baseline, times)


def _built_in():
    with tempfile.TemporaryDirectory() as folder:
        sample, program = Path(folder, "sample.txt"), Path(folder, "solution.py")
        for name, (mistake, old, new) in MISTAKES.items():
            problem = problem_of(name).name
            sample.write_text(SAMPLES[problem])
            _rows(problem, RIGHT[name], mistake, RIGHT[name].replace(old, new), program, (problem, sample))


def _check(problem, program, verdict):
    command = [sys.executable, "-m", "visualizer", "check", problem, program, "--json"]
    printed = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False).stdout
    assert json.loads(printed)["verdict"] == verdict


def mutation():
    every, caught, small, missed_small = list(mutants()), 0, 0, 0
    for mutant in every:
        failure = checked(mutant.parent, mutant.source, time_limit=2).failure
        if (failure is None) != (mutant.name in EQUIVALENT):
            print("Survived:" if failure is None else "Not equivalent:", mutant.name, file=sys.stderr)
        if failure is None:
            continue
        caught += 1
        if spec_of(failure.case.problem).is_small(failure.case):
            small += 1
        elif _fails_on_a_small_input(mutant):
            missed_small += 1
            print("Not small:", mutant.name, file=sys.stderr)
    wrong = len(every) - len(EQUIVALENT)
    work = f"Mutants caught, of {len(every)} less {len(EQUIVALENT)} that are equivalent"
    report(work, f"{caught} of {wrong}", "", f"{caught / wrong:.1%}", "100%", caught == wrong)
    could = small + missed_small
    work = "Of those that fail on a small input, reported on one"
    report(work, f"{small} of {could}", "", f"{small / could:.1%}", "100%", not missed_small)


def _fails_on_a_small_input(mutant):
    """On other small inputs than the check's, and many more."""
    problem = problem_of(mutant.parent)
    with ready(spec_of(problem), Submission(mutant.source, "python")) as runner:
        inputs = runner.spec
        trials = inputs.trials(Random("other"), 50 if runner.is_function else 5)
        cases = [case for _, case in trials if inputs.is_small(case)]
        answers = zip(cases, runner.together(cases, unwatched), strict=True)
        return any(response.got != inputs.expected(case) for case, response in answers)
