from shutil import which

import pytest

from visualizer.languages.running import record
from visualizer.scene.program.practice import PracticeScenes
from visualizer.teaching.practice.exercise import Question
from visualizer.teaching.practice.session import HowAnswered, Practice
from visualizer.teaching.program.exercise import ProgramExercise
from visualizer.teaching.program.gallery import gallery


@pytest.mark.parametrize("entry", gallery(), ids=lambda entry: entry.name)
def test_every_answer_can_be_clicked_or_typed(entry):
    if (compiler := {"cpp": "g++", "java": "javac"}.get(entry.program.language)) and not which(compiler):
        pytest.skip(f"needs {compiler}")
    recording = record(entry.program)
    if recording.main is None:
        assert recording.calls is not None  # A plain recursion has only its calls.
        return
    table = recording.table(recording.main)
    exercise, scenes = ProgramExercise(table, entry.program.source, int), PracticeScenes(recording, table)
    practice = Practice(exercise)
    while question := practice.question:
        panels = range(len(scenes.scene(practice).panels))
        if question is Question.VALUE:
            practice.claim({0: exercise.printed.upper()})
        else:
            unfound = [read for read in exercise.reads() if read not in practice.found]
            wanted = {Question.NEXT: [exercise.cell], Question.READS: unfound}.get(
                question, exercise.winners()
            )
            in_sight = [
                one for one in wanted for at in panels if scenes.place_at(at, scenes.cell_of(one)) == one
            ]
            practice.pick(in_sight[0])
        assert set(practice.results) == {HowAnswered.UNAIDED}
    assert exercise.made == len(table)
