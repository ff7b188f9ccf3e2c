"""How a grid is read, saved, copied and solved for a result."""

from dataclasses import replace
from typing import cast

import numpy as np

from visualizer.base.digits import digits
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress, unwatched
from visualizer.formats.file_subject import FileSubject, Pieces, Query, does_not_apply, in_pieces
from visualizer.formats.grid.copying import as_judge_input, json_rows
from visualizer.formats.grid.tables import read_grid
from visualizer.solver.grid.orders import ORDERS, RECURSIVE, WalkTrace
from visualizer.solver.grid.problem import Board
from visualizer.solver.grid.recursion import check_recursive_size
from visualizer.solver.grid.solution import Solution, answer_alone, order_in_use, order_of
from visualizer.solver.library import table_rows
from visualizer.solver.subject import method_of

_PAIRS_PER_PIECE = 10_000


def _checked(query: Query) -> Query:
    board = cast(Board, query.case)
    problem, methods = board.problem, [query.method]
    if query.modulus is not None and problem.answer is not None:
        raise InputError(does_not_apply("--mod", board))
    if query.compared == query.method:
        raise InputError(msg("The {method} method cannot be compared with itself.", method=query.method))
    methods += [method_of(problem, query.compared)] if query.compared is not None else []
    ordered = next((name for name in methods if order_in_use(problem, name, None)), query.method)
    order = order_of(problem.methods[ordered], query.order)
    if order == RECURSIVE:
        check_recursive_size(board.cells.size)
    wrong = msg("The {method} method is wrong on purpose: its answer can be too high.", method=query.method)
    return replace(query, order=order, note=wrong if problem.methods[query.method].wrong else None)


def _answer(query: Query) -> str:
    board = cast(Board, query.case)
    if query.path is None and query.modulus is None:
        return answer_alone(board, query.method)
    return str(_fields(query, Solution.of(board, query.method), unwatched)["answer"])


def _result(query: Query, with_table: bool, progress: Progress) -> dict[str, object]:
    solution = Solution.of(cast(Board, query.case), query.method, progress)
    order = order_in_use(solution.board.problem, query.method, query.order)
    return _fields(query, solution, progress) | (_tables(solution, order, progress) if with_table else {})


def _fields(query: Query, solution: Solution, progress: Progress) -> dict[str, object]:
    counts = solution.paths.count(progress)
    return {
        "answer": solution.answer(counts) if query.modulus is None else digits(counts.total % query.modulus),
        "paths": digits(counts.total),
        "path": solution.paths.first if query.path is None else counts.path(query.path),
    }


def _tables(solution: Solution, order: str | None, progress: Progress) -> dict[str, object]:
    board, trace = solution.board, solution.trace(order, progress)
    fields: dict[str, object] = {
        "input": board.letters() if board.problem.lettered else in_pieces(board.cells)
    }
    if isinstance(trace, WalkTrace):
        return fields | {"table": None, "fill_order": None}
    rows = table_rows(trace.table, trace.values_at(len(trace)).filled)
    fields["table"] = Pieces(([row] for row in rows), board.shape[0])
    fields["fill_order"] = in_pieces(trace.fill_order(), _PAIRS_PER_PIECE)
    if (survivors := solution.survivors(progress)) is not None:
        fields["survives"] = in_pieces(np.argwhere(survivors), _PAIRS_PER_PIECE)
    if surviving := solution.surviving(progress):
        fields["surviving_paths"] = None if surviving.paths is None else digits(surviving.paths)
    return fields


SUBJECT = FileSubject(
    read_grid,
    json_rows,
    as_judge_input,
    _checked,
    _answer,
    _result,
    ORDERS,
    shown=("compare", "path", "survivors", "view", "memo"),
    views=("table", "tree", "both"),
    has_walls=lambda problem: problem.wall is not None,
)
