"""A mode that takes over a grid tab for a while, such as practice."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from visualizer.messages import Words
from visualizer.scene.stepping import GridShow


class Activity(QWidget):
    """Its pane stands under its title and a Close button, in the place of the step and the code."""

    finished = Signal()
    title: Words = ""
    # If so, it fills the stage itself, through the page's presenter, and the step and the code go.
    # If not, the tab works as usual, with the pane above them.
    takes_the_stage = True
    uses_the_player = False
    allows_editing = False

    def take(self, show: GridShow) -> None:
        """The grid is solved, with all its extras: at the start, and again after every change."""

    def leave(self) -> None:
        """It is about to be deleted."""
