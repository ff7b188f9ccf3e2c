"""The rows about a user's own program."""

import random
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import psutil
from PySide6.QtWidgets import QApplication

from tests.benchmarks.measuring import (
    MIB,
    ROOT,
    in_turns,
    ms,
    process,
    processor_time,
    random_board,
    report,
    report_within,
)
from tests.benchmarks.showing import opened, settle, until
from visualizer.formats.reading import SavedDocument
from visualizer.solver.program.program import Program

LCS = """\
class Solution:
    def longestCommonSubsequence(self, a, b):
        dp = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
        for i in range(1, len(a) + 1):
            for j in range(1, len(b) + 1):
                if a[i - 1] == b[j - 1]:
                    dp[i][j] = dp[i - 1][j - 1] + 1
                else:
                    dp[i][j] = max(dp[i - 1][j], dp[i][j - 1])
        return dp[-1][-1]
"""

ROLLING = """\
def solve(n):
    dp = [0, 0]
    for i in range(n // 2):
        new = [0, 0]
        new[0] = {}
        new[1] = dp[0] + i % 7
        dp = new
    return max(dp)
"""
CHAIN = """\
def solve(n):
    dp = [0] * (n + 2)
    for i in range(2, n + 2):
        dp[i] = max(dp[i - 1], dp[i - 2] + i * 7 % 10)
    return dp[-1]
"""
PAIRS = """\
def solve(n):
    dp = {}
    for i in range(n):
        for j in range(n):
            if i == 0 or j == 0:
                dp[i, j] = 1
            else:
                dp[i, j] = (dp[i - 1, j] + dp[i, j - 1]) % 1009
    return dp[n - 1, n - 1]
"""
TOUR = """\
from functools import cache
def tour(n):
    far = [[(7 * i + 13 * j * j) % 50 + 1 for j in range(n)] for i in range(n)]
    @cache
    def go(seen, last):
        if seen == (1 << n) - 1:
            return far[last][0]
        best = 10**9
        for j in range(n):
            if not seen >> j & 1:
                best = min(best, far[last][j] + go(seen | 1 << j, j))
        return best
    return go(1, 0)
"""


def two_words(side):
    letters = random.Random(1)
    return ", ".join(f'{name} = "{"".join(letters.choices("acgt", k=side))}"' for name in "ab")


def _trace_command(folder, side):
    program, given = Path(folder, "lcs.py"), Path(folder, f"{side}.txt")
    program.write_text(LCS)
    given.write_text(two_words(side))
    late = side * side * 9 // 10
    return "-m", "visualizer", "trace", program, given, "-o", Path(folder, "out.png"), "--step", late


def peak_of_the_tree(arguments):
    """In MiB: the most that the command and its children held together, looked at every 5 ms."""
    peak = 0
    with psutil.Popen([sys.executable, *map(str, arguments)], cwd=ROOT, stdout=subprocess.DEVNULL) as command:
        while True:
            try:
                family = [command, *command.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in family))
                assert command.wait(0.005) == 0
                return peak / MIB
            except (psutil.TimeoutExpired, psutil.NoSuchProcess):
                continue


def _report_peak(peak):
    report("Its peak memory, with its child's", f"{peak:.0f} MiB", target="under 400 MiB", met=peak < 400)


def trace():
    with tempfile.TemporaryDirectory() as folder:
        large, small = (_trace_command(folder, side) for side in (1000, 316))
        plain = ["-c", f"{LCS}print(Solution().longestCommonSubsequence({two_words(1000)}))"]
        assert process(*large) == process(*plain)
        slow, quick, baseline = in_turns(5, *(partial(process, *one) for one in (large, small, plain)))
        more, less = map(peak_of_the_tree, (large, small))
    report_within("`trace` of a million writes to a PNG of a late step", slow, baseline, 10)
    _report_peak(more)
    report(
        "The same, against a tenth of the writes",
        f"{ms(slow)}, {more:.0f} MiB",
        f"{ms(quick)}, {less:.0f} MiB",
        f"{slow / quick:.1f}×, {more / less:.1f}×",
        "at most 12×",
        max(slow / quick, more / less) <= 12,
    )


