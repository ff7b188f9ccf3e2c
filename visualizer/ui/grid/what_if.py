"""Keeps what a grid's latest edit changed on show, and plays it as a ripple."""

from collections.abc import Sequence

from visualizer.base.messages import Words, msg
from visualizer.scene.grid.change import Change
from visualizer.scene.grid.show import GridShow
from visualizer.scene.model import Role
from visualizer.scene.playing import Edit
from visualizer.teaching.grid.what_if import cells_changed
from visualizer.ui.parts.widgets import Card, button, label, row, show_words
from visualizer.ui.tab.page import Handlers, Page
from visualizer.ui.theme.appearance import tr


class WhatIfCard(Card):
    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._document, self._player = page, page.document, page.player
        self.change: Change | None = None  # the first method's, while its marks are on show
        self._summary, self._button = label(wrap=True), button("", self._press)
        self.setToolTip(tr("Esc clears the marks of the edit"))
        layout = row(self._summary, self._button)
        layout.setStretch(0, 1)
        self.fill(layout, vertical=6)
        self.hide()

    @property
    def can_ripple(self) -> bool:
        """An activity counts on the steps of the fill."""
        return self.change is not None and self.change.wave is not None and self._page.activity is None

    @property
    def remark(self) -> Words:
        """For the full screen, which has no legend and no button."""
        scene = self._page.presenter.scene_view.scene
        if self.change is None or scene is None:
            return ""
        return (
            msg("Old values in brackets, old path in grey.")
            if Role.GHOST in dict(scene.legend)
            else msg("Old values are in brackets."),
            msg("Step on to replay how the change spread.") if self._is_next else "",
        )

    def note_the_edit(self, shown: GridShow | None) -> None:
        """`shown` is what was on show until now. A drag is one edit, however many cells it paints."""
        before, playing = self._document.before, self._document.playing
        edit = playing.edit
        if edit is None or edit.before is not before:
            chosen = shown and shown.analysis.board is before and shown.path_number > 1
            edit = Edit(before, shown.path if shown and chosen else None)
        self.change = None
        self._leave_the_ripple(edit)

    def follow(self, changes: Sequence[Change]) -> None:
        playing = self._page.playing
        self.change = changes[0] if changes and playing.edit and not playing.hide_answer else None
        self.setVisible(self.can_ripple)
        show_words(self._summary, cells_changed(self.change.count) if self.change else "")
        self._button.setText(tr("Back to the fill") if playing.ripple else tr("Play the change"))
        if playing.ripple and not self.can_ripple:
            self._leave_the_ripple(playing.edit)

    def clear(self) -> None:
        self._leave_the_ripple(None)

    def handlers(self) -> Handlers:
        """A clicker has only two keys, so on the full screen the ripple follows the last step."""
        if not self.can_ripple:
            return {}
        found = {"ripple": self._play}
        if self._page.preferences.presenting:
            if self._is_next:
                found |= {"forward": self._begin, "play": self._play}
            elif self._document.playing.ripple and self._player.step == 0:
                found["back"] = self._press
        return found

    @property
    def _is_next(self) -> bool:
        return self.can_ripple and self._player.finished and not self._document.playing.ripple

    def _press(self) -> None:
        playing = self._document.playing
        if playing.ripple:
            self._leave_the_ripple(playing.edit)
        else:
            self._play()

    def _begin(self) -> None:
        self._player.pause()
        self._page.presenter.stop_asking()
        self._document.play(ripple=True, step=0)
        self._player.seek(0)

    def _play(self) -> None:
        self._page.settle()
        if self.can_ripple:
            self._begin()
            self._player.toggle()

    def _leave_the_ripple(self, edit: Edit | None) -> None:
        if self._document.playing.ripple:
            self._player.pause()
            self._document.play(edit=edit, ripple=False, step=None)
        else:
            self._document.play(edit=edit)
