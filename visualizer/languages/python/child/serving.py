"""Runs a program on case after case, unrecorded.

The server loads the program's imports once, and never runs the program. A forked copy does, so a fresh
process costs milliseconds. Where there is no fork, the server is that copy, and can tidy up after a script
to run it again.
"""

import ast
import atexit
import gc
import io
import json
import marshal
import os
import sys
import tempfile
import threading
import time
import warnings
from contextlib import suppress
from contextvars import Context
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any, NoReturn

from visualizer.languages import LINE_MARK
from visualizer.languages.python.child import hosting, limits, protocol, stuck

_BEAT = 0.03  # seconds
_KEPT = 2000  # bytes of what a function prints
_FORGOTTEN = 113  # the status of a copy that ended when it was told to


class Server:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        task: protocol.Task = marshal.loads((folder / protocol.TASK).read_bytes())
        self._call = task["call"]
        self._reuses = protocol.REUSE in sys.argv[2:]
        self._orders = os.dup(0)
        self._replies = (folder / protocol.REPLIES).open("ab", buffering=0)
        self._exit, self._pid = os._exit, os.getpid()
        self._owed = threading.Lock()  # Whoever takes it gives the one reply to a case.
        warnings.simplefilter("ignore")
        for number in range(3):
            _redirect(number, os.devnull)
        self._tree = tree = ast.parse(task["source"], protocol.FILENAME)
        self._code = compile(tree, protocol.FILENAME, "exec", dont_inherit=True)
        _load_imports(tree)
        self._source = task["source"]
        self._host = self._new_host()
        self._printed = _OutputHead()

    def _new_host(self) -> hosting.ProgramHost:
        host = hosting.ProgramHost(self._tree, is_script=self._call is None)
        if self._call:  # A whole program has only what it imports.
            host.supply_names(self._source, {})
        return host

    def run(self) -> None:
        limits.make_room()
        stuck.ignore_requests()
        self._write({})
        while order := os.read(self._orders, 1):
            if order != protocol.RUN:
                continue
            if sys.platform != "win32" and (copy := os.fork()):
                status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
                if status != _FORGOTTEN:
                    self._write({"ended": status})
            else:
                self._work()

    def _work(self) -> NoReturn:
        self._pid = os.getpid()
        threading.excepthook = self._thread_failed
        vars(os)["_exit"] = self._exit_at_once
        stop, sleep = (self._folder / protocol.STOP).exists, time.sleep
        stuck.offer_stack(self._folder)
        threading.Thread(target=self._answer_cases).start()
        while not stop():
            sleep(_BEAT)
        self._reply({"line": limits.halt()})
        self._await_the_end()

    def _be_fresh(self) -> None:
        if any(Path().iterdir()):  # An earlier copy left files.
            os.chdir(tempfile.mkdtemp(dir=self._folder))
        if self._call is None:
            _redirect(0, self._folder / protocol.INPUT)
            _redirect(1, self._folder / protocol.OUTPUT)
        sys.stdin = vars(sys)["__stdin__"] = os.fdopen(0, encoding="utf-8", closefd=False)
        sys.stdout = vars(sys)["__stdout__"] = (
            io.TextIOWrapper(self._printed, "utf-8", newline="\n", write_through=True)
            if self._call
            else _MarkedOutput(os.fdopen(1, "wb", closefd=False), "utf-8", newline="\n")
        )

    def _answer_cases(self) -> None:
        try:
            if self._call is None:
                self._run_scripts()
            else:
                self._be_fresh()
                self._call_repeatedly(self._call)
        except BaseException as error:
            self._reply(hosting.raised(error))
        self._await_the_end()

    def _run_scripts(self) -> None:
        modules = _LoadedModules() if self._reuses else None
        while True:
            self._be_fresh()
            reply = Context().run(self._run_script)  # The settings of decimal and NumPy are in the context.
            if not (modules and modules.can_be_restored()):
                return self._reply(reply)
            self._reply({**reply, "reusable": True})
            self._await_a_case()
            # Its files must close now, while their descriptors are still its own.
            modules.restore()
            atexit._clear()
            self._host.namespace.clear()
            self._host = self._new_host()
            gc.collect()
            gc.enable()

    def _run_script(self) -> dict[str, Any]:
        try:
            try:
                limits.keep_pythons_limit()
                self._host.load(self._code)
            except SystemExit as ending:
                if ending.code:
                    raise
            self._host.finish()
        except BaseException as error:
            return hosting.raised(error)
        return {}

    def _call_repeatedly(self, call: protocol.Call) -> None:
        self._host.load(self._code)
        while True:
            call["arguments"] = marshal.loads((self._folder / protocol.INPUT).read_bytes())
            arguments = self._host.arguments(call)
            value = hosting.called(self._host.entry(call), call, arguments)
            if value is None and call["in_place"]:
                value = next(iter(arguments.values()), None)
            self._reply({"answer": "None" if value is None else hosting.answer_of(_whole(value))})
            if self._await_a_case() == protocol.RELOAD:
                self._host = self._new_host()
                self._host.load(self._code)

    def _await_a_case(self) -> bytes:
        if (order := os.read(self._orders, 1)) not in (protocol.RUN, protocol.RELOAD):
            self._exit(_FORGOTTEN)
        self._owed.release()
        return order

    def _reply(self, reply: dict[str, Any]) -> None:
        if os.getpid() != self._pid:  # a copy that the program made of this process
            self._exit(0)
        if self._owed.acquire(blocking=False):
            self._write({**reply, "printed": self._printed.take()})

    def _write(self, reply: dict[str, Any]) -> None:
        self._replies.write(json.dumps(reply).encode() + b"\n")

    def _await_the_end(self) -> NoReturn:
        os.read(self._orders, 1)
        self._exit(_FORGOTTEN)

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not isinstance(failure.exc_value, SystemExit):
            self._reply(hosting.raised(failure.exc_value))
            self._await_the_end()

    def _exit_at_once(self, status: int) -> None:
        if os.getpid() != self._pid:
            self._exit(status)
        failed = {**hosting.raised(SystemExit(status)), "line": sys._getframe(1).f_lineno}
        self._reply(failed if status or self._call else {})
        self._await_the_end()


