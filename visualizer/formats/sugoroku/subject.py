"""How a game is read, saved, copied and solved for a result."""

from typing import cast

from visualizer.base.digits import fraction_digits
from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.formats.file_subject import FileSubject, Query, does_not_apply, in_pieces
from visualizer.formats.judge_input import read_game
from visualizer.formats.parsing.table import numbers_in
from visualizer.solver.sugoroku import answer
from visualizer.solver.sugoroku.game import LETTERS, Game
from visualizer.solver.sugoroku.states import state_table


def _checked(query: Query) -> Query:
    flags = {
        "--mod": query.modulus,
        "--order": query.order,
        "--path": query.path,
        "--compare": query.compared,
    }
    for flag, value in flags.items():
        if value is not None:
            raise InputError(does_not_apply(flag, query.case))
    return query


def _result(query: Query, with_table: bool, progress: Progress) -> dict[str, object]:
    game, tables = cast(Game, query.case), {}
    if with_table:
        layers = state_table(game, query.method, progress=progress).finished
        tables = {"input": game.plain(), "table": tuple(map(in_pieces, layers))}
    rounds, fraction = answer.rounds(game, progress), answer.fraction(game, progress)
    return {
        "answer": str(answer.residue(game, progress)),
        "probability": rounds.probability,
        "fraction": None if fraction is None else fraction_digits(fraction),
        "first_wins_in_round": rounds.first.tolist(),
        "second_wins_in_round": rounds.second.tolist(),
        **tables,
    }


SUBJECT = FileSubject(
    read_table=lambda table, problem, progress: read_game(table, numbers_in(table)),
    json_rows=lambda game, progress: map(str, game.plain()),
    judge_input=lambda game: " ".join(map(str, game.plain())) + "\n",
    checked=_checked,
    answer=lambda query: str(answer.residue(cast(Game, query.case))),
    result=_result,
    shown=("view", "cumulative", "values", "games", "seed"),
    views=("rounds", "race", "loser", "starts", "table", "simulate"),
    numbers=len(LETTERS),
)
