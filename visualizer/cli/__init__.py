"""The command line: arguments in, text out. The window and the exporters load only when asked for."""

import sys
from collections.abc import Sequence
from importlib import import_module

from visualizer.base.messages import InputError, msg
from visualizer.cli.startup import quick_startup
from visualizer.cli.stderr import tell
from visualizer.cli.streams import abandon_output, is_closed_pipe, prepare_streams

BAD_INPUT, FAILURE, INTERRUPTED = 2, 1, 130


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    with quick_startup():
        from visualizer.cli.arguments import parse

        arguments = parse(sys.argv[1:] if argv is None else argv)
        command = import_module(f"visualizer.cli.{arguments.command}")
    try:
        status: int = command.run(arguments)
        sys.stdout.flush()
    except InputError as error:
        tell(error.message, arguments.lang)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except Exception as error:
        if is_closed_pipe(error):  # The reader has gone, as `head` does.
            abandon_output()
            return FAILURE
        tell(msg("Something went wrong: {cause}", cause=f"{type(error).__name__}: {error}"), arguments.lang)
        return FAILURE
    return status
