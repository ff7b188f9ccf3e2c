"""Ends a tree of processes, for the application or, once that has died, in its place."""

import os
import shutil
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import psutil

_TO_LET_GO = 2  # seconds
# What the guard runs. It sleeps on a pipe that closes when the application dies, and only then loads more.
WAIT = """
import sys
told = sys.stdin.read()
sys.path[:] = sys.argv[2:]
from visualizer.process.guard import take_over
take_over(told, sys.argv[1])
"""


def line_about(process: psutil.Process) -> bytes:
    """Returns a line for the guard. The time of birth tells a process from a later one with the same id."""
    return f"{process.pid} {process.create_time()}\n".encode()


def take_over(told: str, folder: str) -> None:
    members = [(int(pid), float(born)) for pid, born in map(str.split, told.splitlines())]
    living = []
    for pid, born in members:
        with suppress(psutil.Error):
            if abs((process := psutil.Process(pid)).create_time() - born) < 2:
                living.append(process)
    if living and sys.platform != "win32":  # There they end with their job.
        end_tree(living, group=members[0][0])
    remove(folder)


def remove(folder: str) -> None:
    """Windows keeps a file or a working folder until its last user has quite gone."""
    deadline = time.monotonic() + (_TO_LET_GO if sys.platform == "win32" else 0)
    while True:
        shutil.rmtree(folder, ignore_errors=True)
        if not Path(folder).exists() or time.monotonic() >= deadline:
            return
        time.sleep(0.01)


def end_tree(known: Iterable[psutil.Process], group: int) -> None:
    """Kills them and their descendants. Each is halted first, so that none can start another meanwhile."""
    found, fresh = set(), set(known)
    while fresh:
        found |= fresh
        children = set()
        for process in fresh:
            with suppress(psutil.Error):
                process.suspend()
                children.update(process.children())
        fresh = children - found
    if sys.platform != "win32":
        # An orphan is no longer in the tree, but it is still in the group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, 9)
    for process in found:
        with suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + 5
    while any(map(_is_alive, found)) and time.monotonic() < deadline:
        time.sleep(0.001)


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False
