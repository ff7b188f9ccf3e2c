"""The guided lessons, by the name of their problem."""

from visualizer.lessons import guided_dungeon, guided_max_score, guided_sugoroku

LESSONS = {
    "dungeon": guided_dungeon.LESSON,
    "max-score": guided_max_score.LESSON,
    "sugoroku": guided_sugoroku.LESSON,
}
WHY_NOT_LESSONS = {"dungeon": guided_dungeon.WHY_NOT_FORWARD}
