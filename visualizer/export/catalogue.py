"""Every format, by extension. `saving.writer_of` names the writer of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from visualizer.base.messages import InputError, Message, msg

LOWEST_SCALE, USUAL_SCALE, HIGHEST_SCALE = 0.25, 2.0, 8.0
LOWEST_SPEED, HIGHEST_SPEED = 0.1, 50.0  # Browsers slow down a GIF that is faster.
SPEEDS = (0.5, 1, 2, 5, 10, 25, 50)  # those on offer in a list

ALL_STEPS = "all"
FIT, WIDE, TALL, TABLE_ALONE = "fit", "wide", "tall", "table"
PAGES = {  # in points
    "16:9": (960.0, 540.0),
    "4:3": (720.0, 540.0),
    "a4": (595.0, 842.0),
    "letter": (612.0, 792.0),
}
PAPERS = {"a4": "A4", "letter": "Letter"}  # of a worksheet
MOST_SHEETS = 500
LAYOUTS = {WIDE: msg("Side by side"), TALL: msg("Stacked, for a phone"), TABLE_ALONE: msg("The table alone")}


@dataclass(frozen=True)
class Format:
    extension: str
    title: Message
    purpose: Message
    takes: frozenset[str]  # the flags of `export` that apply to it, of those that do not apply to all
    painted: bool = True
    vectors: bool = False
    wide: bool = False  # whether it fills a screen, so that the words go beside the grids
    most_explained: int | None = None  # frames. Words that change are most of a GIF's size.
    ends_on_the_paths: bool = False  # even after a range that stops short of them
    usual_page: str = FIT
    video: bool = False
    holds_a_lecture: bool = False  # whether its writer has `write_all`, for several documents

    @property
    def animated(self) -> bool:
        return "speed" in self.takes


def _taking(*flags: str) -> frozenset[str]:
    return frozenset(flags)


_SCENE = _taking("path", "compare", "plot", "view", "hide-answer", "title")
_PICTURE = _SCENE | {"theme", "page", "layout"}

FORMATS = {
    one.extension: one
    for one in (
        Format(
            ".png",
            msg("PNG picture"),
            msg("For slides, documents and chat."),
            _PICTURE | {"step", "scale"},
        ),
        Format(
            ".svg",
            msg("SVG drawing"),
            msg("Sharp at any size, and you can edit it."),
            _PICTURE | {"step"},
            vectors=True,
        ),
        Format(
            ".pdf",
            msg("PDF pages"),
            msg("A handout, or slides with a page for each step."),
            _PICTURE | {"step", "steps"},
            vectors=True,
            holds_a_lecture=True,
        ),
        Format(
            ".gif",
            msg("GIF animation"),
            msg("Plays by itself in slides and on web pages."),
            _PICTURE | {"steps", "speed"},
            most_explained=200,
            ends_on_the_paths=True,
        ),
        Format(
            ".mp4",
            msg("MP4 video"),
            msg("The run in motion, for a lecture or a video site."),
            _PICTURE | {"steps", "speed", "scale"},
            most_explained=200,
            ends_on_the_paths=True,
            usual_page="16:9",
            video=True,
            holds_a_lecture=True,
        ),
        Format(
            ".html",
            msg("HTML player"),
            msg("One file to play and step through in a browser, offline."),
            _SCENE | {"theme", "steps", "speed"},
            vectors=True,
            wide=True,
            holds_a_lecture=True,
        ),
        Format(
            ".md",
            msg("Markdown notes"),
            msg("The input, the table, the answer and any worked steps, as text."),
            _SCENE | {"step", "steps"},
            painted=False,
        ),
        Format(
            ".csv",
            msg("CSV table"),
            msg("The numbers alone, for a spreadsheet."),
            _taking("compare", "plot", "view", "hide-answer", "step"),
            painted=False,
        ),
        Format(
            ".json",
            msg("JSON result"),
            msg("The input, the finished table and the answer, for a program."),
            _taking("path"),
            painted=False,
        ),
    )
}
LECTURE_FORMATS = {extension: one for extension, one in FORMATS.items() if one.holds_a_lecture}


def format_of(path: Path, formats: Mapping[str, Format] = FORMATS) -> Format:
    if path.suffix.lower() not in formats:
        raise InputError(
            msg(
                "The extension of “{name}” picks no format. Choose from: {extensions}.",
                name=path.name,
                extensions=" ".join(formats),
            )
        )
    return formats[path.suffix.lower()]


def speed_title(speed: float) -> Message:
    return msg("1 frame a second") if speed == 1 else msg("{rate:g} frames a second", rate=speed)
