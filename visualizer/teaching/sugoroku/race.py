"""Each turn of the race, explained."""

from collections.abc import Sequence

import numpy as np

from visualizer.base.formula import (
    Expression,
    Formula,
    FormulaLine,
    Leaf,
    Operation,
    general_line,
    joined,
    pieces_for,
    values_line,
)
from visualizer.base.messages import Words, msg
from visualizer.base.numbers import ABOUT
from visualizer.solver.sugoroku.race import SLIGHT, Race, rolls_after
from visualizer.teaching.explanation import Explanation
from visualizer.teaching.sugoroku.formulas import relation, result, written
from visualizer.teaching.sugoroku.words import percentage

_MOST_TERMS = 6
_SIGN_OF_A_BOUND = {">": "1", "<": "0"}


def opening() -> Explanation:
    return Explanation(
        msg("Before the first roll"),
        msg(
            "We know just where both players are. With every roll we know less, "
            "so each token spreads out into a chance for each square."
        ),
    )


def worked_square(race: Race, turn: int) -> int | None:
    """The mover's likeliest square, for as long as the goal is as good as out of reach."""
    runner, number = race.runners[1 - turn % 2], (turn + 1) // 2
    if runner.short[number] < 1 - SLIGHT:
        return None
    standing = runner.standing(number)
    return standing.square + int(standing.chances.round(12).argmax())


def turn_explained(race: Race, turn: int, hidden: bool) -> Explanation:
    mover, number = 1 - turn % 2, (turn + 1) // 2
    title = (
        msg("Round {number:,}: the second player rolls", number=number)
        if mover
        else msg("Round {number:,}: the first player rolls", number=number)
    )
    square = worked_square(race, turn)
    sentence, formula = _spreading(race, turn, square) if square else _arriving(race, turn, hidden)
    return Explanation(title, sentence, formula)


def _spreading(race: Race, turn: int, square: int) -> tuple[Words, Formula]:
    mover, number = 1 - turn % 2, (turn + 1) // 2
    runner = race.runners[mover]
    before = runner.standing(number - 1)
    sources = [one for one in range(square - runner.faces, square) if one in before.squares]
    chances = [before.chance_on(source) for source in sources]
    total, sign = _sum(chances, bracketed=True), relation(chances)
    rule = (
        msg("= (old chances on {low} to {high}) ÷ faces", low=str(sources[0]), high=str(sources[-1]))
        if sources[1:]
        else msg("= (old chance on {square}) ÷ faces", square=str(sources[0]))
    )
    sentence = (
        msg("Each square shares its chance equally among the squares that one roll can reach."),
        msg("It is very unlikely that this roll reaches the goal.")
        if runner.arrives[number]
        else msg("The goal is still out of reach."),
    )
    return sentence, Formula.of(
        msg("chance on square {square}", square=str(square)),
        general_line(rule),
        values_line(joined(" ÷ ", total, Leaf(str(runner.faces))), f" {sign}"),
        result(runner.standing(number).chance_on(square), None, sign),
    )


def _arriving(race: Race, turn: int, hidden: bool) -> tuple[Words, Formula]:
    mover, rolls = 1 - turn % 2, rolls_after(turn)
    number = rolls[mover]
    arrives = float(race.runners[mover].arrives[number])
    short = float(race.runners[1 - mover].short[rolls[1 - mover]])
    sign = relation([arrives, short])
    sentence = (
        msg("The chance of reaching the goal with this very roll is {chance}.", chance=percentage(arrives)),
        msg("That wins only if the other player is not there yet.")
        if short < 1
        else msg("The other player cannot be there yet, so that always wins."),
    )
    target = (
        msg("second wins in round {number}", number=str(number))
        if mover
        else msg("first wins in round {number}", number=str(number))
    )
    return sentence, Formula.of(
        target,
        general_line(msg("= arrives now × other is not there")),
        values_line(joined(" × ", _chance(arrives), _chance(short)), f" {sign}"),
        result(None if hidden else float(race.wins[mover][number - 1]), None, sign),
    )


def ending(race: Race, hidden: bool) -> Explanation:
    """The sum of the first player's bars, but for those too slight to change it."""
    title, target = msg("Add up the bars"), msg("first wins")
    rule = general_line(msg("= the first player's bars, added up"))
    sentence: Words = msg("A game is won in exactly one round, so the rounds' chances add up.")
    if any(wins[rolls:].any() for wins, rolls in zip(race.wins, rolls_after(race.turns), strict=True)):
        sentence = msg("Almost every game is over by now, and the later rounds add very little."), sentence
    if hidden:
        return Explanation(title, sentence, Formula.of(target, rule, result(None, None)))
    wins, total = race.wins[0], race.rounds.probability
    seen = np.flatnonzero(wins > total * SLIGHT)
    terms: list[float] = wins[seen].tolist()
    sign = relation(terms) if len(seen) == np.count_nonzero(wins) else ABOUT
    if len(terms) > _MOST_TERMS:
        starts = [0, *(run[0] for run in np.array_split(seen, _MOST_TERMS)[1:])]
        terms, sign = np.add.reduceat(wins, starts).tolist(), ABOUT
        sentence = sentence, msg("There are many, so here they are added in groups.")
    lines: list[FormulaLine] = [values_line(_sum(terms), f" {sign}")] if terms[1:] else []
    return Explanation(title, sentence, Formula.of(target, rule, *lines, result(total, None, sign)))


def won_so_far(race: Race, rolls: Sequence[int]) -> Words:
    chances = [race.won_by(player, rolls[player]) for player in (0, 1)]
    if not any(chances):
        return ""
    first, second = map(percentage, chances)
    return msg(
        "By now the first player has won {first} of games, and the second {second}.",
        first=first,
        second=second,
    )


def _chance(value: float) -> Leaf:
    """A chance next to 0 or 1 is rounded to it, since “> 0.9999” cannot stand in a sum."""
    text = written(value)
    return Leaf(_SIGN_OF_A_BOUND.get(text[0], text))


def _sum(chances: Sequence[float], *, bracketed: bool = False) -> Expression:
    """A long one loses its middle."""
    terms: list[Expression] = [_chance(chance) for chance in chances]
    if len(terms) > _MOST_TERMS:
        terms[2:-1] = ["…"]
    ends = ("(", ")") if bracketed and terms[1:] else ("", "")
    return Operation(pieces_for(len(terms), ends[0], " + ", ends[1]), tuple(terms))
