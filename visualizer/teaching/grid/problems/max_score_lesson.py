"""Max score's guided lesson."""

from functools import partial

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.max_score import MAX_SCORE
from visualizer.solver.grid.problem import Board
from visualizer.teaching.guided import Lesson, LessonPage

_board = partial(SavedDocument, Board.from_letters(MAX_SCORE, ["E2X4", "2131", "X32S"]))

LESSON = Lesson(
    msg("Lesson: max score"),
    (
        LessonPage(
            msg("What a cell means"),
            msg(
                "The problem asks two things, so each cell holds two numbers: the best score from here to "
                "E, and how many paths get it. The score alone decides what is best. The count rides along."
            ),
            _board(step=0),
        ),
        LessonPage(
            msg("The base case"),
            msg(
                "On E there is nothing left to collect, so the score is {score}. The count is {paths}, for "
                "the path that stays where it is. Every other count is built from this one.",
                score=0,
                paths=1,
            ),
            _board(step=1),
        ),
        LessonPage(
            msg("No path is not a score of 0"),
            msg(
                "This cell has {coins} coins, but its only move runs into a wall. It holds no score at all. "
                "If it held a number, its neighbours would build on a path that does not exist.",
                coins=4,
            ),
            _board(step=4),
        ),
        LessonPage(
            msg("The recurrence: a tie adds"),
            msg(
                "Take the best score of the three neighbours, and add this cell's coins. Here up and left "
                "tie on {best}, so the score is {score}. Their paths begin with different moves, so the "
                "counts add up to {paths}.",
                best=2,
                score=3,
                paths=2,
            ),
            _board(step=6),
        ),
        LessonPage(
            msg("The recurrence: better replaces"),
            msg(
                "Left offers {best}, and up-left only {worse}. Paths that are not the best do not count, "
                "so this cell takes the {paths} paths from the left and no others.",
                best=3,
                worse=2,
                paths=2,
            ),
            _board(step=7),
        ),
        LessonPage(
            msg("Why this order"),
            msg(
                "A cell reads the cells that its moves lead to, which all lie nearer to E. So the table "
                "fills outward from E, against the direction of the walk. Columns work as well as rows: "
                "step on and see."
            ),
            _board(order="columns", step=5),
        ),
        LessonPage(
            msg("The answer"),
            msg(
                "S holds the answer: a score of {score}, by {paths} paths. They were counted without being "
                "listed. On a large board the count grows huge, so a judge asks for its remainder.",
                score=8,
                paths=4,
            ),
            _board(step=None),
        ),
    ),
)
