"""The default pace, and which steps a whole run has."""

import pytest

from tests.export.exporting import RACE, random_cave, subject
from visualizer.export.catalogue import FORMATS
from visualizer.export.job import MOST_FRAMES, Job
from visualizer.export.request import Options

COINS = ["E123", "1121", "2111", "121S"]


def job_of(request, extension=".gif", **options):
    return Job(request, FORMATS[extension], Options(**options))


def seconds_of(job):
    return [job.seconds(step) for step in job.frames()]


@pytest.mark.parametrize("options", [{}, {"layout": "table"}, {"language": "ja"}])
@pytest.mark.parametrize("playing", [{}, {"order": "recursive"}, {"hide_answer": True}])
@pytest.mark.parametrize(("problem", "rows"), [("dungeon", random_cave(4, 4)), ("max-score", COINS)])
def test_a_grid_of_four_by_four_takes_20_to_45_seconds(problem, rows, playing, options):
    assert 20 <= sum(seconds_of(job_of(subject(problem, rows, **playing), **options))) <= 45


@pytest.mark.parametrize(
    "request_",
    [
        *(subject(rows=random_cave(*shape)) for shape in [(1, 1), (12, 12), (44, 44), (200, 200), (1, 3000)]),
        subject(rows=random_cave(22, 22), order="recursive"),
        subject("sugoroku", RACE, view="table"),
    ],
)
def test_no_run_takes_90_seconds_or_is_too_quick_for_a_browser(request_):
    job = job_of(request_)
    frames, seconds = list(job.frames()), seconds_of(job)
    assert sum(seconds) <= 90
    assert min(seconds) >= 0.02
    assert frames == sorted(set(frames)) and len(frames) <= MOST_FRAMES
    assert {0, job.content.fill_steps, job.content.steps} <= set(frames)


def test_each_new_kind_of_step_is_slow_and_then_quicker():
    job = job_of(subject(rows=random_cave(8, 8), order="recursive"))
    by_kind = {}
    for step in range(1, job.content.fill_steps):
        by_kind.setdefault(job.content.scene(step).kind, []).append(job.seconds(step))
    repeated = [times for times in by_kind.values() if len(times) > 10]
    assert len(repeated) >= 3
    assert all(times[0] > 1 and times[0] > times[2] > min(times) for times in repeated)


def test_so_is_the_first_cell_with_a_choice():
    job = job_of(subject(rows=random_cave(6, 6)))
    edge, choice, next_choice = map(job.seconds, (7, 8, 9))
    assert edge < next_choice < choice


def test_a_speed_is_the_same_for_every_step():
    assert set(seconds_of(job_of(subject(), speed=4))) == {0.25}


@pytest.mark.parametrize("options", [{}, {"step": 16}, {"steps": (15, 16)}, {"every_step": True}])
def test_a_still_keeps_the_last_cells_working_and_a_whole_run_concludes(options):
    job = job_of(subject("max-score", COINS), ".md", **options)
    last = job.content.scene(job.frames()[-1])
    assert job.say(last.explanation.title) == ("The result" if "every_step" in options else "Cell (3, 3)")
    assert last.path


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_traceback_dwells_on_what_is_new_and_passes_over_repeats(language):
    job = job_of(subject("max-score", ["E11X", "1X11", "11X1", "X11S"]), ".mp4", language=language)
    fork, choice, *repeats, only_way = map(job.seconds, range(17, 25))
    assert fork > 3 and min(choice, only_way, job.seconds(1)) > 1.2
    assert max(repeats) < 0.5 and sum(job.stays()) <= 45
