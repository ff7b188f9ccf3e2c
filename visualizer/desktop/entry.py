"""What an entry is on every system."""

from typing import Protocol

from visualizer.base.messages import Words, msg

TITLE = "DP Visualizer"
SUMMARY = "Shows why dynamic programming works"
DOCUMENT_TITLE = "DP Visualizer document"
EXTENSION = ".dpviz"
# Python's arguments. -P: a file beside the document must not stand in for a module.
START = ("-P", "-m", "visualizer")

ADDED = msg("DP Visualizer is in the desktop's menu, and opens .dpviz files.")
REMOVED = msg("DP Visualizer is not in the desktop's menu now.")


class Entry(Protocol):
    """Changing it may raise InputError or OSError, and returns what to tell the user."""

    def exists(self) -> bool: ...

    def add(self) -> Words:
        """In place of an earlier one, which may start another installation."""

    def remove(self) -> Words: ...
