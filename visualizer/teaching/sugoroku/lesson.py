"""Sugoroku's guided lesson."""

from functools import partial

from visualizer.base.messages import msg
from visualizer.formats.reading import SavedDocument
from visualizer.solver.sugoroku.game import Game
from visualizer.teaching.guided import Lesson, LessonPage

_race = partial(SavedDocument, Game(4, 1, 2, 2, 2))

LESSON = Lesson(
    msg("Lesson: sugoroku"),
    (
        LessonPage(
            msg("What a state means"),
            msg(
                "To go on with a game you need three facts: each player's square, and whose turn it is. "
                "That is a state. The row is the first player's square, the column is the second's, and "
                "each turn has a table. A cell holds the chance of reaching its state."
            ),
            _race(step=0),
        ),
        LessonPage(
            msg("The base case"),
            msg(
                "Every game begins on squares {a} and {b} with the first player to move, so that state has "
                "chance 1. Its first roll splits this among the die's {faces} faces, {share} to each.",
                a=1,
                b=2,
                faces=2,
                share=0.5,
            ),
            _race(step=1),
        ),
        LessonPage(
            msg("The recurrence"),
            msg(
                "Each state pushes its chance on, in equal shares, to the states that its roll leads to. "
                "This one has {chance}. Both faces end on the goal, since a roll stops there, so both "
                "shares of {share} pile up in one state.",
                chance=0.25,
                share=0.125,
            ),
            _race(step=5),
        ),
        LessonPage(
            msg("Why this order"),
            msg(
                "A state may push only once all of its own chance has arrived. Tokens never move back, so "
                "taking the squares in rising order is safe. This state got its {chance} at step {step}, "
                "and no later state can add to it.",
                chance=0.125,
                step=3,
            ),
            _race(step=6),
        ),
        LessonPage(
            msg("The answer"),
            msg(
                "Add up the states in which the first player stands on the goal: {answer}, or {fraction}. "
                "A judge wants the residue {residue}, which stands for that fraction modulo the prime.",
                answer=0.375,
                fraction="3/8",
                residue=623902721,
            ),
            _race(step=None),
        ),
        LessonPage(
            msg("The same, from the end"),
            msg(
                "Now a cell holds the chance of winning from its state. Finished games are 1 or 0, and "
                "every other state is the average over its die. The start holds {answer}: another table, "
                "the same answer.",
                answer=0.375,
            ),
            _race(method="backward", step=None),
        ),
        LessonPage(
            msg("A short cut"),
            msg(
                "The players never get in each other's way, so it is enough to know how many rolls each one "
                "takes. The first wins by taking no more than the second. Here that happens only in round "
                "{round}, with chance {answer}.",
                round=2,
                answer=0.375,
            ),
            _race(step=0),
            view="rounds",
        ),
    ),
)
