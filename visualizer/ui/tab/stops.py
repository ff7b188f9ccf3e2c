"""A document's stops: the commands that mark them, and their way to the player and its timeline."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from visualizer.ui.player.playback import Player
from visualizer.ui.player.player_bar import PlayerBar
from visualizer.ui.tab.document import Document


class Stops(QObject):
    def __init__(self, document: Document, player: Player, bar: PlayerBar) -> None:
        super().__init__(bar)
        self._document, self._player, self._bar = document, player, bar
        document.playing_changed.connect(self._follow)
        document.replaced.connect(self._follow)
        bar.timeline.stop_toggled.connect(self._toggle)
        bar.timeline.stops_cleared.connect(self._clear)
        self._follow()

    def handlers(self) -> dict[str, Callable[[], object]]:
        player = self._player
        if not self._markable:
            return {}
        found: dict[str, Callable[[], object]] = {"mark_stop": lambda: self._toggle(player.step)}
        if player.stops:
            found |= {
                "next_stop": player.to_next_stop,
                "previous_stop": player.to_previous_stop,
                "clear_stops": self._clear,
            }
        return found

    @property
    def _markable(self) -> bool:
        """Neither the steps of an edit spreading nor a scratch copy's are ever saved."""
        return not (self._document.playing.ripple or self._document.scratch)

    def _toggle(self, step: int) -> None:
        self._document.set_stops({*self._document.playing.stops} ^ {step})

    def _clear(self) -> None:
        self._document.set_stops(())

    def _follow(self) -> None:
        stops = self._document.playing.stops if self._markable else ()
        if (stops, self._markable) != (self._player.stops, self._bar.timeline.takes_stops):
            self._player.stops, self._bar.timeline.takes_stops = stops, self._markable
            self._bar.refresh()
