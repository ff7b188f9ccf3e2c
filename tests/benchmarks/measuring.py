"""Clocks, inputs and the form of a result."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

from visualizer.solver.catalogue import PROBLEMS
from visualizer.solver.grid.generator import Recipe, generate
from visualizer.teaching.grid.catalogue import text_of

ROOT = Path(__file__).parents[2]
MIB = 2**20


def report(work, ours, baseline="", figure="", target="", met=None):
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"| {work} | {ours} | {baseline} | {figure} | {target} | {verdict} |", flush=True)


def report_faster(work, ours, baseline, times):
    report(
        work, ms(ours), ms(baseline), f"{baseline / ours:.1f}× faster", f"{times}×", baseline / ours >= times
    )


def report_within(work, ours, baseline, times):
    report(
        work, ms(ours), ms(baseline), f"{ours / baseline:.2f}×", f"at most {times}×", ours / baseline <= times
    )


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def timed(work):
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def in_turns(runs, *works):
    """The median time of each piece of work. Taking turns shares out the machine's moods."""
    times = [[timed(work)[0] for work in works] for _ in range(runs)]
    return np.median(times, axis=0).tolist()


def process(*arguments):
    """Runs Python to its end. Returns what it printed."""
    return subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, text=True, stdout=subprocess.PIPE, check=True
    ).stdout


def processor_time(*arguments):
    """Of a run of Python, with its children."""
    before = os.times()
    process(*arguments)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def peak_memory(pid="self"):
    """In MiB. Unlike getrusage, this does not inherit the peak of the parent process."""
    return _status(pid, "VmHWM")


def memory_now():
    return _status(os.getpid(), "VmRSS")


def _status(pid, key):
    (line,) = [line for line in Path(f"/proc/{pid}/status").read_text().splitlines() if line.startswith(key)]
    return int(line.split()[1]) / 1024


def random_board(name, rows, columns=None):
    problem = PROBLEMS[name]
    values = (-1000, 1000) if text_of(problem).signed else text_of(problem).usual_values
    return generate(problem, Recipe(rows, columns or rows, *values, seed=1, wall_density=0.05))


def write_csv(folder, board):
    path = Path(folder, "grid.csv")
    np.savetxt(path, board.cells, "%d", ",")
    return path
