"""Everything that decides how a scene looks, apart from the scene."""

from dataclasses import dataclass

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo

from visualizer.base.messages import Words, say
from visualizer.render.fonts import MONOSPACE_FAMILIES, SCRIPT_FAMILIES
from visualizer.render.theme import LIGHT, Theme
from visualizer.scene.model import Role


@dataclass(frozen=True)
class Look:
    theme: Theme = LIGHT
    language: str = "en"
    text_scale: float = 1.0

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def colour(self, role: Role, opacity: float = 1.0) -> QColor:
        colour = QColor(self.theme.colour_of(role))
        colour.setAlphaF(opacity)
        return colour

    def families(self, monospace: bool = False) -> list[str]:
        """Real, installed names: an SVG file carries them to other programs."""
        script = installed(SCRIPT_FAMILIES[self.language])[:1]
        if monospace:
            system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            return [*installed(MONOSPACE_FAMILIES)[:1], *script, QFontInfo(system).family()]
        # Not the application's font, which follows the window's language.
        system = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
        return [*script, QFontInfo(system).family()]

    def font(self, pixels: float, *, bold: bool = False, monospace: bool = False) -> QFont:
        """A font for text whose size follows the text scale."""
        font = QFont(self.families(monospace))
        font.setPixelSize(max(1, round(pixels * self.text_scale)))
        font.setBold(bold)
        return font


def installed(families: tuple[str, ...]) -> list[str]:
    return [family for family in families if QFontDatabase.hasFamily(family)]
