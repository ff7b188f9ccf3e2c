"""Videos are read back by the system's FFmpeg, not by the library that wrote them."""

import errno
import io
import json
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from tests.export.exporting import CAVE, RACE, program, random_cave, subject, unlikeness
from tests.render import scenes
from visualizer.base.messages import InputError
from visualizer.cli import main
from visualizer.export.catalogue import FORMATS
from visualizer.export.film import Film
from visualizer.export.job import Job
from visualizer.export.pages import Pages
from visualizer.export.request import Options
from visualizer.export.saving import writer_of

pytestmark = pytest.mark.usefixtures("qapp")

SMALL = [[-2, -3], [-5, 4]]


def probed(path):
    command = [program("ffprobe"), "-v", "error", "-show_streams", "-show_format", "-of", "json", path]
    found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    (stream,) = found["streams"]
    return stream | {"title": found["format"]["tags"]["title"]}


def decoded(path):
    stream = probed(path)
    command = [program("ffmpeg"), "-v", "error", "-i", path, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"]
    done = subprocess.run(command, capture_output=True, check=True)
    assert done.stderr == b""
    return np.frombuffer(done.stdout, np.uint8).reshape(-1, stream["height"], stream["width"], 3)


def job_of(request, **options):
    return Job(request, FORMATS[".mp4"], Options(**options))


def test_it_is_720p_h264_at_30_frames_a_second(export):
    stream = probed(export(subject(title="第3週 <b>"), "a.mp4", steps=(1, 2), speed=5))
    names = "codec_name", "pix_fmt", "avg_frame_rate", "width", "height", "color_space", "title"
    assert [stream[name] for name in names] == ["h264", "yuv420p", "30/1", 1280, 720, "bt709", "第3週 <b>"]
    assert int(stream["nb_frames"]) == 6 + 6 + 120  # The finished picture closes a range.


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ({"scale": 1.5}, (1920, 1080)),
        ({"page": "4:3"}, (960, 720)),
        ({"page": "a4"}, (794, 1124)),
        ({"scale": 0.26}, (334, 188)),
    ],
)
def test_the_page_and_the_scale_give_the_size_and_its_sides_are_even(export, options, size):
    stream = probed(export(subject(), "a.mp4", steps=(0, 0), speed=30, **options))
    assert (stream["width"], stream["height"]) == size


def test_a_size_that_players_refuse_is_refused(export):
    with pytest.raises(InputError, match="Lower the scale"):
        export(subject(), "a.mp4", scale=4)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_step_ends_on_its_still_in_its_true_colours(export, theme):
    options = {"theme": theme, "scale": 0.5, "speed": 3}
    job = job_of(subject(rows=SMALL), **options)
    pages, frames = Pages(job, job.content), decoded(export(subject(rows=SMALL), "a.mp4", **options))
    assert len(frames) == 10 * job.content.steps + 120
    stills = [scenes.pixels(pages.image(step, 0.5)) for step in job.frames()]
    for step, still in enumerate(stills):
        frame = frames[min(10 * step + 9, len(frames) - 1) if step < job.content.steps else -1].astype(int)
        assert np.argmin([abs(frame - other).mean() for other in stills]) == step
        assert unlikeness(frame, still) < 0.002
        assert abs(frame[0, 0] - still[0, 0]).max() <= 3


def test_numbers_travel_and_a_still_is_painted_once():
    job = job_of(subject(), steps=(4, 5), speed=0.25, scale=0.5)
    pages = Pages(job, job.content)
    (_, opening), *moving, (still, stay), _ = Film(job)
    assert (opening, len(moving) + stay) == (120, 120)
    assert [count for _, count in moving] == [1] * round(30 * pages.motion(5, beats=True).seconds)
    assert still == pages.image(5, 0.5)
    pictures = [scenes.pixels(picture) for picture, _ in moving]
    assert np.mean([(one != other).any() for one, other in pairwise(pictures)]) > 0.7


def test_a_quick_step_drops_its_beats_and_a_quicker_one_is_a_still():
    def pictures(speed):
        return len(list(Film(job_of(subject(), steps=(4, 5), speed=speed, scale=0.25))))

    assert pictures(1) > pictures(3) > pictures(10) == 3


def test_it_lasts_as_long_as_the_pace_says(export):
    stream = probed(export(subject(rows=SMALL), "a.mp4", scale=0.25))
    job = job_of(subject(rows=SMALL))
    assert float(stream["duration"]) == pytest.approx(sum(map(job.seconds, job.frames())), abs=0.04)


def test_steps_too_quick_for_a_frame_are_passed_over():
    job = job_of(subject(rows=random_cave(30, 30)), steps=(1, 100), speed=50, scale=0.25)
    *counts, _ = (count for _, count in Film(job))
    assert counts[:60] == [1] * 60
    assert sum(count for _, count in Film(job)) == 60 + 120


def test_a_chart_that_does_not_move_is_a_still(export):
    stream = probed(export(subject("sugoroku", RACE, view="loser"), "a.mp4"))
    assert (stream["width"], stream["height"], stream["nb_frames"]) == (1280, 720, "120")


def test_a_full_disk_is_reported_as_such():
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(OSError, match="No space left"):
        writer_of(FORMATS[".mp4"])(Full(), job_of(subject(), speed=30, scale=0.25))


def test_both_commands_write_one(tmp_path):
    (cave := tmp_path / "cave.txt").write_text(str(CAVE))
    (code := tmp_path / "a.py").write_text(
        "dp = [1] * 4\nfor i in (2, 3):\n    dp[i] = dp[i - 1] + dp[i - 2]\n"
    )
    for command in (["export", "dungeon", str(cave)], ["trace", str(code)]):
        video = tmp_path / f"{command[0]}.mp4"
        assert main([*command, "-o", str(video), "--speed", "10", "--scale", "0.5"]) == 0
        assert probed(video)["height"] == 360


def test_neither_the_window_nor_its_export_dialog_loads_pyav():
    modules = "visualizer.cli.window, visualizer.ui.window.main_window, visualizer.ui.export.dialog"
    code = f"import sys, {modules}; print('PySide6' in sys.modules, 'av' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "True False\n"
    )
