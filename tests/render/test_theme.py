"""Contrast as WCAG 2 defines it: 4.5 to 1 for text, and 3 to 1 for marks."""

import pytest

from visualizer.render.theme import THEMES
from visualizer.scene.model import Role, Shade

pytestmark = pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def weakest(inks, grounds):
    pairs = [sorted(map(luminance, (ink, ground))) for ink in inks for ground in grounds]
    return min((light + 0.05) / (dark + 0.05) for dark, light in pairs)


def cells(theme):
    return [theme.current_fill, *(colour for shade, colour in theme.shades.items() if shade != Shade.WALL)]


def test_text_in_any_cell(theme):
    assert weakest([theme.text, theme.muted], cells(theme)) >= 4.5


def test_the_numbers_along_a_path(theme):
    on_the_grid = [colour for shade, colour in theme.shades.items() if shade >= Shade.PLAIN]
    assert weakest([theme.badge_colour(role) for role in Role], on_the_grid) >= 4.5


def test_text_in_the_window(theme):
    coloured = [theme.first_player, theme.second_player, theme.accent, *map(theme.colour_of, Role)]
    assert weakest([theme.text, theme.muted, *coloured], [theme.card]) >= 4.5
    assert (
        weakest([theme.text, theme.muted], [theme.window, theme.selected, theme.wrong_fill, theme.plain])
        >= 4.5
    )
    assert weakest([theme.accent], [theme.selected]) >= 4.5
    assert weakest([theme.on_accent], [theme.accent]) >= 4.5


def test_code_on_a_marked_line(theme):
    assert weakest([theme.accent, theme.call, theme.chosen, theme.muted], [theme.current_fill]) >= 4.5


def test_marks_on_any_cell(theme):
    assert weakest(map(theme.colour_of, Role), cells(theme)) >= 3
