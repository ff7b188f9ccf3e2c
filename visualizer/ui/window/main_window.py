"""The main window. It only wires the parts together."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QLayout, QMainWindow

from visualizer.base.messages import msg
from visualizer.solver.program.program import PROGRAM
from visualizer.ui.parts.guard import guarded
from visualizer.ui.parts.jobs import Lane, stop_all
from visualizer.ui.parts.notices import Busy, Notice
from visualizer.ui.parts.preferences import Preferences
from visualizer.ui.parts.widgets import button, holding, resize_within_the_screen, row
from visualizer.ui.tab.document import Document
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import look, tr, words
from visualizer.ui.theme.style_sheet import apply_look
from visualizer.ui.window.commands import EDIT
from visualizer.ui.window.desktop_menu import DesktopMenu
from visualizer.ui.window.exporting import Exporting
from visualizer.ui.window.file_watcher import FileWatcher
from visualizer.ui.window.learning import Learning
from visualizer.ui.window.lecturing import Lecturing
from visualizer.ui.window.menus import MenuEntries, Menus
from visualizer.ui.window.opening import Opening
from visualizer.ui.window.problem_tabs import ProblemTabs
from visualizer.ui.window.recovery import Recovery
from visualizer.ui.window.saving import Saving
from visualizer.ui.window.theme_keeper import ThemeKeeper
from visualizer.ui.window.workspace import Workspace, name_of

if TYPE_CHECKING:
    from visualizer.ui.present.screen import Screen

_USUAL_SIZE = 1440, 860


@guarded
class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        # On a Mac, Tab would skip buttons and lists of choices, and many have no other key.
        QGuiApplication.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)
        self.preferences = preferences
        self._theme = ThemeKeeper(preferences, self)
        self.workspace = Workspace(preferences, self)
        self.saving = Saving(self.workspace, self)
        self.opening = Opening(self.workspace, self.saving)
        self.recovery = Recovery(self.workspace, self.saving, lambda: self.lecturing.contents.files)
        self.file_watcher = FileWatcher(self.workspace, self.saving, self.opening)
        self.exporting = Exporting(self)
        self._learning = Learning(self.workspace, lambda: self.page)
        self.lecturing = Lecturing(
            self.workspace, self.saving, self.opening, self, lambda one: self.problem_tabs.page_of(one)
        )
        self._desktop_menu = DesktopMenu(self)
        self._may_close = False
        self.presentation: Screen | None = None
        cast(QLayout, self.layout()).setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self._build()
        apply_look(look())
        for part in (
            self.saving,
            self.opening,
            self.recovery,
            self.file_watcher,
            self.exporting,
            self.lecturing,
            self._desktop_menu,
        ):
            part.noticed.connect(self.tell)
        self.recovery.offered.connect(self._offer)
        self._theme.language_changed.connect(self._rebuild, Qt.ConnectionType.QueuedConnection)
        self.workspace.status_changed.connect(self._refresh)
        self.lecturing.changed.connect(self._refresh)
        self._desktop_menu.changed.connect(self._refresh)
        self.lecturing.export_wanted.connect(
            lambda lecture, runs: self.exporting.export_lecture(
                lecture, runs, hide_answer=preferences.hide_answer
            )
        )
        preferences.changed.connect(self._follow_preference)
        self._follow_preference("language")
        self.opening.cleared.connect(self._end_activity)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(preferences.geometry):
            resize_within_the_screen(self, *_USUAL_SIZE)
        QTimer.singleShot(0, self, self.opening.reopen)
        QTimer.singleShot(0, self, self.lecturing.reopen)
        QTimer.singleShot(0, self, self.recovery.offer_lost_work)

    @property
    def page(self) -> Page:
        return self.problem_tabs.page

    def tell(self, notice: Notice) -> None:
        self.problem_tabs.notices.tell(notice)

    def shut_down(self) -> None:
        """Without asking."""
        self._may_close = True
        self.close()

    def event(self, event: QEvent) -> bool:
        """What it holds can stop it from shrinking, but never makes it grow off the screen."""
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.setMinimumSize(self.minimumSizeHint().boundedTo(self.size()))
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.presenting = False  # It would cover the question about unsaved work.
        self._settle()
        documents = self.workspace.every_document
        if not self._may_close and any(map(self.saving.is_at_risk, documents)):
            event.ignore()
            self._close_after(documents)
            return
        self.preferences.geometry = self.saveGeometry()
        self.opening.remember_open_files()
        self.preferences.store.sync()
        self.recovery.close()
        self.file_watcher.close()
        self.lecturing.contents.stop_watching()
        stop_all(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """These come here only if the focused control had no use for them."""
        if event.key() == Qt.Key.Key_Space:
            self.menus.run("play")
        elif event.key() == Qt.Key.Key_Escape and self.problem_tabs.notices.isVisible():
            self.problem_tabs.notices.hide()
        elif event.key() == Qt.Key.Key_Escape:
            self.preferences.presenting = False
        else:
            event.ignore()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menus.menus[EDIT.title.id].popup(event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.setDropAction(Qt.DropAction.CopyAction)  # A move would cut the text from its source.
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if not self._open_files_in(event.mimeData()):
            self.opening.paste(event.mimeData().text())

    def _build(self) -> None:
        self.problem_tabs = ProblemTabs(self.workspace)
        listings = {"recent": self._recent, "examples": self._examples, "why_not": self._why_not}
        self.menus = Menus(self.preferences, self._handlers, listings)
        self.busy = Busy(self._lanes)
        self.examples_button = button(tr("Examples"), kind="menu")
        self.examples_button.setMenu(self.menus.listings["examples"])
        self.gallery_button = button(tr("Gallery…"), self.menus.commands["gallery"].trigger)
        self.practise_button = button(tr("Practise"), self.menus.commands["practise"].trigger)
        self.export_button = button(tr("Export…"), self.menus.commands["export"].trigger)
        for part in (
            self.busy,
            self.examples_button,
            self.gallery_button,
            self.practise_button,
            self.export_button,
        ):
            self.problem_tabs.top_row.addWidget(part)
        self.setMenuBar(self.menus)
        self.lecture_pane = self.lecturing.make_pane(self.menus.run)
        self.setCentralWidget(holding(row(self.lecture_pane, self.problem_tabs, spacing=0)))
        self.menus.about_to_run.connect(self._settle)
        self.problem_tabs.commands_changed.connect(self._refresh)
        self.problem_tabs.code_taken.connect(self.opening.take_code)
        self.problem_tabs.case_taken.connect(self.opening.show_case)
        self.problem_tabs.command_wanted.connect(self.menus.run)
        self.busy.cancelled.connect(self._cancelled)
        self.page.setFocus()
        self._refresh()

    def _rebuild(self) -> None:
        """In another language. The documents, with their histories, live on."""
        self._settle()
        old = self.problem_tabs
        self._build()
        self.problem_tabs.take_over(old)
        self.recovery.offer_lost_work()

    def _handlers(self) -> Handlers:
        document, own, page = self.workspace.document, self.workspace.own, self.page
        found: dict[str, Callable[[], object]] = {
            "new": self.opening.new,
            "open": partial(self.opening.ask_for_files, lambda names: self.opening.open(*names)),
            "gallery": partial(self.opening.ask_for_a_classic, self),
            "save": partial(self.saving.save, own),
            "save_as": partial(self.saving.save_as, own),
            "export": partial(self.exporting.export, page),
            "worksheets": partial(self.exporting.worksheets, document),
            "quit": self.close,
            "copy_picture": partial(self.exporting.copy_picture, page),
            "paste": self._paste,
            "your_code": partial(self.workspace.switch_to, PROGRAM.name),
            "next_tab": partial(self.problem_tabs.turn, 1),
            "previous_tab": partial(self.problem_tabs.turn, -1),
            **{topic: partial(self._help, topic) for topic in ("manual", "shortcuts", "about")},
        }
        if document is own:
            found["describe"] = partial(self._describe, own)
        if document.history.can_undo:
            found["undo"] = document.history.undo
        if document.history.can_redo:
            found["redo"] = document.history.redo
        presented = self.presentation.handlers() if self.presentation else {}
        return {
            **found,
            **self._learning.handlers(),
            **self.lecturing.handlers(),
            **self._desktop_menu.handlers(),
            **page.handlers(),
            **presented,
        }

    def _describe(self, document: Document) -> None:
        from visualizer.ui.window.details_dialog import DetailsDialog

        DetailsDialog(self, document).open()

    def _help(self, topic: str) -> None:
        from visualizer.ui.window.help import TOPICS  # Late, so that the window starts sooner.

        TOPICS[topic](self).show()

    def _recent(self) -> MenuEntries:
        return [(name, partial(self.opening.open, name)) for name in self.preferences.recent_files]

    def _examples(self) -> MenuEntries:
        show, tab = self.workspace.document.show_example, self.workspace.tab
        examples = () if tab.has_gallery else tab.examples
        return [(words(title), partial(show, example)) for title, example in examples]

    def _why_not(self) -> MenuEntries:
        return self._learning.why_not_entries()

    def _lanes(self) -> Sequence[Lane]:
        own = *self.saving.lanes.values(), self.opening.lane, self.exporting.lane, *self.lecturing.lanes
        return [*self.page.lanes(), *own]

    def _refresh(self) -> None:
        self._follow_presenting()
        self.menus.refresh()
        self.lecturing.refresh(self.lecture_pane)
        self.page.offer_ways_in(self.menus.available)
        self.examples_button.setVisible(not self.workspace.tab.has_gallery)
        self.gallery_button.setVisible(self.workspace.tab.has_gallery)
        self.practise_button.setVisible(self.menus.commands["practise"].isEnabled())
        document = self.workspace.own
        name = name_of(document).replace("[*]", "[*][*]")  # Doubled, it is not Qt's placeholder.
        self.setWindowTitle(f"{name}[*] – DP Visualizer")
        if self.isWindowModified() != document.unsaved:  # Setting it is a call to the window system.
            self.setWindowModified(document.unsaved)

    def _follow_presenting(self) -> None:
        """The full screen is of the page in front, which a new language or an opened file replaces."""
        old = self.presentation
        if old and self.preferences.presenting and old.stage.page is not self.page:
            old.show_page(self.page)
        if old and not self.preferences.presenting:
            self.presentation = None
            old.hide()
            old.deleteLater()
            self.activateWindow()
        if (
            self.preferences.presenting
            and self.presentation is None
            and not self.lecturing.holds_up_presenting()
        ):
            from visualizer.ui.present.screen import Screen  # Late, so that the window starts sooner.

            self.presentation = Screen(self.page, self)
            self.presentation.quit_wanted.connect(self.close)
            self.presentation.passed_end.connect(self.lecturing.turn)
            self.presentation.fill_the_screen()  # Only now: the focus moves, which leads back here.
            self.page.settle()
            self.lecturing.lend_the_run()
        if self.presentation:
            self.presentation.locate(self.lecturing.place)

    def _follow_preference(self, name: str) -> None:
        if name == "language" and (advice := self._theme.font_wanted()):
            self.tell(Notice(advice, fault=True))
        self._refresh()

    def _settle(self) -> None:
        QGuiApplication.inputMethod().commit()  # A command must not change a text under a composition.
        self.page.settle()

    def _end_activity(self) -> None:
        self.page.activity_card.withdraw()

    def _offer(self, notice: Notice) -> None:
        self.problem_tabs.offers.tell(notice)

    def _cancelled(self, lanes: Sequence[Lane]) -> None:
        ours = any(lane in self.page.lanes() for lane in lanes)
        self.tell(Notice(msg("Cancelled."), choices=[(msg("Solve again"), self.page.solve)] if ours else []))
        self._refresh()

    def _paste(self) -> None:
        clipboard = QGuiApplication.clipboard()
        if not self._open_files_in(clipboard.mimeData()):
            text = clipboard.text()
            self.tell(Notice(""))
            self.page.take_text(text, partial(self.opening.paste, text))

    def _open_files_in(self, data: QMimeData | None) -> bool:
        files = [url.toLocalFile() for url in data.urls() if url.isLocalFile()] if data else []
        if files:
            self.opening.open(*files)
        return bool(files)

    def _close_after(self, documents: Sequence[Document]) -> None:
        if documents:
            self.lecturing.before_losing(documents[0], partial(self._close_after, documents[1:]))
        else:
            self.shut_down()
