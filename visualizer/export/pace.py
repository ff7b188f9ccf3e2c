"""How long each step stays when no speed is asked for: slow while it is new, then quicker."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from visualizer.base.messages import Message, Words
from visualizer.scene.model import Role, Scene
from visualizer.teaching.explanation import PartStyle

REST = 4.0  # seconds on the last frame
_GLANCE, _LONGEST, _LETTERS_A_SECOND = 1.0, 4.5, 30
_LETTERS_IN_AN_IDEOGRAPH = 2.5
_FAMILIAR, _FADING = 1.5, 0.45  # A kind's time falls to so many seconds, by this factor a step.
_SHORT_RUN, _LONG_RUN, _SECONDS_A_FRAME = 36.0, 80.0, 0.27  # without the first frame and the last
_TRACEBACK_SHARES = 0.3, 0.38  # of the time: the least that it may claim, and the most
_LINGERING_SHARE = 0.3  # of a part's time: the most that its slow steps add
_MOST_STUDIED = 200  # frames of a part. Making every scene of a long run would double an export's time.


def paced(
    steps: Sequence[int], fill_steps: int, scene_at: Callable[[int], Scene], language: str, *, sampled: bool
) -> dict[int, float]:
    """The seconds of each step. The first is given time to state the problem, and the last is a rest.

    The others share a budget that grows with their number, within limits, so a 4×4 grid takes about 40 s and
    no run takes 90. The traceback has its own part of it, or a long fill would leave it a blink.
    A `sampled` fill skips steps, so it has none that are worth dwelling on.
    """
    between = steps[1:-1]
    fill, traceback = ([step for step in between if (step > fill_steps) == late] for late in (False, True))
    budget = min(max(_SECONDS_A_FRAME * len(between), _SHORT_RUN), _LONG_RUN)
    least, most = _TRACEBACK_SHARES
    share = min(max(len(traceback) / max(len(between), 1), least), most) if fill else 1

    def lingering(part: Sequence[int]) -> list[float]:
        return _lingering([scene_at(step) for step in part[:_MOST_STUDIED]], language)

    ending = _fitted(traceback, lingering(traceback), budget * share)
    filling = _fitted(fill, [] if sampled else lingering(fill), budget - sum(ending.values()))
    return {steps[0]: REST, **filling, **ending, steps[-1]: REST}


def _lingering(scenes: Sequence[Scene], language: str) -> list[float]:
    """How much longer than a familiar step each would like: time to read it, less at each repeat."""
    seen: Counter[Hashable] = Counter()
    extras = []
    for scene in scenes:
        kind = _kind_of(scene)
        extras.append(max(_reading_seconds(scene, language) - _FAMILIAR, 0) * _FADING ** seen[kind])
        seen[kind] += 1
    return extras


def _fitted(steps: Sequence[int], extras: Sequence[float], budget: float) -> dict[int, float]:
    """Short of time, the familiar steps give up more of theirs than the new ones."""
    if not steps:
        return {}
    wanted = sum(extras)
    granted = min(wanted, max(budget * _LINGERING_SHARE, budget - _FAMILIAR * len(steps)))
    seconds = dict.fromkeys(steps, min(_FAMILIAR, (budget - granted) / len(steps)))
    for step, extra in zip(steps, extras if wanted else (), strict=False):
        seconds[step] += extra * granted / wanted
    return seconds


def _kind_of(scene: Scene) -> Hashable:
    """In the fill, a choice is new after steps with one way to go, and a tie after clear choices."""
    if scene.counter:
        return _template(scene.explanation.title)
    roles = [arrow.role for panel in scene.panels for arrow in panel.arrows]
    return scene.kind, len(roles) > 1, roles.count(Role.CHOSEN) > 1


def _template(words: Words) -> Hashable:
    """What two titles share if only their numbers differ."""
    if isinstance(words, Message):
        return words.id
    return tuple(map(_template, words)) if isinstance(words, tuple) else ""


def _reading_seconds(scene: Scene, language: str) -> float:
    """Without a formula's recurrence in general, which is the same from step to step."""
    letters = sum(
        _LETTERS_IN_AN_IDEOGRAPH if unicodedata.east_asian_width(letter) == "W" else 1
        for one in (scene.explanation, scene.compared)
        if one
        for part in one.parts(language)
        if part.style is not PartStyle.GENERAL
        for letter in part.text
    )
    return min(_GLANCE + letters / _LETTERS_A_SECOND, _LONGEST)
