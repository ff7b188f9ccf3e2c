"""Each subject's part in reading and writing, and the ways back to text that all of them have."""

from typing import TYPE_CHECKING

from visualizer.base.progress import unwatched
from visualizer.solver.subject import Case, Problem

if TYPE_CHECKING:
    from visualizer.formats.file_subject import FileSubject


def subject_of(problem: Problem) -> "FileSubject":
    """Each is imported when first needed, so that a command loads only its own."""
    match problem.subject:
        case "grid":
            from visualizer.formats.grid.subject import SUBJECT
        case "sugoroku":
            from visualizer.formats.sugoroku.subject import SUBJECT
        case "program":
            from visualizer.formats.program.subject import SUBJECT
        case other:
            raise KeyError(other)
    return SUBJECT


def as_literal(case: Case) -> str:
    return f"[{','.join(subject_of(case.problem).json_rows(case, unwatched))}]"


def as_judge_input(case: Case) -> str:
    return subject_of(case.problem).judge_input(case)