def _to_a_picture_of_the_end(work, source, size):
    """Each side is less the time that it takes on a tiny input."""
    with tempfile.TemporaryDirectory() as folder:
        (program := Path(folder, "program.py")).write_text(source)
        commands = []
        for n in (size, 5):
            (given := Path(folder, f"{n}.txt")).write_text(str(n))
            commands.append(("-m", "visualizer", "trace", program, given, "-o", Path(folder, "out.png")))
            commands.append(("-c", f"{source}print(solve({n}))"))
        assert process(*commands[0]) == process(*commands[1])
        ours, plain, tiny, plain_tiny = in_turns(3, *(partial(process, *one) for one in commands))
        report_within(f"{work}, to a PNG of the end", ours - tiny, plain - plain_tiny, 12)
        _report_peak(peak_of_the_tree(commands[0]))


def chain():
    _to_a_picture_of_the_end("A million writes in a chain of `max`", CHAIN, 10**6)


def pairs():
    _to_a_picture_of_the_end("A million writes to a dictionary with pairs as keys", PAIRS, 1000)


def _traced(folder, name, source, given, *flags):
    """The processor time of `trace`, with its child's."""
    program, text = Path(folder, f"{name}.py"), Path(folder, f"{name}.txt")
    program.write_text(source)
    text.write_text(str(given))
    return processor_time("-m", "visualizer", "trace", program, text, "--time-limit", 300, *flags)


def winners():
    with tempfile.TemporaryDirectory() as folder:
        pictures = (
            _traced(folder, name, ROLLING.format(first), 10**6, "-o", Path(folder, "out.png"))
            for name, first in (("winners", "max(dp)"), ("sums", "(dp[0] + dp[1]) % 1000"))
        )
        report_within("A PNG of a chain of a million winners", *pictures, 1.5)


def json():
    with tempfile.TemporaryDirectory() as folder:
        runs = (_traced(folder, "tour", TOUR, 14, *flags) for flags in (["--json"], []))
        report_within("`trace --json` of a bitmask memo", *runs, 2)


def with_a_program(side):
    window = opened()
    window.workspace.switch_to("program")
    window.workspace.document.replace(SavedDocument(Program(LCS, two_words(side))))
    settle(window)
    return window


def run_to_a_frame(window):
    view, last = window.page.view, window.page.view.run
    window.menus.run("run")
    until(lambda: view.run is not last and view.show_now is not None and not view.is_early)
    assert view.run.recording.error is None


def run():
    window = with_a_program(7)
    ours, bare = partial(run_to_a_frame, window), partial(process, "-c", "import numpy")
    first, _ = in_turns(1, ours, bare)
    again, baseline = in_turns(21, ours, bare)
    report_within("Run to the first frame of a small example, the first time", first, baseline, 3)
    report_within("Run to the first frame of a small example, after that", again, baseline, 3)
    window.shut_down()


def early():
    window, firsts, wholes = with_a_program(1000), [], []
    view = window.page.view
    for _ in range(5):
        window.workspace.document.replace(SavedDocument(Program(LCS, two_words(1000))))
        settle(window)
        began = time.perf_counter()
        window.menus.run("run")
        until(lambda: window.page.player.steps > 0)
        firsts.append(time.perf_counter() - began)
        until(lambda: not view.is_early)
        wholes.append(time.perf_counter() - began)
        assert view.run.recording.complete
    first, whole = median(firsts), median(wholes)
    report(
        "Run to the first steppable frame of a million writes, against the finished run",
        ms(first),
        ms(whole),
        f"{first / whole:.2f}×",
        "at most a third",
        3 * first <= whole,
    )
    window.shut_down()


def scrub():
    window, board = with_a_program(1000), random_board("dungeon", 1000)
    run_to_a_frame(window)
    window.workspace.switch_to("dungeon")
    window.workspace.document.replace(SavedDocument(board))

    def seek():
        window.page.player.seek(random.randrange(window.page.player.steps))
        QApplication.processEvents()

    def seeks_in(tab, size):
        window.workspace.switch_to(tab)
        settle(window)
        window.page.scene_view.camera.size = size
        return in_turns(100, seek)[0]

    random.seed(1)
    for name, size in (("fitted", None), ("zoomed in to 48-pixel cells", 48)):
        times = [seeks_in(tab, size) for tab in ("program", "dungeon")]
        report_within(f"Seek in a million recorded writes against a 1000×1000 dungeon, {name}", *times, 2)
    window.shut_down()
