"""The rows that use the real window, at 1280×720."""

import gc
import random
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from tests.benchmarks import starting, textbook
from tests.benchmarks.measuring import (
    in_turns,
    memory_now,
    ms,
    peak_memory,
    process,
    random_board,
    report,
    report_within,
    timed,
    write_csv,
)
from tests.ui.soak import Soak
from visualizer.formats.reading import SavedDocument
from visualizer.render.viewport import SMALLEST_NUMBERED_CELL
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.window import app

SIZE = 1280, 720
LEFT = Qt.MouseButton.LeftButton


class NumberedCells(QWidget):
    """The baseline of a frame."""

    def paintEvent(self, event):
        width, height = self.width() // 40, self.height() // 20
        with QPainter(self) as painter:
            for index in range(800):
                cell = QRect(index % 40 * width, index // 40 * height, width - 1, height - 1)
                painter.fillRect(cell, QColor(200, 200 + index % 50, 250))
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, str(random.randrange(1000)))


def opened(board=None):
    window = app.start([], None)
    gc.freeze()  # as the command does
    window.resize(*SIZE)
    if board:
        window.workspace.switch_to(board.problem.name)
        window.workspace.document.replace(SavedDocument(board))
    QTest.qWaitForWindowExposed(window)
    settle(window)
    return window


def until(condition):
    """Sleeps between events, as the program's own loop does."""
    pulse = QTimer(interval=5)
    pulse.start()
    while not condition():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def settle(window):
    until(lambda: not any(lane.busy for lane in window.findChildren(Lane)))


def pause(seconds):
    end = time.perf_counter() + seconds
    until(lambda: time.perf_counter() > end)


def start():
    ours, bare = (partial(process, "-m", starting.__name__, which) for which in ("ours", "bare"))
    ours()
    report_within("Start to the first frame with the answer", *in_turns(21, ours, bare), 2.5)


def seek():
    window, bare = opened(random_board("dungeon", 2000)), NumberedCells()
    bare.resize(*SIZE)
    bare.show()
    QTest.qWaitForWindowExposed(bare)
    page = window.page

    def ours():
        page.player.seek(random.randrange(page.player.steps))
        QApplication.processEvents()

    def baseline():
        bare.update()
        QApplication.processEvents()

    random.seed(1)
    for name, size in (
        ("fitted", None),
        ("zoomed in to the smallest numbers", SMALLEST_NUMBERED_CELL),
        ("zoomed in to 48-pixel cells", 48),
    ):
        page.scene_view.camera.size = size
        report_within(f"Seek and repaint, 2000×2000, {name}", *in_turns(200, ours, baseline), 2)
    window.shut_down()


def motion():
    """Frames from all through a step, in processor time."""
    window, bare = opened(random_board("dungeon", 12)), NumberedCells()
    for widget in (window, bare):
        widget.resize(1920, 1080)
        widget.show()
        QTest.qWaitForWindowExposed(widget)
    player = window.page.player

    def cost(work):
        start = time.process_time()
        work()
        QApplication.processEvents()
        return time.process_time() - start

    def report_frames(name):
        times = []
        for step in (40, 70, 100):
            player.seek(step)
            player.forward()
            player.pace(1e9, 0)  # The clock all but stops, and the frames are set here.
            QApplication.processEvents()
            for frame in range(1, 60):
                player.time = frame / 60
                times.append((cost(player.ticked.emit), cost(bare.update)))
        report_within(f"A frame in motion, 12×12 at 1920×1080, {name}", *np.mean(times, axis=0), 2)

    report_frames("in the window")
    window.preferences.presenting = True
    window.presentation.showNormal()
    window.presentation.resize(1920, 1080)
    pause(0.5)
    report_frames("on the full screen")
    window.shut_down()


def edit():
    board = random_board("dungeon", 200)
    window, rows, times = opened(board), board.cells.tolist(), []
    page = window.page
    page.player.to_end()

    def ours():
        QTest.keyClick(page.editor.input, Qt.Key.Key_Return)
        until(lambda: page.show_now is not None)

    for value in range(2000, 2100):
        QTest.keyClicks(page.editor, "-")
        QTest.keyClicks(page.editor.input, str(value))
        settle(window)
        pause(0.02)
        times.append([timed(partial(textbook.dungeon, rows))[0], timed(ours)[0]])
        assert page.answer.figure.text() == str(textbook.dungeon(page.editor.board.cells.tolist()))
    baseline, edited = np.median(times, axis=0)
    report_within("Edit a cell to the repainted answer, 200×200", edited, baseline, 1.5)
    window.shut_down()


