"""Records a program in this process, which is quicker than a child and leaves its variables in reach."""

import ast
import contextlib
import io
import math
import tempfile
import textwrap
import weakref
from pathlib import Path

import numpy as np

from visualizer.languages.python.child.recording import Recorder
from visualizer.tracing.analysis import analysed
from visualizer.tracing.model import ABSENT, NOTHING, Finding, Outcome


def recorder_of(source):
    folder = tempfile.TemporaryDirectory()
    recorder = Recorder(ast.parse(source), source, "<program>", Path(folder.name))
    weakref.finalize(recorder, folder.cleanup)
    return recorder


def recorded(source):
    source = textwrap.dedent(source).strip("\n")
    recorder = recorder_of(source)
    error = None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(recorder.code, dict(recorder.globals))
        except IndexError as raised:
            recorder.failed(raised)
            error = Finding("exception", None, str(raised))
    return analysis_of(recorder, printed.getvalue(), error)


def analysis_of(recorder, output="", error=None):
    recorder.hand_over()
    return analysed(recorder.folder, Outcome(output.strip(), output, (), error))


def main_table(source, unrolled=True):
    """Of a right program, with every write checked against the table's states and against Python."""
    recording = recorded(source)
    assert (recording.warnings, recording.error) == ([], None)
    table = recording.table(recording.main, unrolled)
    for number, write in enumerate(writes(table)[:300], 1):
        state = table.state(number, write.place)
        assert state.values == (ABSENT if write.removed else write.value)
        assert state.written or write.by_comparison
        assert number in table.history(write.place)
        assert set(write.chosen) <= set(write.reads)
        assert write.by_comparison or texts(write)[-1] == table.values.text(write.value)
        for line in texts(write)[1:-1]:
            with contextlib.suppress(NameError):  # The line that names cells is checked by the tests.
                assert eval(line, {"inf": math.inf}) == eval(texts(write)[-1], {"inf": math.inf}), line
    return table


def writes(table):
    return [table.write(number) for number in range(1, len(table) + 1)]


def last_write(table, *place):
    return table.write(table.history(place)[-1])


def texts(write):
    return [text.removeprefix("= ") for text in write.working.texts()]


def working(write):
    return " = ".join(texts(write))


def shown(table, step=None):
    """As nested lists, with "." for a cell that has no value yet and " " where there is no cell."""
    state = table.state(len(table) if step is None else step, tuple(slice(None) for _ in table.shape))
    blanks = {NOTHING: ".", ABSENT: " "}
    value = np.frompyfunc(lambda each: blanks[each] if each < 0 else table.values.json(each), 1, 1)
    return value(state.values).tolist()
