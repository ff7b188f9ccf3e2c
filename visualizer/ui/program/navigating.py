"""The commands that jump to a step of a run: a change, a cell, a line or a warning."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from visualizer.base.formula import TableCell
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.scene.landmarks import Landmark, following, preceding
from visualizer.scene.program.routes import Arrival, Routes
from visualizer.teaching.program.words import key_text
from visualizer.tracing.model import Place, Table
from visualizer.ui.code.code_editor import CodeEditor
from visualizer.ui.parts.dialogs import FormDialog
from visualizer.ui.parts.jobs import Lane
from visualizer.ui.parts.notices import Notice
from visualizer.ui.program.run_view import RunView
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr

_OF_A_RUN = Landmark.PASS, Landmark.WARNING, Landmark.ERROR


class _CellDialog(FormDialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent, tr("Go to Cell"))
        self._fields = [
            self.add(axis.name.replace("&", "&&") or tr("Index {number}", number=number), QLineEdit())
            for number, axis in enumerate(table.dimensions, 1)
        ]
        for field, axis in zip(self._fields, table.dimensions, strict=True):
            field.setPlaceholderText(f"{key_text(axis, 0)} … {key_text(axis, len(axis.keys) - 1)}")

    def answer(self) -> list[str]:
        if not all(field.text().strip() for field in self._fields):
            raise InputError(msg("Give each of the cell's indices."))
        return [field.text() for field in self._fields]


class Navigator(QObject):
    def __init__(self, page: Page, view: RunView, editor: CodeEditor) -> None:
        super().__init__(page)
        self._page, self._view, self._editor, self._player = page, view, editor, page.player
        self._routes: Routes | None = None
        self._preparing, self._searching = Lane(self), Lane(self)
        self._followed: tuple[int, int] | None = None  # the line last asked for, and the step that it led to
        self._awaited: Place | None = None  # a cell to ask about once its slice is on show
        self._remarked = False
        view.loaded.connect(self._prepare)
        editor.line_clicked.connect(self._to_line)
        self._player.moved.connect(self._withdraw_remark)

    def handlers(self) -> Handlers:
        routes, found = self._routes, dict[str, Callable[[], object]]()
        if routes is None or self._page.activity:
            return found
        if routes.filling and routes.changes is not None:
            found["next_change"] = partial(self._to_next_change, routes.changes)
            found["previous_change"] = partial(self._to_previous_change, routes.changes)
            found["go_to_cell"] = partial(self._ask_for_a_cell, routes, routes.filling.table)
        if routes.follows_lines:
            found["next_on_line"] = lambda: self._to_line(self._line_meant())
        if routes.has_findings:
            found["next_warning"] = lambda: self._arrive(routes.next_finding(self._player.step))
        return found

    def _prepare(self) -> None:
        """After the table is on show, so that it comes no later."""
        show = self._view.show_now
        self._take(None)
        self._searching.cancel()
        if show is None:
            self._preparing.cancel()
        else:
            self._preparing.run(partial(Routes, show), self._take)
        if self._awaited:
            self._point_at(self._awaited)
            self._awaited = None

    def _take(self, routes: Routes | None) -> None:
        self._routes = routes
        self._player.worth_playing = routes.worth_playing if routes else None
        for kind in _OF_A_RUN:
            self._page.bar.timeline.mark(kind, routes.landmarks[kind] if routes else ())
        self._page.commands_changed.emit()

    def _arrive(self, arrival: Arrival) -> None:
        if arrival.step is not None:
            self._player.seek(arrival.step)
            self._view.presenter.stop_asking()
        self._withdraw_remark()
        if arrival.remark:
            self._remarked = True
            self._page.noticed.emit(Notice(arrival.remark))

    def _withdraw_remark(self) -> None:
        """It was about the step that has been left."""
        if self._remarked:
            self._remarked = False
            self._page.noticed.emit(Notice(""))

    def _to_next_change(self, changes: Sequence[int]) -> None:
        step = following(changes, self._player.step)
        self._arrive(Arrival(step, "" if step else msg("No later step changes a cell.")))

    def _to_previous_change(self, changes: Sequence[int]) -> None:
        step = preceding(changes, self._player.step)
        self._arrive(Arrival(step, "" if step else msg("No earlier step changes a cell.")))

    def _line_meant(self) -> int:
        """A jump takes the focus from the editor, and the same key should then go on along the same line."""
        cursor = self._editor.textCursor().blockNumber() + 1
        if self._page.focusWidget() is self._editor:
            return cursor
        if self._followed and self._followed[1] == self._player.step:
            return self._followed[0]
        return self._view.line or cursor

    def _to_line(self, line: int) -> None:
        run = self._view.run
        if not (run and self._routes and self._routes.follows_lines) or self._page.activity:
            return
        if run.program.source != self._editor.text:
            self._arrive(Arrival(None, msg("The code has changed. Press Run, and then choose the line.")))
            return
        self._arrive(self._routes.next_on_line(line, self._player.step))
        self._followed = line, self._player.step

    def _ask_for_a_cell(self, routes: Routes, table: Table) -> None:
        def search(keys: Sequence[str], progress: Progress) -> tuple[int, Place] | Arrival:
            try:
                return routes.to_cell(keys)
            except InputError as error:
                return Arrival(None, error.message)

        def look_for(keys: Sequence[str]) -> None:
            if routes is self._routes:  # A new run may have arrived meanwhile.
                self._searching.run(partial(search, keys), self._to_cell)

        self._player.pause()
        dialog = _CellDialog(self._page, table)
        dialog.chosen.connect(look_for)
        dialog.open()

    def _to_cell(self, found: tuple[int, Place] | Arrival) -> None:
        if isinstance(found, Arrival):
            self._arrive(found)
            return
        step, place = found
        self._arrive(Arrival(step))
        if not self._point_at(place) and self._routes and self._routes.filling:
            self._awaited = place
            self._page.document.play(layer=self._routes.filling.board.layout.layer_of(place))

    def _point_at(self, place: Place) -> bool:
        """As a click on the cell would. False if its slice is not the one on show."""
        show, scene = self._view.show_now, self._view.scene_view.scene
        if not (show and show.table and scene and scene.panels):
            return True
        for number, panel in enumerate(scene.panels):
            if panel.locate and (cell := panel.locate(TableCell(show.table.name, place))):
                self._view.presenter.ask(number, cell)
                QTimer.singleShot(0, self, partial(self._view.reveal, cell))
                return True
        return False
