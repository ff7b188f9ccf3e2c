"""Builds Java so that it records its steps, and runs it once."""

import threading

from visualizer.base.messages import InputError
from visualizer.base.progress import Progress
from visualizer.languages.compiled_run import Runnable, job_of, rewritten, run, unfollowed, until_stopped
from visualizer.languages.early import Viewer
from visualizer.languages.java import source as java_source
from visualizer.languages.java.build import Jdk
from visualizer.languages.java.recorded import recorded
from visualizer.languages.outline import Outline
from visualizer.languages.source import cleaned
from visualizer.process.limited import Limits, scratch
from visualizer.solver.program.program import Program
from visualizer.tracing.model import Recording


def record(
    program: Program, limits: Limits, stop: threading.Event | None, progress: Progress, viewer: Viewer | None
) -> Recording:
    building = until_stopped(stop, progress)
    jdk, text = Jdk.installed(building), _prepared(program)
    try:
        job = job_of(program, outline(program))
    except InputError:
        if java_source.parsed(text).has_error:  # That may be the real cause, which javac words better.
            jdk.classes(text, None, building)
        raise
    obstacle = None
    try:
        logging, facts = rewritten(recorded, text, job.entry)
        classes = jdk.classes(logging, None, building)
    except InputError as error:
        # If this fails too, its error is about the text that the user can read.
        obstacle, classes = error, jdk.classes(text, job.entry, building)
    with scratch() as folder:
        built = jdk.placed_in(folder, classes, job.entry, limits.memory, building)
        runnable = unfollowed(built, obstacle) if obstacle else Runnable(built, facts)
        return run(runnable, job, limits, stop, progress, viewer)


def outline(program: Program) -> Outline:
    return java_source.outline_of(java_source.parsed(_prepared(program)))


def _prepared(program: Program) -> str:
    return java_source.for_the_harness(cleaned(program.source))
