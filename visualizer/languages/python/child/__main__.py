"""The child process. It is started as a file, so that it loads the same copy of the package as its parent."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def main() -> None:
    leave = os._exit
    sys.path.insert(0, str(Path(__file__).parents[4]))
    from visualizer.languages.python.child.prelude import ignore_tuning
    from visualizer.languages.python.child.protocol import SERVE
    from visualizer.languages.python.child.signals import relay_signals

    work: Callable[[Path], Any]
    if SERVE in sys.argv[2:]:
        from visualizer.languages.python.child.serving import Server as work
    else:
        from visualizer.languages.python.child.session import Session as work

    del sys.path[0]
    try:
        ignore_tuning()
        relay_signals()
        work(Path(sys.argv[1])).run()
    except BaseException as error:
        sys.__excepthook__(type(error), error, error.__traceback__)
    leave(1)  # The program's threads may never end.


if __name__ == "__main__":
    main()
