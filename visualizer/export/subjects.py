"""From a request to its content, by way of the subject that it is about."""

from visualizer.base.progress import Progress, unwatched
from visualizer.export.content import About, Content, ExportSubject, Run, run_of_scenes
from visualizer.export.request import Request, Work
from visualizer.solver.subject import Problem


def subject_of(problem: Problem) -> ExportSubject:
    """Imports only the subject that is asked for."""
    match problem.subject:
        case "grid":
            from visualizer.export.grid.subject import SUBJECT
        case "sugoroku":
            from visualizer.export.sugoroku.subject import SUBJECT
        case "program":
            from visualizer.export.program.subject import SUBJECT
        case unknown:
            raise KeyError(unknown)
    return SUBJECT


def solved(request: Request, progress: Progress = unwatched) -> Content:
    if request.work:
        return _work_run(request.work)
    return subject_of(request.case.problem).content(request, progress)


def _work_run(work: Work) -> Run:
    """A learner's work in an activity, as a run of one scene."""
    about = About(work.introduction, [work.activity], lambda progress: [])
    return run_of_scenes(about, 0, lambda step: work.scene)
