"""Windows' own way to hold a tree of processes, orphans included."""

import ctypes
import sys
import time
from ctypes import wintypes
from typing import Any

assert sys.platform == "win32"

_KERNEL = ctypes.WinDLL("kernel32", use_last_error=True)
_KERNEL.CreateJobObjectW.restype = _KERNEL.OpenProcess.restype = wintypes.HANDLE
_ACCOUNTING, _LIMITS = 1, 9  # kinds of information
_END_ON_CLOSE, _NO_CRASH_DIALOG = 0x2000, 0x400
_TO_ASSIGN = 0x101  # the rights to set a process's quota and to end it


class _Limits(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priority", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _Accounting(ctypes.Structure):
    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("started", wintypes.DWORD),
        ("living", wintypes.DWORD),
        ("ended", wintypes.DWORD),
    )


class WindowsJob:
    """What a member starts is a member too. All end with the `with`, or when the application dies."""

    def __init__(self) -> None:
        self._handle = wintypes.HANDLE(_checked(_KERNEL.CreateJobObjectW(None, None)))
        limits = _Limits(flags=_END_ON_CLOSE | _NO_CRASH_DIALOG)
        _checked(_KERNEL.SetInformationJobObject(self._handle, _LIMITS, *_passed(limits)))

    def __enter__(self) -> "WindowsJob":
        return self

    def __exit__(self, *_: object) -> None:
        _KERNEL.TerminateJobObject(self._handle, 1)
        deadline = time.monotonic() + 5
        while self._living() and time.monotonic() < deadline:
            time.sleep(0.001)
        _KERNEL.CloseHandle(self._handle)

    def add(self, pid: int) -> None:
        process = wintypes.HANDLE(_checked(_KERNEL.OpenProcess(_TO_ASSIGN, False, pid)))
        try:
            _checked(_KERNEL.AssignProcessToJobObject(self._handle, process))
        finally:
            _KERNEL.CloseHandle(process)

    def _living(self) -> int:
        counts = _Accounting()
        _KERNEL.QueryInformationJobObject(self._handle, _ACCOUNTING, *_passed(counts), None)
        return int(counts.living)


def _passed(structure: ctypes.Structure) -> tuple[Any, int]:
    return ctypes.byref(structure), ctypes.sizeof(structure)


def _checked(result: int | None) -> int:
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