class _LoadedModules:
    """The modules as they are now, so that what a script does to them can be undone before it runs again."""

    def __init__(self) -> None:
        self._names = set(sys.modules)
        self._kept = [
            (vars(module), dict(vars(module)))
            for name, module in list(sys.modules.items())
            if isinstance(module, ModuleType) and name != "__main__"
        ]
        gc.freeze()  # so that each collection looks only at the script's own objects

    def can_be_restored(self) -> bool:
        """Returns whether no module was loaded and no thread is left, but for our two."""
        return sys.modules.keys() == self._names and threading.active_count() <= 2

    def restore(self) -> None:
        for names, kept in self._kept:
            names.update(kept)
            if len(names) > len(kept):
                for name in names.keys() - kept.keys():
                    del names[name]


class _MarkedOutput(io.TextIOWrapper):
    """A script's standard output, with a LINE_MARK wherever another of its lines starts to print."""

    _line = 0

    def write(self, text: str) -> int:
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_code.co_filename != protocol.FILENAME:
            frame = frame.f_back
        if frame and frame.f_lineno != self._line:
            self._line = frame.f_lineno
            super().write(LINE_MARK.format(self._line))
        return super().write(text)


class _OutputHead(io.RawIOBase):
    """A function's standard output, of which only the start is kept."""

    kept = b""

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self.kept += bytes(data[: _KEPT - len(self.kept)])
        return len(data)

    def take(self) -> str:
        kept, self.kept = self.kept, b""
        return kept.decode(errors="replace")


def _redirect(number: int, path: str | Path) -> None:
    with Path(path).open("wb" if number else "rb") as file:
        copy = os.dup(file.fileno())
    if copy != number:  # Either may have had that number, if a script has closed it.
        os.dup2(copy, number)
        os.close(copy)


def _load_imports(tree: ast.Module) -> None:
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    for name in names:
        with suppress(Exception):  # The program meets the error itself, on its own line.
            import_module(name)


def _whole(value: Any) -> object:
    """Turns whole floats into integers: a table of floats gives 7.0, and means 7."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [_whole(one) for one in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
