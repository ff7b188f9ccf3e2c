"""The stack of a program that cannot answer, since one long call of C lets no other Python run.

C writes it, and without the interpreter's lock, which can crash a program that is still running.
So the application asks only when it is about to end the process anyway.
"""

import ctypes
import faulthandler
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

from visualizer.languages.python.child.protocol import STUCK


def offer_stack(folder: Path) -> None:
    """Makes the child write its stack on request, and after a crash."""
    file = (folder / STUCK).open("ab", buffering=0)
    faulthandler.enable(file)
    if sys.platform == "win32":
        # No signal passes between processes. On the event, a thread of the system calls C's raise(SIGABRT).
        for_ever, once = ctypes.c_ulong(-1), 8
        ctypes.WinDLL("kernel32").RegisterWaitForSingleObject(
            ctypes.byref(ctypes.c_void_p()),
            _event(folder),
            ctypes.CDLL("ucrtbase")["raise"],
            ctypes.c_void_p(signal.SIGABRT),
            for_ever,
            once,
        )
    else:
        faulthandler.register(signal.SIGUSR2, file)


def ignore_requests() -> None:
    """Makes a server deaf to them, as it shares its group with the copy that is meant."""
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)


def request_stack(folder: Path, group: int) -> None:
    """Asks the child for its stack, from the application."""
    if sys.platform == "win32":
        kernel, event = ctypes.WinDLL("kernel32"), _event(folder)
        kernel.SetEvent(event)
        kernel.CloseHandle(event)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGUSR2)


if sys.platform == "win32":

    def _event(folder: Path) -> ctypes.c_void_p:
        create = ctypes.WinDLL("kernel32").CreateEventW
        create.restype = ctypes.c_void_p
        return ctypes.c_void_p(create(None, True, False, f"{folder.name}-stuck"))
