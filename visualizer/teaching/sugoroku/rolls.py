"""Where the players stand and what they roll, in words."""

from visualizer.base.messages import Message, Words, msg
from visualizer.solver.sugoroku.game import Game
from visualizer.solver.sugoroku.simulation import Roll
from visualizer.solver.sugoroku.states import GameState
from visualizer.solver.sugoroku.tables import FIRST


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