def report_stall(name, work):
    """The longest gap between the ticks of a 1 ms timer."""
    ticks, timer = [time.perf_counter()], QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    longest = np.diff([*ticks, time.perf_counter()]).max()
    report(f"Longest stall: {name}", ms(longest), target="aim: under 100 ms", met=longest < 0.1)


def stalls():
    with tempfile.TemporaryDirectory() as folder:
        path = write_csv(folder, random_board("dungeon", 2000))
        window = opened()
        page, copies = window.page, window.preferences.folder / "recovery"

        def open_and_solve():
            window.opening.open(path)
            settle(window)
            page.player.to_end()
            pause(0.1)

        def paint():
            page.tools.buttons["brush_tool"].click()
            points = [
                page.editor.viewport.rect((at, 1999 - at)).center().toPoint() for at in range(50, 2000, 40)
            ]
            QTest.mousePress(page.editor, LEFT, pos=points[0])
            for point in points:
                pause(0.01)
                QTest.mouseMove(page.editor, point)
            QTest.mouseRelease(page.editor, LEFT, pos=points[-1])
            settle(window)

        def undo_and_redo():
            for command in ("undo", "redo"):
                window.menus.run(command)
                settle(window)

        def autosave():
            for copy in copies.glob("*/*.dpviz"):
                copy.unlink()
            window.workspace.document.describe("A title", "")
            until(lambda: any(copies.glob("*/*.dpviz")))

        def export():
            for extension in (".png", ".csv", ".json"):
                window.menus.run("export")
                until(lambda: not window.exporting.lane.busy)
                (dialog,) = [one for one in window.findChildren(QDialog) if one.isVisible()]
                QTest.keyClicks(dialog.form.formats, extension[1:])
                settle(window)
                dialog._write(f"{folder}/out{extension}")
                settle(window)
                assert Path(folder, f"out{extension}").exists()

        report_stall("2000×2000 opened and solved", open_and_solve)
        solved = peak_memory()
        report_stall("painted on", paint)
        report_stall("undone and redone", undo_and_redo)
        report_stall("autosaved", autosave)
        report_stall("exported as PNG, CSV and JSON", export)
        report(
            "The window's peak memory: solved; after all that",
            f"{solved:.0f}; {peak_memory():.0f} MiB",
            target="under 1 GiB",
            met=peak_memory() < 1024,
        )
        window.shut_down()


def memory():
    for name in ("max-score", "min-path-sum", "unique-paths"):
        script = (
            "from tests.benchmarks.showing import *;"
            f"window = opened(random_board({name!r}, 2000)); print(peak_memory()); window.shut_down()"
        )
        peak = float(process("-c", script))
        report(
            f"The window's peak memory, {name} 2000×2000",
            f"{peak:.0f} MiB",
            target="under 1 GiB",
            met=peak < 1024,
        )


def drag():
    window = opened()
    window.workspace.switch_to("sugoroku")
    settle(window)
    slider = window.page.game_card.inputs["N"].slider

    def drag_to_the_end():
        QTest.mousePress(slider, LEFT, pos=QPoint(0, 5))
        for x in range(0, slider.width() + 3, 2):
            QTest.mouseMove(slider, QPoint(x, 5))
            pause(0.016)
        QTest.mouseRelease(slider, LEFT)
        settle(window)

    report_stall("sugoroku's N dragged to 10,000", drag_to_the_end)
    assert window.workspace.document.case.n == 10_000
    window.shut_down()


def soak():
    storm, sizes = Soak(opened(), seed=1), []
    for _ in range(5):
        storm.run(2000)
        storm.check_the_screen()
        sizes.append(memory_now())
    growth = sizes[-1] / sizes[1] - 1
    report(
        "Memory after each 2,000 of 10,000 random actions",
        ", ".join(f"{size:.0f}" for size in sizes) + " MiB",
        figure=f"{growth:+.0%} after the first 4,000",
        target="under +10%",
        met=growth < 0.1,
    )
    storm.window.shut_down()
