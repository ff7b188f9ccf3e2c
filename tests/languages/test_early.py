"""A long run hands over its first steps, in every language."""

import os
import shutil
import threading

import pytest

from tests.tracing.test_early import assert_is_the_start
from visualizer.languages.running import record
from visualizer.solver.program.program import Program

STAIRS = "dp = [1] * 9\nfor i in range(2, 9):\n    dp[i] = dp[i - 1] + dp[i - 2]\n"
LOOPS = """for (int i = 0; i < 9000; i++) for (int j = 49; j > 0; j--) dp[j] = (dp[j] + dp[j - 1] + i) % 1009;
    return dp[49];"""
COMPILED = {
    "g++": f"class Solution {{ public: int f() {{ vector<int> dp(50, 1); {LOOPS} }} }};",
    "javac": f"class Solution {{ public int f() {{ int[] dp = new int[50]; {LOOPS} }} }}",
}


def test_the_first_steps_come_while_the_program_goes_on(tmp_path):
    gate, seen = tmp_path / "gate", []

    def view(early):
        seen.append(early)
        gate.touch()

    waiting = f"import os\nwhile not os.path.exists({str(gate)!r}):\n    pass\ndp[0] = 7\nprint(dp[8])"
    whole = record(Program(STAIRS + waiting), viewer=view)
    assert (whole.answer, len(whole.table("dp")), len(seen[0].table("dp"))) == ("34", 8, 7)
    assert assert_is_the_start(seen[0], whole)


def test_stop_is_heard_while_the_viewer_is_busy():
    stop, heard = threading.Event(), threading.Event()

    def progress(fraction):
        if stop.is_set():
            heard.set()

    def view(early):
        stop.set()
        heard.wait()

    whole = record(Program(STAIRS + "while True:\n    pass"), progress, stop=stop, viewer=view)
    assert whole.error.kind == "stopped" and not whole.is_early


def test_a_small_run_has_none():
    seen = []
    assert record(Program(STAIRS), viewer=seen.append).complete and not seen


@pytest.mark.parametrize("mischief", ["os.closerange(3, 999)", "os.chdir('..')", "child = os.fork()"])
def test_the_log_outlasts_what_a_program_does_to_its_process(mischief):
    if "chdir" not in mischief and os.name == "nt":
        pytest.skip("Windows has no fork, and cannot close a descriptor that another thread is reading.")
    source = f"""import os
child, dp = 1, [0] * 60_001
for i in range(1, 60_001):
    dp[i] = dp[i - 1] + (1 if child else 2)
    if i == 30_000:
        {mischief}
if not child:
    os._exit(0)
if child > 1:
    os.wait()
"""
    table = record(Program(source)).table("dp")
    assert [table.values.text(table.write(at).value) for at in (1, 45_000, 60_000)] == ["1", "45000", "60000"]


@pytest.mark.parametrize("compiler", COMPILED)
def test_a_compiled_run_gives_the_start_of_its_log_first(compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed.")
    seen = []
    whole = record(Program(COMPILED[compiler]), viewer=seen.append)
    (early,) = seen
    assert 0 < len(early.table("dp")) < len(whole.table("dp")) / 5
    assert assert_is_the_start(early, whole, most=3)
