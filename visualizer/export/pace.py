"""How long a frame stays when no speed is asked for."""

import unicodedata

from visualizer.scene.model import Scene
from visualizer.teaching.explanation import PartStyle

MOST_READ = 200  # frames. A longer run is watched, not read.
_GLANCE, _LONGEST, _LETTERS_A_SECOND = 1.0, 15.0, 30
_LETTERS_IN_AN_IDEOGRAPH = 2.5
_USUAL_SPEED, _FASTEST_USUAL_SPEED, _USUAL_SECONDS = 2.0, 25.0, 60


def usual_speed(frames: int) -> float:
    """Frames a second for a run that is watched, to keep it near a minute."""
    return min(max(_USUAL_SPEED, round(frames / _USUAL_SECONDS)), _FASTEST_USUAL_SPEED)


def words_to_read(scene: Scene, language: str) -> list[str]:
    """Without a formula's recurrence in general, which is the same from step to step."""
    return [
        part.text
        for one in (scene.explanation, scene.compared)
        if one
        for part in one.parts(language)
        if part.style is not PartStyle.GENERAL
    ]


def reading_seconds(text: str) -> float:
    letters = sum(_LETTERS_IN_AN_IDEOGRAPH if unicodedata.east_asian_width(one) == "W" else 1 for one in text)
    return round(min(_GLANCE + letters / _LETTERS_A_SECOND, _LONGEST), 1)
