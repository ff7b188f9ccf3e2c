"""Dresses the application in a look."""

from dataclasses import asdict
from string import Template

from PySide6.QtGui import QColor, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from visualizer.base.resources import resource
from visualizer.render.fonts import SCRIPT_FAMILIES
from visualizer.render.look import Look, installed
from visualizer.render.theme import blend
from visualizer.ui.theme.appearance import set_look

SIZES = {"small": 12, "body": 13, "title": 14, "prose": 17, "heading": 20, "long_figure": 22, "figure": 36}


def apply_look(look: Look) -> None:
    """Every widget then gets a StyleChange event, which is the cue to redraw in the new look."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    set_look(look)
    theme = look.theme
    disabled = blend(theme.muted, theme.card, 0.5)
    palette = QPalette(QColor(theme.card), QColor(theme.window))
    role = QPalette.ColorRole
    for roles, colour in (
        ((role.Base, role.ToolTipBase), theme.card),
        ((role.AlternateBase,), theme.plain),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.text),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight, role.Link, role.Accent), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    app.setPalette(palette)
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    font.setFamilies([*installed(SCRIPT_FAMILIES[look.language])[:1], font.family()])
    app.setFont(font)
    sheet = Template(resource("window.qss").read_text(encoding="utf-8")).substitute(
        asdict(theme),
        disabled=disabled,
        icons=resource("icons").as_posix(),
        families=_listed(font.families()),  # A widget that is already built keeps its own otherwise.
        monospace=_listed(look.families(monospace=True)),
        **SIZES,
    )
    if sheet != app.styleSheet():
        app.setStyleSheet(sheet)


def _listed(families: list[str]) -> str:
    return ", ".join(f'"{family}"' for family in families)
