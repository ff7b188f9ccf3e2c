"""Why a solution failed: its first wrong cell, and a mistake that gives the same answers."""

import re
from dataclasses import dataclass, replace

from visualizer.base.messages import InputError, Words, msg, say
from visualizer.base.progress import Progress, portion, unwatched
from visualizer.diagnosis.mistakes import diagnosis, giving_every_answer
from visualizer.diagnosis.problems.catalogue import profile_of
from visualizer.diagnosis.solution_check.grid_replay import GridReplay
from visualizer.diagnosis.solution_check.matching import probe_for, storage_of
from visualizer.diagnosis.solution_check.references import SECONDS, paired_replay
from visualizer.diagnosis.solution_check.replay import Replay
from visualizer.diagnosis.solution_check.slowness import advice_on_speed
from visualizer.judge.leftovers import culprits
from visualizer.judge.model import Failure, JudgedProgram, Verdict
from visualizer.languages.model import Submission
from visualizer.languages.python.dialects import PYTHON_2, has_the_style_of_python_2, old_division
from visualizer.languages.python.source import parsed
from visualizer.languages.running import record
from visualizer.solver.grid.problem import Board
from visualizer.solver.program.program import Program
from visualizer.solver.subject import Problem
from visualizer.tracing.model import Place

MOST_CELLS = 2_500  # of a grid on which a program is recorded
_SOUND = msg("No cell of your table is wrong, so look at how the answer is taken from it.")


@dataclass(frozen=True)
class Diagnosis:
    words: Words = ""  # all that there is to say
    cell: tuple[object, ...] | None = (
        None  # the first that is wrong: of the grid, or by the program's own keys
    )
    line: int | None = None  # which wrote it
    mistake: Words = ""  # the part of `words` that names one
    replay: Replay | None = None


def diagnose(verdict: Verdict, progress: Progress = unwatched) -> Diagnosis:
    """Why a verdict is a failure. The program is run again for it. Raising from `progress` cancels."""
    failure, program, problem = verdict.failure, verdict.program, verdict.problem
    if failure is None or program is None or verdict.name == "extra-output":
        return Diagnosis()
    found = _diagnosis(verdict, program, failure, progress)
    old = _python_2(program.submission, failure)
    remark = profile_of(problem).remark(failure.case, failure.response.got) if problem else ""
    return replace(found, words=(old, found.words, remark)) if old or remark else found


def _python_2(submission: Submission, failure: Failure) -> Words:
    """A note on Python 2, if it can be the cause: a division, or a list that has become an iterator."""
    if submission.language != "python" or failure.response.kind == "slow":
        return ""
    tree = parsed(submission.source).tree
    is_of_types = re.match("(Type|Attribute)Error(?!.*Python 2)", say(failure.response.cause))
    return old_division(tree) or (PYTHON_2 if is_of_types and has_the_style_of_python_2(tree) else "")


def _diagnosis(verdict: Verdict, program: JudgedProgram, failure: Failure, progress: Progress) -> Diagnosis:
    if failure.after is not None:
        leftover = msg(
            "Your program is right on this input alone, and fails on it after another. So something is left "
            "from the last case, such as a global, static or class variable. Reset it on each call."
        )
        source, language = program.submission[:2]
        named, _ = culprits(Program(source, chosen_language=language))
        return Diagnosis((leftover, named), mistake=leftover)
    if failure.response.kind == "slow":
        return Diagnosis(advice_on_speed(program.submission.source))
    if failure.response.got is None:
        return Diagnosis()
    if verdict.problem:
        mistake = named_mistake(verdict.problem, program.submission.source, verdict, portion(progress, 0, 2))
        return _by_the_solver(_replay(program, failure, portion(progress, 1, 2)), mistake)
    if verdict.reference is None or verdict.against == "memo-off":
        return Diagnosis()
    references = [verdict.reference.on(failure.case)]
    if verdict.classic and verdict.against == "gallery":
        references += verdict.classic.other_references
    replay = paired_replay(program.on(failure.case), references, verdict.agreed, progress)
    if replay is None:
        return Diagnosis(msg("Your table could not be matched with the reference's, so no cell is blamed."))
    return Diagnosis(_SOUND) if replay.first_wrong is None else _blaming(replay, replay.first_wrong)


def _by_the_solver(replay: GridReplay | None, mistake: Words) -> Diagnosis:
    if replay is None:
        return Diagnosis(mistake, mistake=mistake)
    note = replay.check.convention.meaning.note
    if replay.first_wrong is not None:
        return _blaming(replay, replay.first_wrong, mistake, note)
    is_whole = len(replay.check.convention.fields) == replay.table.method.recurrence.shown
    if not is_whole or replay.table.answer_cell not in replay.written:
        return Diagnosis(mistake, mistake=mistake)
    return Diagnosis((_SOUND, note, mistake), mistake=mistake)


def _blaming(replay: Replay, cell: Place, mistake: Words = "", note: Words = "") -> Diagnosis:
    step = replay.step_of(cell)
    write = replay.write(step)
    words = (
        mistake,
        msg("First wrong cell: {fault}.", fault=replay.fault(cell, step)),
        msg("Line {line} writes it.", line=write.line) if write else msg("Your program never writes it."),
        replay.hint(cell).words,
        note,
    )
    return Diagnosis(words, tuple(replay.keys(cell)), write.line if write else None, mistake, replay)


def named_mistake(problem: Problem, source: str, verdict: Verdict, progress: Progress = unwatched) -> Words:
    """Names the known mistake that gives every answer in a verdict, if there is one."""
    failure = verdict.failure
    if failure is None or failure.response.got is None:
        return ""
    answers = {
        (case.cells.tobytes() if isinstance(case, Board) else case, getattr(case, "shape", ()), got): (
            case,
            got,
        )
        for case, got in [(failure.case, failure.response.got), *verdict.evidence]
    }
    found = giving_every_answer(profile_of(problem).mistakes_in(source), list(answers.values()), progress)
    grounds = msg(
        "Making it gives your program's answer on all {cases:,} inputs compared.", cases=len(answers)
    )
    return diagnosis(found, grounds)


def _replay(program: JudgedProgram, failure: Failure, progress: Progress) -> GridReplay | None:
    """The program's table on the failing grid, if it can be recorded and matched with ours."""
    board, (submission, form) = failure.case, program
    if not isinstance(board, Board) or board.cells.size > MOST_CELLS:
        return None
    probe = probe_for(board.problem, "grid" in form.given, profile_of(board.problem).needs_losses)
    larger, failing = (
        Program(submission.source, form.text(case), submission.function, submission.language)
        for case in (probe, board)
    )
    try:
        sample = record(larger, portion(progress, 0, 3), time_limit=SECONDS)
        storage = None if sample.error else storage_of(sample, probe, portion(progress, 1, 3))
        if storage is None:
            return None
        recording = record(failing, portion(progress, 2, 3), time_limit=SECONDS)
    except InputError:  # The judge can call some programs that the recorder cannot.
        return None
    if recording.error or not recording.complete:
        return None
    return GridReplay.of(recording, board, storage, failure.response.got or "")
