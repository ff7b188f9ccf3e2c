"""How long each step stays when no speed is asked for: slow while it is new, then quicker."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence

from visualizer.base.messages import Message, Words, say
from visualizer.scene.model import Role, Scene
from visualizer.teaching.explanation import PartStyle

REST = 4.0  # seconds on the last frame
_GLANCE, _LONGEST, _LETTERS_A_SECOND = 1.0, 4.5, 30
_LETTERS_IN_AN_IDEOGRAPH = 2.5
_FAMILIAR, _FADING = 1.5, 0.2  # A kind's time falls to so many seconds, by this factor a step.
_SHORT_RUN, _LONG_RUN, _SECONDS_A_FRAME = 36.0, 80.0, 0.27  # without the first frame and the last
_TRACEBACK_SHARES = 0.3, 0.5  # of the time: the least that it may claim, and the most
_LINGERING = 22.0  # seconds that the slow steps may add, however little that leaves for the repeats
_LINGERING_SHARE, _BLINK = 0.6, 0.15  # They may add up to this share, while a repeat keeps these seconds.
_LONGEST_NEWS = 8.0  # seconds that one step of a traceback may ask for
_MOST_STUDIED = 200  # frames of a part. Making every scene of a long run would double an export's time.


def paced(
    steps: Sequence[int], fill_steps: int, scene_at: Callable[[int], Scene], language: str, *, sampled: bool
) -> dict[int, float]:
    """The seconds of each step. The first is given time to state the problem, and the last is a rest.

    The others share a budget that grows with their number, within limits, so a 4×4 grid takes about 40 s and
    no run takes 90. Steps that say something new are served first, wherever they come. Of what is left,
    the traceback has its own part, or a long fill would leave it a blink.
    A `sampled` fill skips steps, so it has none that are worth dwelling on.
    """
    between = steps[1:-1]
    fill, traceback = ([step for step in between if (step > fill_steps) == late] for late in (False, True))
    budget = min(max(_SECONDS_A_FRAME * len(between), _SHORT_RUN), _LONG_RUN)
    least, most = _TRACEBACK_SHARES
    share = min(max(len(traceback) / max(len(between), 1), least), most) if fill else 1

    def scenes(part: Sequence[int]) -> list[Scene]:
        return [scene_at(step) for step in part[:_MOST_STUDIED]]

    extras = dict(zip(fill, [] if sampled else _lingering(scenes(fill), language), strict=False))
    extras |= zip(traceback, _news(scenes(traceback), language), strict=False)
    wanted = sum(extras.values())
    spare = min(budget * _LINGERING_SHARE, budget - _BLINK * len(between))
    granted = min(wanted, max(_LINGERING, spare, budget - _FAMILIAR * len(between)))
    ending = _evenly(traceback, (budget - granted) * share)
    seconds = _evenly(fill, budget - granted - sum(ending.values())) | ending
    for step, extra in extras.items() if wanted else ():
        seconds[step] += extra * granted / wanted
    return {steps[0]: REST, **seconds, steps[-1]: REST}


def _evenly(steps: Sequence[int], budget: float) -> dict[int, float]:
    return {step: min(_FAMILIAR, budget / len(steps)) for step in steps}


def _lingering(scenes: Sequence[Scene], language: str) -> list[float]:
    """How much longer than a familiar step each would like: time to read it, less at each repeat."""
    seen: Counter[Hashable] = Counter()
    extras = []
    for scene in scenes:
        kind = _kind_of(scene)
        extras.append(max(_reading_seconds(scene, language) - _FAMILIAR, 0) * _FADING ** seen[kind])
        seen[kind] += 1
    return extras


def _news(scenes: Sequence[Scene], language: str) -> list[float]:
    """The time to read what each step says for the first time. Other numbers do not make a sentence new."""
    seen: set[Hashable] = set()
    extras = []
    for scene in scenes:
        said = [one.sentence for one in (scene.explanation, scene.compared) if one]
        new = {_template(one): one for one in _sentences((*said,)) if _template(one) not in seen}
        seen.update(new)
        letters = sum(_letters(say(one, language)) for one in new.values())
        extras.append(min(_GLANCE + letters / _LETTERS_A_SECOND, _LONGEST_NEWS) if new else 0)
    return extras


def _sentences(words: Words) -> Iterator[Words]:
    if isinstance(words, tuple):
        for part in words:
            yield from _sentences(part)
    elif words:
        yield words


def _kind_of(scene: Scene) -> Hashable:
    """In the fill, a choice is new after steps with one way to go, and a tie after clear choices."""
    if scene.counter:
        return _template(scene.explanation.title)
    roles = [arrow.role for panel in scene.panels for arrow in panel.arrows]
    return scene.kind, len(roles) > 1, roles.count(Role.CHOSEN) > 1


def _template(words: Words) -> Hashable:
    """What two titles or sentences share if only their numbers differ."""
    if isinstance(words, Message):
        return words.id
    return tuple(map(_template, words)) if isinstance(words, tuple) else ""


def _reading_seconds(scene: Scene, language: str) -> float:
    """Without a formula's recurrence in general, which is the same from step to step."""
    letters = sum(
        _letters(part.text)
        for one in (scene.explanation, scene.compared)
        if one
        for part in one.parts(language)
        if part.style is not PartStyle.GENERAL
    )
    return min(_GLANCE + letters / _LETTERS_A_SECOND, _LONGEST)


def _letters(text: str) -> float:
    return sum(_LETTERS_IN_AN_IDEOGRAPH if unicodedata.east_asian_width(one) == "W" else 1 for one in text)
