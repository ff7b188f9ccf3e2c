"""The `shortcut` command."""

import argparse

from visualizer.base.messages import msg
from visualizer.cli.console import FAILURE, tell
from visualizer.desktop import entry_here


def run(arguments: argparse.Namespace) -> int:
    if (entry := entry_here()) is None:
        tell(msg("There is no shortcut for macOS. Start dp-visualizer in Terminal."))
        return FAILURE
    try:
        tell(entry.remove() if arguments.remove else entry.add())
    except OSError as error:
        tell(msg("The system says: {reason}.", reason=str(error)))
        return FAILURE
    return 0
