"""The ways back to text that every subject has. The reader takes each of them."""

from visualizer.base.progress import unwatched
from visualizer.formats.subjects import subject_of
from visualizer.solver.subject import Case


def as_literal(case: Case) -> str:
    return f"[{','.join(subject_of(case.problem).json_rows(case, unwatched))}]"


def as_judge_input(case: Case) -> str:
    return subject_of(case.problem).judge_input(case)
