"""Animations and slides, as whole commands, in processor time."""

import tempfile
from pathlib import Path

from tests.benchmarks.measuring import ms, processor_time, random_board, report, report_within, write_csv

PAGES = 20


def exported(problem, source, extension, *flags):
    out = source.with_name("out" + extension)
    return processor_time("-m", "visualizer", "export", problem, source, "-o", out, *flags)


def animations(extension):
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.txt")
        game.write_text("1000 1 1 10 10")
        for name, problem, source, flags in (
            ("a 2000×2000 dungeon", "dungeon", write_csv(folder, random_board("dungeon", 2000)), ()),
            ("sugoroku's table, N = 1000", "sugoroku", game, ("--plot", "table")),
        ):
            ours, still = (exported(problem, source, kind, *flags) for kind in (extension, ".png"))
            report_within(f"`{extension}` of {name}", ours, still, 5)


def gif():
    animations(".gif")


def html():
    animations(".html")


def slides():
    with tempfile.TemporaryDirectory() as folder:
        source = write_csv(folder, random_board("dungeon", 50))
        few, many = (exported("dungeon", source, ".pdf", "--steps", f"1200:{1201 + n}") for n in (0, PAGES))
        report("A page of slides, 50×50 dungeon", ms((many - few) / PAGES))


def video():
    """The baseline is how long the video lasts."""
    import av

    with tempfile.TemporaryDirectory() as folder:
        for side in (4, 12, 2000):
            source = write_csv(folder, random_board("dungeon", side))
            ours = exported("dungeon", source, ".mp4")
            with av.open(source.with_name("out.mp4")) as film:
                report_within(
                    f"720p `.mp4` of a {side}×{side} dungeon", ours, film.duration / av.time_base, 1
                )
