"""Runs any command within limits, and leaves no process behind. It guards against accidents only."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile, mkdtemp
from typing import IO, Any, Literal, NamedTuple, TypeAlias

import psutil

from visualizer.base.progress import Progress, unwatched
from visualizer.process import guard

Cut: TypeAlias = Literal["time", "memory", "stopped"]

_TICK, _CENSUS = 0.004, 0.1  # seconds between looks at the process, and between searches for its children
_FIRST_TICK = 0.0002  # Most cases of a check are answered at once.
if sys.platform == "win32":
    from visualizer.process.windows_job import WindowsJob

    _SUSPENDED = 4  # until it is in its job, so that it can start nothing outside
    # In a venv, sys.executable is only a launcher, and its child could outlive a kill.
    _GUARDS_PYTHON = getattr(sys, "_base_executable", sys.executable)
    _GUARD: dict[str, Any] = {"creationflags": subprocess.DETACHED_PROCESS}
    _CHILD: dict[str, Any] = {"creationflags": subprocess.CREATE_NO_WINDOW | _SUSPENDED}
else:
    _GUARDS_PYTHON = sys.executable
    _GUARD: dict[str, Any] = {"start_new_session": True}
    _CHILD = _GUARD


class Limits(NamedTuple):
    seconds: float = 30
    memory: int = 2 * 10**9  # of the whole tree
    output: int = 10**6  # of each stream; the rest is dropped


class Ended(NamedTuple):
    status: int
    cut: Cut | None  # why it was not left to finish
    stdout: str
    stderr: str
    dropped: bool  # whether there was more output


def run(
    command: Sequence[str],
    limits: Limits,
    progress: Progress = unwatched,
    *,
    stdin: bytes = b"",
    cwd: Path | None = None,
    stop: threading.Event | None = None,
) -> Ended:
    """Runs a command to its end, in an empty folder unless one is given. To cancel, raise from `progress`."""
    with scratch() as folder, Process(command, folder, limits, stdin=stdin, cwd=cwd) as process:
        return process.end(process.watch(progress, stop))


@contextmanager
def scratch() -> Iterator[Path]:
    folder = mkdtemp(prefix="dp-visualizer-")
    try:
        yield Path(folder)
    finally:
        guard.remove(folder)


def with_a_console(python: str) -> str:
    """Returns python.exe for pythonw.exe, which has no hidden console: its children would open a window."""
    twin = Path(python).with_name("python.exe")
    return str(twin) if Path(python).name.lower() == "pythonw.exe" and twin.exists() else python


class Process:
    """Runs inside a `with`. If the application dies first, a guard ends it and removes `scratch`."""

    def __init__(
        self,
        command: Sequence[str],
        scratch: Path,
        limits: Limits,
        *,
        stdin: bytes | None = b"",
        cwd: Path | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        """With None for `stdin`, the attribute of that name is a pipe to it."""
        self.limits = limits
        with ExitStack() as undo, TemporaryFile() as source:  # A file, as programs ask for its size.
            source.write(stdin or b"")
            source.seek(0)
            self._guard = subprocess.Popen(
                [_GUARDS_PYTHON, "-I", "-S", "-c", guard.WAIT, str(scratch), *_import_paths()],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                **_GUARD,
            )
            undo.enter_context(self._guard)
            undo.callback(self._guard.kill)
            self._child = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE if stdin is None else source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=cwd or scratch,
                env={**os.environ, **(environment or {})},
                **_CHILD,
            )
            self.stdin = self._child.stdin and undo.enter_context(self._child.stdin)
            self._members: list[psutil.Process] = []
            undo.callback(self._child.wait)
            with suppress(psutil.NoSuchProcess):
                self._enrol(psutil.Process(self._child.pid))
            if sys.platform == "win32":
                undo.callback(self._child.kill)
                undo.enter_context(WindowsJob()).add(self._child.pid)
                self._members[0].resume()
            else:
                undo.callback(lambda: guard.end_tree(self._members, group=self._child.pid))
            self._began = self._counted = time.monotonic()
            assert self._child.stdout and self._child.stderr
            self._streams = [_Drain(pipe, limits.output) for pipe in (self._child.stdout, self._child.stderr)]
            self._undo = undo.pop_all()

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self._undo.close()

    def watch(
        self,
        progress: Progress,
        stop: threading.Event | None = None,
        until: Callable[[], bool] = bool,
        limits: Limits | None = None,
    ) -> Cut | None:
        """Returns None once it has exited or `until` holds. Past a limit, it is still running."""
        limits, since = limits or self.limits, self.age
        while not until() and self._child.poll() is None:
            progress(min(self.age / self.limits.seconds, 1))
            if stop is not None and stop.is_set():
                return "stopped"
            if self.age > limits.seconds:
                return "time"
            if self._memory() > limits.memory:
                return "memory"
            time.sleep(min(_TICK, _FIRST_TICK + (self.age - since) / 8))
        return None

    @property
    def age(self) -> float:
        return time.monotonic() - self._began

    @property
    def pid(self) -> int:
        return self._child.pid

    @property
    def status(self) -> int | None:
        return self._child.poll()

    def end(self, cut: Cut | None = None) -> Ended:
        self._undo.close()
        stdout, stderr = (stream.text() for stream in self._streams)
        return Ended(self._child.returncode, cut, stdout, stderr, any(one.dropped for one in self._streams))

    def _enrol(self, process: psutil.Process) -> None:
        self._members.append(process)
        assert self._guard.stdin
        with suppress(OSError, psutil.Error):
            self._guard.stdin.write(guard.line_about(process))

    def _memory(self) -> int:
        if self._members and time.monotonic() > self._counted + _CENSUS:
            self._members[1:] = filter(psutil.Process.is_running, self._members[1:])
            with suppress(psutil.Error):
                for child in set(self._members[0].children(recursive=True)) - set(self._members):
                    self._enrol(child)
            self._counted = time.monotonic()
        total = 0
        for process in self._members:
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total


def _import_paths() -> list[str]:
    return [str(Path(__file__).parents[2]), *(path for path in sys.path if Path(path).is_absolute())]


class _Drain:
    """Keeps a pipe empty, so that the writer never waits."""

    def __init__(self, pipe: IO[bytes], most: int) -> None:
        self._kept = bytearray()
        self.dropped = False
        self._thread = threading.Thread(target=self._read, args=(pipe, most), daemon=True)
        self._thread.start()

    def _read(self, pipe: IO[bytes], most: int) -> None:
        with pipe:
            while data := pipe.read(2**16):
                room = most - len(self._kept)
                self._kept += data[:room]
                self.dropped |= len(data) > room

    def text(self) -> str:
        self._thread.join(2)  # A process that made itself a daemon could hold the pipe open for ever.
        return bytes(self._kept).decode(errors="replace").replace("\r\n", "\n")
