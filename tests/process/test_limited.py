import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil
import pytest

from visualizer.process.limited import Limits, run

# Starts a child in a session of its own, tells both ids and its folder, and stays.
FAMILY = """
import os, pathlib, subprocess, sys, time
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"], start_new_session=True)
draft = pathlib.Path(sys.argv[1] + ".draft")
draft.write_text(f"{os.getpid()}\\n{child.pid}\\n{os.getcwd()}")
draft.replace(sys.argv[1])
time.sleep(60)
"""


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def nothing_is_left(told):
    *pids, folder = told.read_text().splitlines()
    return all(map(is_gone, pids)) and not Path(folder).exists()


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_input_output_and_status_in_an_empty_folder():
    code = "import os, sys; print(input(), os.listdir()); sys.stderr.write('e'); sys.exit(3)"
    assert run(python(code), Limits(), stdin=b"hi\n") == (3, None, "hi []\n", "e", False)


def test_output_past_the_limit_is_dropped_and_the_command_finishes():
    assert run(python("print('x' * 10**6)"), Limits(output=5)) == (0, None, "xxxxx", "", True)


def test_the_time_limit():
    assert run(python("while True: pass"), Limits(seconds=0.2)).cut == "time"


def test_a_grandchilds_memory_counts():
    greedy = python("import time; x = b'x' * 200_000_000; time.sleep(60)")
    assert run(python(f"import subprocess; subprocess.run({greedy})"), Limits(memory=10**8)).cut == "memory"


def test_a_missing_command_leaves_no_guard():
    before = psutil.Process().children()
    with pytest.raises(FileNotFoundError):
        run(["no-such-compiler"], Limits())
    assert psutil.Process().children() == before


def test_stopping_leaves_nothing(tmp_path):
    told, stop = tmp_path / "told", threading.Event()
    ended = run(python(FAMILY, told), Limits(), lambda _: told.exists() and stop.set(), stop=stop)
    assert ended.cut == "stopped"
    assert nothing_is_left(told)


def test_cancelling_leaves_nothing(tmp_path):
    told = tmp_path / "told"

    def cancel(_):
        if told.exists():
            raise InterruptedError

    with pytest.raises(InterruptedError):
        run(python(FAMILY, told), Limits(), cancel)
    assert nothing_is_left(told)


def test_an_orphan_is_ended():
    sleeper = python("import time; time.sleep(60)")
    ended = run(python(f"import subprocess; print(subprocess.Popen({sleeper}).pid)"), Limits())
    assert soon(lambda: is_gone(ended.stdout))


def test_nothing_is_left_when_the_application_is_killed(tmp_path):
    told = tmp_path / "told"
    code = f"from visualizer.process.limited import *; run({python(FAMILY, told)}, Limits())"
    with subprocess.Popen(
        python(code), env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
    ) as app:
        assert soon(told.exists)
        family = psutil.Process(app.pid).children(recursive=True)
        app.kill()
    assert soon(lambda: nothing_is_left(told) and all(is_gone(one.pid) for one in family))
