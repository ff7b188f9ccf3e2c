"""Random inputs within the rules, from small to large. Faults hide in ties and at the extremes."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any, Literal, NamedTuple

from visualizer.base.messages import InputError, Words, msg
from visualizer.judge.rules.building import MOST_VALUES, Builder, Plan, Slot, Stuck, TooLarge
from visualizer.judge.rules.evaluation import Path, Values
from visualizer.judge.rules.graphs import as_binary_tree
from visualizer.judge.rules.mending import Mender
from visualizer.judge.rules.model import Rules, size_of
from visualizer.judge.spec import EXTREME, LARGE, LARGEST, SMALL

_Manner = Literal["few", "any", "ends", "least", "most", "rising"]
_WHOLE = 10**4_001  # a reach that takes in every value
_TRIES, _LARGE_TRIES, _PROOF_TRIES = 12, 3, 300
_LONG = 200


class Made(NamedTuple):
    kind: Words
    values: Values


class _Style(NamedTuple):
    size: int  # about how long a list is
    reach: int  # how far a value is from the one nearest to zero
    manner: _Manner
    is_full: bool = False  # whether every list is as long as `size` lets it be


class _Maker(Builder):
    def __init__(self, plan: Plan, chance: Random, style: _Style) -> None:
        super().__init__(plan)
        self._chance, self._style = chance, style
        self._palettes: dict[Any, list[Any]] = defaultdict(list)
        self._alphabet_start = chance.choice([0, 0, 0, chance.randrange(64)])

    def choose(self, path: Path, slot: Slot) -> Any:
        chance, style = self._chance, self._style
        if slot.options is None and slot.least == slot.most:
            return slot.least
        if slot.is_size and slot.options is None:
            most = min(slot.most, max(style.size, slot.least + (style.size > 1 and not style.is_full)))
            return most if style.is_full else max(chance.randint(slot.least, most) for _ in range(2))
        if not slot.spot.positions and slot.options is None:
            return self._alone(slot)
        if style.manner == "rising" and slot.options is None:
            least, most = _window(slot, style.reach)
            return min(most, least + sum(path[1:]))
        if style.manner == "any" and slot.options is None:
            return chance.randint(*_window(slot, style.reach))
        palette = self._palettes[slot.spot]
        if not palette:
            palette += self._palette(slot)
        chosen = chance.choice(palette)
        if slot.options is not None:
            return chosen if chosen in slot.options else chance.choice(slot.options)
        return chosen if slot.least <= chosen <= slot.most else chance.randint(*_window(slot, style.reach))

    def choose_many(self, whole: Path, slot: Slot, count: int) -> list[Any]:
        if self._style.manner == "rising":
            return super().choose_many(whole, slot, count)
        if self._style.manner == "any" and slot.options is None:
            least, most = _window(slot, self._style.reach)
            if most - least < 2**40:
                return self._chance.choices(range(least, most + 1), k=count)
            return super().choose_many(whole, slot, count)
        palette = self._palettes[slot.spot]
        if not palette:
            palette += self._palette(slot)
        return self._chance.choices(palette, k=count)

    def _alone(self, slot: Slot) -> int:
        """A value outside the lists is often a target for their sum, so it may reach further."""
        chance, style = self._chance, self._style
        if style.manner == "most" or style.size > _LONG:
            return int(_window(slot, style.reach * style.size)[1])
        if style.manner == "least":
            return int(slot.least)
        if style.manner == "ends" and chance.random() < 0.6:
            return int(chance.choice(self._palette(slot)))
        reach = min(style.reach, 10 ** chance.randint(1, 18)) * chance.choice([1, 1, style.size])
        return chance.randint(*_window(slot, reach))

    def _palette(self, slot: Slot) -> list[Any]:
        chance, manner, reach = self._chance, self._style.manner, self._style.reach
        if (options := slot.options) is not None:
            if manner in ("least", "most"):
                return [options[0 if manner == "least" else -1]]
            if manner == "ends":
                return [options[0], options[-1]]
            # Two strings share their few letters, and a sign such as '*' is never left out.
            letters = [one for one in options if isinstance(one, str) and one.isalpha()]
            start = self._alphabet_start % max(1, len(letters))
            kept = (letters[start:] + letters[:start])[: 2 if manner == "few" else reach + 1]
            signs = [one for one in options if one not in letters]
            if manner == "few" and len(signs) > 3:
                signs = chance.sample(signs, 3)
            return [one for one in kept + signs for _ in range(chance.choice([1, 1, 3]))]
        least, most = _window(slot, reach)
        if manner == "few":
            return [chance.randint(least, most) for _ in range(chance.randint(2, 3))]
        ends = [least, most, min(least + 1, most), max(most - 1, least), min(max(0, least), most)]
        return {"least": [least], "most": [most]}.get(manner, [least, most, chance.choice(ends)])

    def mend(self) -> None:
        Mender(self, self._chance, self._loosen).mend()

    def _loosen(self) -> None:
        style = self._style
        self._style = style._replace(
            manner="any", reach=min(_WHOLE, style.reach + style.reach // 4 + 1), is_full=False
        )
        self._palettes.clear()


def _window(slot: Slot, reach: int) -> tuple[int, int]:
    if slot.scale > 1:
        reach *= slot.scale
    middle = min(max(0, slot.least), slot.most)
    return max(slot.least, middle - reach), min(slot.most, middle + reach)


def _attempt(plan: Plan, chance: Random, style: _Style) -> Values:
    values = _Maker(plan, chance, style).build()
    for name in sorted(plan.rules.trees):
        values[name] = as_binary_tree(chance, values[name])
    if size_of(values) > MOST_VALUES:
        raise TooLarge
    return values


def _legal(plan: Plan, chance: Random, style: _Style) -> Values | None:
    """Tries again with other values, and then with less, until the rules hold."""
    failures = 0
    while failures < (_TRIES if style.size <= _LONG else _LARGE_TRIES) and style.size:
        try:
            if plan.rules.broken_by(values := _attempt(plan, chance, style)) is None:
                return values
        except TooLarge:
            style = style._replace(size=style.size * 2 // 3)
            continue
        except Stuck:
            pass
        failures += 1
        if style.size > _LONG:
            style = style._replace(size=max(_LONG, style.size // 30), manner="any")
            failures *= style.size > _LONG
        elif failures % 3 == 0:
            size = style.size // 2 if style.size > 8 else style.size + 1
            style = _Style(size, style.reach + 2, "any")
    return None


def _styles(chance: Random, plenty: int) -> Iterator[tuple[Words, _Style]]:
    def manner() -> _Manner:
        return "few" if chance.random() < 0.35 else "any"

    yield SMALL, _Style(1, 0, "least", is_full=True)
    for size, count in (1, 1), (2, 2), (3, 3), (4, 4), (5, 4), (6, 3), (8, 3):
        for _ in range(count * plenty):
            yield SMALL, _Style(size, chance.choice([1, 2, 3, 5, 9, 9, 20]), manner())
    for size in 10, 13, 16:
        for _ in range(plenty):
            yield LARGE, _Style(size, chance.choice([2, 5, 9, 30, 100]), manner())
    ends: tuple[_Manner, ...] = ("least", "most", "ends", "any")
    for size in 1, 2, 3, 6:
        for one in (*ends, *ends[2:] * (plenty // 4)):
            yield EXTREME, _Style(size, _WHOLE, one, is_full=one in ends[:2])
    for size in 25, 60, _LONG:
        for _ in range(1 + plenty // 4):
            yield LARGE, _Style(size, chance.choice([1, 3, 30, 1_000]), manner())
        yield LARGE, _Style(size, chance.choice([1, 2]), chance.choice(ends[:2]), is_full=True)
    for size in 10, 60:  # Random values have no long increasing run, and so few paths to count along one.
        yield LARGE, _Style(size, 2 * size, "rising", is_full=True)
    yield LARGEST, _Style(2_000, _WHOLE, "any", is_full=True)
    yield LARGEST, _Style(MOST_VALUES, _WHOLE, "any", is_full=True)
    yield LARGEST, _Style(MOST_VALUES, _WHOLE, "most", is_full=True)


def made_inputs(rules: Rules, chance: Random, plenty: int = 1) -> Iterator[Made]:
    """Makes each as it is asked for. `plenty` multiplies the random ones. Some may be the same."""
    if rules.names:
        plan = Plan(rules)
        for kind, style in _styles(chance, plenty):
            if (values := _legal(plan, chance, style)) is not None:
                yield Made(kind, values)


def exceeds_cap(rules: Rules) -> bool:
    """Returns whether the rules allow an input of more values than are ever made."""
    try:
        return _Maker(Plan(rules), Random(0), _Style(_WHOLE, 0, "most", is_full=True)).measure() > MOST_VALUES
    except Stuck as stuck:
        return isinstance(stuck, TooLarge)


def check_agreement(rules: Rules) -> None:
    """Raises InputError if the rules contradict each other, or an example."""
    plan = Plan(rules)
    if len(clash := plan.bounds.clash) == 1:
        raise InputError(msg("No input can obey the rule “{rule}”.", rule=clash[0]))
    if clash:
        raise InputError(
            msg("The rules “{one}” and “{other}” contradict each other.", one=clash[0], other=clash[-1])
        )
    for number, example in enumerate(rules.examples if rules.names else (), 1):
        try:
            broken = rules.broken_by(rules.values_of(example))
        except InputError as error:
            raise InputError(error.message.at(msg("Example {number}", number=number))) from None
        if broken:
            raise InputError(msg("Example {number} breaks the rule “{rule}”.", number=number, rule=broken))
    if rules.names and not rules.samples:
        _check_that_some_input_exists(plan)


def _check_that_some_input_exists(plan: Plan) -> None:
    chance, broken = Random(0), None
    for attempt in range(_PROOF_TRIES):
        with suppress(Stuck):
            values = _attempt(plan, chance, _Style(1 + attempt % 8, 1 + attempt, "any"))
            if (broken := plan.rules.broken_by(values)) is None:
                return
    if broken:
        raise InputError(msg("No input was found that obeys “{rule}” and the other rules.", rule=broken))
    raise InputError(msg("No input was found that obeys all of the rules."))
