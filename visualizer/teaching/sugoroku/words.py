"""Sugoroku in words: its rules and examples, and chances as people read them."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from visualizer.base.messages import Message, Words, msg
from visualizer.solver.sugoroku.game import PRIME, Game
from visualizer.solver.sugoroku.tables import FIRST
from visualizer.teaching.explanation import Introduction

if TYPE_CHECKING:
    from visualizer.solver.sugoroku.simulation import Roll
    from visualizer.solver.sugoroku.states import GameState

INTRODUCTION = Introduction(
    title=msg("Sugoroku"),
    judge="AtCoder ABC298 E",
    rules=msg(
        "Two players race to square N, taking turns: the first from A with a die of P faces, the second "
        "from B with a die of Q faces. What is the chance that the first player gets there first?"
    ),
    moves=msg("Move on by the number rolled. A roll that would pass N stops on N."),
)

SHORT_CUT = msg(
    "Neither player gets in the other's way, so all that matters is who needs fewer rolls. The first wins "
    "by reaching the goal while the second is still on the way. Add that up over the rounds, and you have "
    "the answer."
)

METHOD_TITLES = {"forward": msg("Chance to reach"), "backward": msg("Chance to win from here")}

EXAMPLES: tuple[tuple[Message, Game], ...] = (
    (msg("A better die against a head start"), Game(20, 1, 3, 6, 5)),
    (msg("Small enough to do by hand"), Game(4, 2, 3, 3, 2)),
    (msg("Moving first is an edge"), Game(100, 1, 1, 10, 10)),
    (msg("Overshoots pile up on the goal"), Game(6, 1, 1, 8, 8)),
    (msg("One-faced dice leave nothing to luck"), Game(6, 4, 2, 1, 1)),
    (msg("A tiny chance is not zero"), Game(100, 1, 1, 2, 12)),
    (msg("A long race magnifies a small edge"), Game(1000, 1, 1, 19, 20)),
)

SMALLEST_SHOWN = 1e-300
_SMALLEST_PLAIN = 1e-4
_LARGEST_WORKED = 10**9
_GLUE = "\N{NO-BREAK SPACE}"


def percentage(chance: float, places: int = 2) -> str:
    """56.33%, or 3.1e-40 if tiny. The solver's chances are 0 or 1 only when exact, and so is this."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < _SMALLEST_PLAIN:
        return _tiny(chance, places)
    text = f"{chance:.{places}%}"
    return f"> 99.{'9' * places}%" if text.startswith("100") else text


def decimal(chance: float, figures: int = 4) -> str:
    """0.5633, on the same terms as `percentage`."""
    if 0 < chance < _SMALLEST_PLAIN:
        return _tiny(chance, figures - 1)
    text = f"{chance:.{figures}g}"
    return f"> 0.{'9' * figures}" if text == "1" and chance < 1 else text


def _tiny(chance: float, figures: int) -> str:
    return "< 1e-300" if chance < SMALLEST_SHOWN else f"{chance:.{figures - 1}e}".replace("e-0", "e-")


def residue_reason(residue: int, fraction: Fraction | None) -> Message:
    """Why the judge's number is this chance. A fraction too long to check by hand gives way to 2/3."""
    if fraction is None or fraction.denominator > _LARGEST_WORKED:
        two_thirds = 2 * pow(3, -1, PRIME) % PRIME
        return msg(
            "A residue stands for a fraction. For example, {residue} stands for 2/3, since {working}.",
            residue=two_thirds,
            working=_working(two_thirds, Fraction(2, 3)),
        )
    if fraction.denominator == 1:
        return msg("The chance is exactly {chance}, so the residue is {chance} too.", chance=residue)
    return msg(
        "The residue stands for {fraction}, since {working}.",
        fraction=str(fraction),
        working=_working(residue, fraction),
    )


def _working(residue: int, fraction: Fraction) -> str:
    """A line may break only before the modulus."""
    return (
        f"{residue} × {fraction.denominator} ≡ {fraction.numerator}".replace(" ", _GLUE)
        + f" (mod{_GLUE}{PRIME})"
    )


def standing(game: Game, state: GameState) -> Words:
    squares = msg("The first player is on {i} and the second on {j}.", i=state.i, j=state.j)
    if game.n in (state.i, state.j):
        return squares, msg("The game is over.")
    return squares, msg("The first rolls next.") if state.turn == FIRST else msg("The second rolls next.")


def roll_in_brief(roll: Roll) -> Message:
    if roll.player == FIRST:
        return msg("● First rolls {face}, to {square}", face=roll.face, square=roll.i)
    return msg("■ Second rolls {face}, to {square}", face=roll.face, square=roll.j)


def roll_in_full(game: Game, roll: Roll, number: int) -> Words:
    """`number` counts both players' rolls, from 1."""
    if roll.player == FIRST:
        moved = msg("The first player rolls {face} and moves to {square}.", face=roll.face, square=roll.i)
    else:
        moved = msg("The second player rolls {face} and moves to {square}.", face=roll.face, square=roll.j)
    return moved, outcome(roll, number) if game.n in (roll.i, roll.j) else ""


def outcome(last: Roll, rolls: int) -> Message:
    if last.player == FIRST:
        return msg("The first player wins in round {number:,}.", number=(rolls + 1) // 2)
    return msg("The second player wins in round {number:,}.", number=rolls // 2)
