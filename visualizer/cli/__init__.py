"""The command line: arguments in, text out. The window and the exporters load only when asked for."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence

from visualizer.base.messages import InputError, Message, msg
from visualizer.cli.console import (
    BAD_INPUT,
    FAILURE,
    INTERRUPTED,
    abandon_output,
    is_closed_pipe,
    prepare_streams,
    tell,
)
from visualizer.cli.startup import fast_imports


def main(argv: Sequence[str] | None = None) -> int:
    prepare_streams()
    with fast_imports():
        from visualizer.cli.arguments import parse

        arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        with fast_imports():
            run = _command(arguments.command)
        status = run(arguments)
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
        tell(_explained(error), arguments.lang)
        return FAILURE
    return status


def _explained(error: Exception) -> Message:
    from visualizer.cli.libraries import what_to_install

    advice = what_to_install(str(error)) if isinstance(error, ImportError) else None
    return advice or msg("Something went wrong: {cause}", cause=f"{type(error).__name__}: {error}")


def _command(name: str) -> Callable[[Namespace], int]:
    """Imports only the command that is asked for. Each returns its exit status."""
    match name:
        case "window":
            from visualizer.cli.window import run
        case "solve":
            from visualizer.cli.solve import run
        case "export":
            from visualizer.cli.export import run
        case "lecture":
            from visualizer.cli.lecture import run
        case "worksheet":
            from visualizer.cli.worksheet import run
        case "trace":
            from visualizer.cli.trace import run
        case "check":
            from visualizer.cli.check import run
        case "counterexample":
            from visualizer.cli.counterexample import run
        case "shortcut":
            from visualizer.cli.shortcut import run
        case unknown:
            raise KeyError(unknown)
    return run
