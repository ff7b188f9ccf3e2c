"""Where the document on show stands in its lecture."""

from typing import NamedTuple


class LecturePlace(NamedTuple):
    number: int  # from 1
    total: int
    name: str  # of its file, without the extension
    next_title: str  # empty on the last
