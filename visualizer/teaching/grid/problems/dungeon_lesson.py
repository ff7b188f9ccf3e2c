"""The dungeon's guided lesson, and the story of why its table cannot be filled forward."""

from functools import partial

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.grid.dungeon import DUNGEON
from visualizer.solver.grid.problem import Board
from visualizer.teaching.guided import Lesson, LessonPage

_cave = partial(SavedDocument, Board.of(DUNGEON, [[-3, 9, -4], [-1, -4, -3], [-8, -1, -2]]))
_equal_needs = partial(SavedDocument, Board.of(DUNGEON, [[0, 10, 0], [0, -20, 0], [0, 0, -5]]))
_late_monster = partial(SavedDocument, Board.of(DUNGEON, [[0, 0, 0, 0], [-1, -9, 0, -9], [5, 0, 0, -5]]))

LESSON = Lesson(
    msg("Lesson: the dungeon"),
    (
        LessonPage(
            msg("What a cell means"),
            msg(
                "Ask the same question of every cell: to enter here and still reach the goal alive, how "
                "much health do I need? Call that its need. It depends only on what lies ahead, never on "
                "how you came, so one number a cell is enough."
            ),
            _cave(step=0),
        ),
        LessonPage(
            msg("The base case"),
            msg(
                "One cell needs no other: the goal. Its monster takes {loss}, and you must be left with 1, "
                "so you must enter with {need}.",
                loss=2,
                need=3,
            ),
            _cave(step=1),
        ),
        LessonPage(
            msg("The recurrence"),
            msg(
                "From the middle cell you can go right, which needs {right}, or down, which needs {down}. "
                "The choice is yours, so take the smaller. The monster here takes {loss} first, so enter "
                "with {need}. Off the grid the need is infinite, so that way is never chosen.",
                right=6,
                down=4,
                loss=4,
                need=8,
            ),
            _cave(step=5),
        ),
        LessonPage(
            msg("The clamp"),
            msg(
                "This potion gives {gain}, and the better way on needs only {down}. Subtracting says that "
                "you could enter with less than nothing, but the dead drink no potions. So a need is never "
                "below 1. Raising it to 1 is called the clamp.",
                gain=9,
                down=8,
            ),
            _cave(step=8),
        ),
        LessonPage(
            msg("Why this order"),
            msg(
                "A cell reads its right and lower neighbours, so they must be filled before it. Any order "
                "that sweeps away from the goal does that. Here it goes by diagonals: step on, and watch "
                "the same numbers appear."
            ),
            _cave(order="diagonals", step=5),
        ),
        LessonPage(
            msg("The answer"),
            msg(
                "The start's need, {answer}, is the answer. For a route, keep stepping to the neighbour "
                "that needs least. Each of the {cells} cells was worked out once, however many paths "
                "share it.",
                answer=4,
                cells=9,
            ),
            _cave(step=None),
        ),
    ),
)

WHY_NOT_FORWARD = Lesson(
    msg("Why not fill it from the start?"),
    (
        LessonPage(
            msg("Equal needs, unequal health"),
            msg(
                "Suppose that each cell held only the health needed to reach it. Both ringed cells would "
                "hold {need}. Yet you reach one with {rich} health and the other with {poor}, so finishing "
                "needs {from_rich} or {from_poor}. The needs alone cannot tell the goal which.",
                need=1,
                rich=11,
                poor=1,
                from_rich=1,
                from_poor=6,
            ),
            _equal_needs(method="forward", step=8),
            routes=([(0, 0), (0, 1), (0, 2), (1, 2)], [(0, 0), (1, 0), (2, 0), (2, 1)]),
        ),
        LessonPage(
            msg("A fix: keep the health too"),
            msg(
                "Let each cell keep one path, with its need and its sum Σ, and on equal needs prefer the "
                "larger sum. The goal now picks the path that has gained {gain}, and says {answer}. That is "
                "right on this grid, but the method is still wrong.",
                gain=10,
                answer=1,
            ),
            _equal_needs(method="forward", step=None),
        ),
        LessonPage(
            msg("What it throws away"),
            msg(
                "Two paths meet here. One has needed {kept_need} and gained {kept_sum}; the other has needed "
                "{lost_need} and gained {lost_sum}. Neither is better on both counts, yet the cell can keep "
                "only one. It keeps the smaller need.",
                kept_need=1,
                kept_sum=0,
                lost_need=2,
                lost_sum=4,
            ),
            _late_monster(method="forward", step=11),
        ),
        LessonPage(
            msg("It still fails"),
            msg(
                "The last monster takes {loss}, and the path that could survive it is gone. The wrong method "
                "says {wrong}; the answer is {answer}. Filling from the goal has no such trouble: a smaller "
                "need is always better.",
                loss=5,
                wrong=6,
                answer=2,
            ),
            _late_monster(step=None),
            compared="forward",
        ),
    ),
    refutes="forward",
)
