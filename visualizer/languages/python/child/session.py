"""One recorded run, in the child: the program in a thread of its own, watched from the main thread."""

import ast
import json
import marshal
import os
import sys
import threading
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

from visualizer.languages.python.child import hosting, limits, protocol, stuck
from visualizer.languages.python.child.early import EarlyLogs
from visualizer.languages.python.child.recording import Recorder
from visualizer.tracing.schema import EARLY_FOLDER

_BEAT = 0.03  # seconds


class Session:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._task: protocol.Task = marshal.loads((folder / protocol.TASK).read_bytes())
        self._ended = threading.Lock()  # held until then; a halted thread could keep the lock of an Event
        self._ended.acquire()
        self._report: dict[str, object] = {}
        self._recorder: Recorder | None = None
        self._not_imported: dict[str, int] = {}
        self._pid, self._exit = os.getpid(), os._exit

    def run(self) -> None:
        limits.make_room()
        limits.when_told_to_stop(self._folder / protocol.INPUT, lambda: self._end({"line": limits.halt()}))
        threading.excepthook = self._thread_failed
        vars(os)["_exit"] = self._exit_at_once
        vars(sys)["stdout"].reconfigure(line_buffering=True)  # so that a kill loses no line
        stuck.offer_stack(self._folder)
        threading.Thread(target=self._host).start()
        while not self._ended.acquire(timeout=_BEAT):
            pass  # Only this thread can run the handler of a signal.
        limits.halt()
        with suppress(OSError, ValueError):
            vars(sys)["__stdout__"].flush()
        self._write(protocol.REPORT, {**self._report, "not_imported": dict(self._not_imported)})
        self._hand_over()
        threading.Event().wait(60)  # The application ends this process, with all that it started.

    def _host(self) -> None:
        call, source = self._task["call"], self._task["source"]
        report: dict[str, object] = {"finished": True}
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(source, protocol.FILENAME)
                host = hosting.ProgramHost(tree, is_script=call is None)
                host.supply_names(source, self._not_imported)
                self._recorder = recorder = Recorder(tree, source, protocol.FILENAME, self._folder)
                code = recorder.code
            if (early := self._folder / EARLY_FOLDER).exists():
                recorder.between_changes(EarlyLogs(recorder, early).leave_if_due)
            host.namespace.update(recorder.globals)
            try:
                host.load(code)
            except SystemExit as ending:
                if call is not None:
                    raise
                report["status"] = repr(ending.code) if ending.code else None
            if call is not None:
                entry, arguments = host.entry(call), host.arguments(call)
                recorder.entering(call["name"], arguments)
                value = hosting.called(entry, call, arguments)
                report["answer"] = hosting.answer_of(value)
                recorder.returned(value)
            host.finish()
        except BaseException as error:
            self._fail(error)
        else:
            self._end(report)

    def _end(self, report: dict[str, object]) -> None:
        if os.getpid() != self._pid:  # a copy that the program made of this process
            self._exit(0)
        self._report = self._report or report
        with suppress(RuntimeError):  # It ended in two ways at once.
            self._ended.release()

    def _fail(self, error: BaseException) -> None:
        try:
            if self._recorder and not self._report:
                self._recorder.failed(error)
        finally:
            self._end(hosting.raised(error))

    def _thread_failed(self, failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not isinstance(failure.exc_value, SystemExit):
            self._fail(failure.exc_value)

    def _exit_at_once(self, status: int) -> None:
        if os.getpid() != self._pid:
            self._exit(status)
        if self._task["call"] is None:
            self._end({"finished": True, "status": status})
        else:
            self._fail(SystemExit(status))
        threading.Event().wait()

    def _hand_over(self) -> None:
        recorder = self._recorder or Recorder(ast.Module([], []), "", protocol.FILENAME, self._folder)
        recorder.hand_over()

    def _write(self, name: str, content: dict[str, Any]) -> None:
        """The file appears whole."""
        draft = self._folder / "draft"
        draft.write_bytes(json.dumps(content).encode())
        draft.replace(self._folder / name)
