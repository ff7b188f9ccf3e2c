"""Gives a program room to recurse, and halts it where it is when the application says so."""

import _thread
import ctypes
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType

from visualizer.languages.python.child.protocol import FILENAME

_STACK = 255 * 2**20  # Windows allows less than 256 MiB.
_FRAMES = 300_000  # 50,000 calls, each with a cache, a comprehension and the recorder's own frames
# Found now: on Windows the search lets other threads run, and one turn can double a program's memory.
_RAISE_IN = ctypes.pythonapi.PyThreadState_SetAsyncExc
_set_limit, _get_limit = sys.setrecursionlimit, sys.getrecursionlimit
_USUAL = _get_limit()
_asked = [_USUAL]  # the recursion limit that plain Python would have now


def make_room() -> None:
    """Pins the stack and the recursion limit. Less would not hold the recorder, and more would crash."""
    threading.stack_size(_STACK)
    _set_limit(_FRAMES)
    sys.set_int_max_str_digits(0)
    vars(threading)["stack_size"] = lambda size=0: _STACK
    vars(sys)["setrecursionlimit"] = lambda limit: _asked.__setitem__(0, limit)
    if sys.version_info[:2] in ((3, 12), (3, 13)):
        threading.setprofile(_lift_the_limit_of_c)  # It is called as each thread starts.


def keep_pythons_limit() -> None:
    """Makes the recursion limit Python's own or the program's from now on, as far as there is room."""
    ours = sum(1 for _ in traceback.walk_stack(sys._getframe())) + 2  # and two calls through C

    def set_limit(limit: int) -> None:
        if not 0 < limit < 2**31:
            _set_limit(limit)  # It raises Python's own error.
        _set_limit(min(limit + ours, _FRAMES))
        _asked[0] = limit

    set_limit(_USUAL)
    vars(sys).update(setrecursionlimit=set_limit, getrecursionlimit=lambda: _asked[0])


def recursion_facts() -> dict[str, object]:
    """Returns the limit that the program asked for, and ours if that is the one in force."""
    return {"asked": _asked[0], "room": _FRAMES if _get_limit() == _FRAMES else None}


def raise_in(thread: int, kind: type[BaseException]) -> None:
    _RAISE_IN(ctypes.c_ulong(thread), ctypes.py_object(kind))


def _lift_the_limit_of_c(*_: object) -> None:
    """Raises the limit on calls through C, such as a cache's, for which Python 3.12 and 3.13 have no setting.

    In a thread's state, that count follows the frames that remain and their limit, by which it is found.
    """
    sys.setprofile(None)
    state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))()
    words = (ctypes.c_int * 32).from_address(state)
    limit = _get_limit()
    for at in range(len(words) - 2):
        if limit - 100 < words[at] < words[at + 1] == limit and 0 < words[at + 2] < _FRAMES:
            words[at + 2] = 3 * _FRAMES


class _Halt(BaseException):
    """Making one never returns, so no `except` or `finally` of the program runs."""

    def __init__(self) -> None:
        threading.Event().wait()


def when_told_to_stop(input_file: Path, then: Callable[[], None]) -> None:
    """Calls `then` once the application closes our standard input. The program gets the file in its place.

    A blocked read needs only one turn to act, where each turn of the program may take another gigabyte.
    """
    orders = os.dup(0)
    with input_file.open("rb") as file:
        os.dup2(file.fileno(), 0)
    sys.stdin = vars(sys)["__stdin__"] = os.fdopen(0, encoding="utf-8", closefd=False)

    def listen() -> None:
        os.read(orders, 1)
        then()

    _thread.start_new_thread(listen, ())  # out of sight of `threading`, which the program may ask


def halt() -> int | None:
    """Halts the program's threads for good. Returns its line in the newest that is on one."""
    line = None
    for thread in threading.enumerate():
        if thread is threading.main_thread() or thread.ident is None:
            continue
        while _holds_the_log(frames := list(_frames(thread.ident))):
            time.sleep(0.001)
        raise_in(thread.ident, _Halt)
        if frames and frames[-1].f_code.co_filename == FILENAME:
            line = _line_of(frames[-1])
    return line


def _frames(thread: int) -> Iterator[FrameType]:
    """Yields a thread's frames from the newest, as far as the first that is the program's."""
    frame = sys._current_frames().get(thread)
    while frame:
        yield frame
        frame = None if frame.f_code.co_filename == FILENAME else frame.f_back


def _holds_the_log(frames: list[FrameType]) -> bool:
    """Returns whether halting there would keep a lock that the handing over needs."""
    return any(frame.f_code.co_qualname.startswith("Journal.") for frame in frames)


def _line_of(frame: FrameType) -> int | None:
    """Returns the last line that it reached, since the jump back to a loop's head may have none."""
    lines = [line for start, _, line in frame.f_code.co_lines() if line and start <= frame.f_lasti]
    return lines[-1] if lines else None
