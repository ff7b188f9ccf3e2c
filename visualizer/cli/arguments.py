"""The commands and their flags."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from visualizer import __version__
from visualizer.base.messages import LANGUAGES
from visualizer.cli.console import PROGRAM
from visualizer.export.catalogue import (
    ALL_STEPS,
    FIT,
    FORMATS,
    HIGHEST_SCALE,
    HIGHEST_SPEED,
    LAYOUTS,
    LECTURE_FORMATS,
    LOWEST_SCALE,
    LOWEST_SPEED,
    MOST_SHEETS,
    PAGES,
    PAPERS,
)
from visualizer.solver.catalogue import GRID_PROBLEMS, PROBLEMS, WITH_A_TAB
from visualizer.solver.counterexample import WRONG_METHODS
from visualizer.solver.grid.orders import ORDERS

_OF_AN_EXPORT = (
    "step",
    "steps",
    "view",
    "hide_answer",
    "theme",
    "lang",
    "scale",
    "speed",
    "title",
    "page",
    "layout",
)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    """`command` names the module of this package that does the work."""
    command = argv[0] if argv and argv[0] in _COMMANDS else None
    parser = argparse.ArgumentParser(prog=f"{PROGRAM} {command or ''}".strip(), allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    parser.set_defaults(command=command or "window", lang=None)
    _COMMANDS.get(command or "", _window)(parser)
    arguments = parser.parse_intermixed_args(argv[1:] if command else argv)
    if command == "solve" and arguments.table and not arguments.json:
        parser.error("--table goes with --json")
    if command == "trace" and not arguments.output:
        for flag in _OF_AN_EXPORT:
            if getattr(arguments, flag) is not None and getattr(arguments, flag) is not False:
                parser.error(f"--{flag.replace('_', '-')} goes with -o")
    if command == "worksheet" and arguments.file is not None:
        for flag in ("count", "size", "seed"):
            if getattr(arguments, flag) is not None:
                parser.error(f"--{flag} is for random grids, so it does not go with --grid")
    arguments.lang = arguments.lang or "en"
    return arguments


def _window(parser: argparse.ArgumentParser) -> None:
    parser.description = "Shows why dynamic programming works. With no command, opens the window."
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = (
        "commands, each with its own --help:\n"
        "  solve           print a problem's answer\n"
        "  export          write a picture, a video, a page or data\n"
        "  lecture         write a folder of documents as one PDF, one page or one video\n"
        "  worksheet       write a grid or a class set of them to do by hand, and the key\n"
        "  trace           run your own Python, C++ or Java, and record how its table fills\n"
        "  check           find the smallest input on which your solution fails\n"
        "  counterexample  print a dungeon that a wrong method gets wrong\n"
        "  shortcut        add the program to the desktop's menu, to open .dpviz files too"
    )
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="an input or a saved document to open; a folder, or several files, is a lecture",
    )
    parser.add_argument("--problem", choices=WITH_A_TAB, metavar="NAME", help=", ".join(WITH_A_TAB))


def _problem_and_input(parser: argparse.ArgumentParser) -> None:
    methods = "; ".join(f"{name}: {', '.join(problem.methods)}" for name, problem in PROBLEMS.items())
    parser.add_argument("problem", choices=PROBLEMS, metavar="NAME", help=", ".join(PROBLEMS))
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="the input (default: standard input)"
    )
    parser.add_argument("--method", metavar="M", help=f"the default is the first. {methods}")
    parser.add_argument("--order", choices=ORDERS, metavar="O", help=", ".join(ORDERS))
    parser.add_argument("--path", type=_at_least(1), metavar="K", help="which optimal path to give, from 1")


def _solve(parser: argparse.ArgumentParser) -> None:
    parser.description = "Prints the answer as a judge expects it."
    _problem_and_input(parser)
    parser.add_argument(
        "--mod", type=_at_least(1), metavar="M", help="unique-paths: print the count modulo M"
    )
    parser.add_argument("--json", action="store_true", help="print one object, with the paths or the chances")
    parser.add_argument("--table", action="store_true", help="with --json: add the input and the table")


def _export(parser: argparse.ArgumentParser) -> None:
    parser.description = "Writes a file. Needs no display."
    _problem_and_input(parser)
    parser.add_argument(
        "--plot",
        metavar="KIND",
        help="sugoroku: rounds, race, loser, starts or table (default: rounds; for .gif and .html, table)",
    )
    parser.add_argument("--compare", metavar="M", help="show method M beside the first")
    _output(parser, required=True)


def _lecture(parser: argparse.ArgumentParser) -> None:
    parser.description = "Writes documents as one file, in the order of their names. Needs no display."
    parser.add_argument("paths", nargs="+", type=Path, metavar="FOLDER", help="or several documents")
    _output_file(parser, LECTURE_FORMATS, required=True)
    parser.add_argument(
        "--run", action="store_true", help="run the programs that the documents hold. This is no sandbox"
    )
    _look(parser, usual_page="16:9")
    parser.add_argument("--title", help="of the whole (default: the folder's name)")


def _worksheet(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Writes a page for each of some random grids, or for yours, and a key. Needs no display."
    )
    names = [problem.name for problem in GRID_PROBLEMS]
    parser.add_argument("problem", choices=names, metavar="NAME", help=", ".join(names))
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.pdf", help="the key goes in OUT-key.pdf"
    )
    parser.add_argument(
        "--grid",
        dest="file",
        metavar="FILE",
        help="one sheet of this input or document, or - for standard input",
    )
    parser.add_argument(
        "--count", type=int, metavar="N", help=f"how many sheets, up to {MOST_SHEETS} (default: 1)"
    )
    parser.add_argument("--size", type=_size, metavar="HxW", help="from 2x2 to 12x12 (default: 4x4)")
    parser.add_argument("--seed", type=int, metavar="S", help="one seed always gives one set")
    parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="(default: a4)")
    parser.add_argument("--method", metavar="M", help="forward or backward (default: as for solve)")
    parser.add_argument("--title", default="", metavar="T", help="a heading (default: the problem's name)")
    parser.add_argument("--lang", choices=LANGUAGES, help="the language of the words (default: en)")
    parser.add_argument("--json", action="store_true", help="print each sheet's input and answer")


def _trace(parser: argparse.ArgumentParser) -> None:
    parser.description = "Runs Python, C++ or Java, unchanged, and prints its answer. This is no sandbox."
    parser.add_argument("program", type=Path, metavar="PROGRAM", help="code, or a document that holds it")
    parser.add_argument(
        "file",
        nargs="?",
        metavar="INPUT",
        help="a file of standard input, of arguments or of a judge's page, or - to read standard input "
        "(default: none)",
    )
    parser.add_argument("--function", metavar="NAME", help="the one to call, where there are several")
    parser.add_argument(
        "--case", type=_at_least(1), metavar="K", help="which to run, where INPUT has several (default: 1)"
    )
    parser.add_argument("--show", metavar="TABLE", help="the table for --json and -o (default: the main one)")
    parser.add_argument(
        "--time-limit", type=_between(0.01, 86_400), metavar="S", help="in seconds (default: 30)"
    )
    parser.add_argument("--json", action="store_true", help="print one object, with every write to the table")
    _output(parser, required=False)


def _check(parser: argparse.ArgumentParser) -> None:
    parser.description = "Runs a solution, and finds a small input on which it fails. This is no sandbox."
    names = f"{', '.join(PROBLEMS)}, or a gallery problem's name or number (default: by the method's name)"
    parser.add_argument("problem", nargs="?", metavar="NAME", help=names)
    parser.add_argument("program", type=Path, metavar="PROGRAM", help="a .py, .cpp or .java, as submitted")
    parser.add_argument(
        "--page", type=Path, metavar="FILE", help="the problem's page: text, Markdown or HTML"
    )
    parser.add_argument("--against", type=Path, metavar="REFERENCE", help="a right or brute-force program")
    parser.add_argument(
        "--inputs",
        type=Path,
        metavar="GENERATOR",
        help="a Python script that takes a seed and prints an input",
    )
    parser.add_argument("--function", metavar="NAME", help="the one to call, where there are several")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="one seed always gives one result")
    parser.add_argument(
        "--time-limit",
        type=_between(0.01, 86_400),
        metavar="S",
        help="in seconds, for each case (default: 5)",
    )
    parser.add_argument("--json", action="store_true", help="print one object in place of the report")


def _output_file(parser: argparse.ArgumentParser, extensions: Iterable[str], required: bool) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=required,
        metavar="OUT",
        help=f"its extension picks the format: {' '.join(extensions)}",
    )


def _output(parser: argparse.ArgumentParser, required: bool) -> None:
    _output_file(parser, FORMATS, required)
    when = parser.add_mutually_exclusive_group()
    when.add_argument(
        "--step", type=_at_least(0), metavar="K", help="the table after K steps (default: finished)"
    )
    when.add_argument(
        "--steps",
        type=_step_range,
        metavar="A:B|all",
        help="steps A to B of the fill, both included, or the whole run with its traceback",
    )
    parser.add_argument(
        "--view",
        choices=("table", "tree", "both", "input"),
        help="of a recursion: its table, its call tree, both, or the tree that it goes down",
    )
    _look(parser, usual_page="fit, cropped to its content; for .mp4, 16:9")
    parser.add_argument("--title", help="a heading (default: a saved document's title)")


def _look(parser: argparse.ArgumentParser, usual_page: str) -> None:
    parser.add_argument(
        "--page",
        choices=(FIT, *PAGES),
        help=f"a picture's or a page's shape (default: {usual_page})",
    )
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        help="panels side by side (default), stacked for a phone, or the table alone",
    )
    parser.add_argument(
        "--hide-answer", action="store_true", help="leave the answer out, and state the problem"
    )
    parser.add_argument("--theme", choices=("light", "dark"), help="of a picture (default: light)")
    parser.add_argument("--lang", choices=LANGUAGES, help="the language of the words (default: en)")
    parser.add_argument(
        "--scale",
        type=_between(LOWEST_SCALE, HIGHEST_SCALE),
        metavar="X",
        help=".png and .mp4: how many times its natural size (default: 2, or 1 for a large grid or a video)",
    )
    parser.add_argument(
        "--speed",
        type=_between(LOWEST_SPEED, HIGHEST_SPEED),
        metavar="N",
        help=".gif, .mp4 and .html: steps a second (default: slow at first, then quicker)",
    )


def _counterexample(parser: argparse.ArgumentParser) -> None:
    parser.description = "Prints a small dungeon that a wrong method gets wrong."
    wrong = list(WRONG_METHODS)
    parser.add_argument("method", choices=wrong, metavar="METHOD", help=", ".join(wrong))
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="one seed always gives one grid")


def _shortcut(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Adds the program to your desktop's menu, and has it open .dpviz files. Not on macOS."
    )
    parser.add_argument("--remove", action="store_true", help="undo that")


def _at_least(lowest: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < lowest:
            raise argparse.ArgumentTypeError(f"expected a whole number, {lowest} or more")
        return int(text)

    return whole_number


def _between(lowest: float, highest: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not lowest <= float(text) <= highest:
            raise argparse.ArgumentTypeError(f"expected a number from {lowest:g} to {highest:g}")
        return float(text)

    return number


def _size(text: str) -> tuple[int, int]:
    rows, _, columns = text.lower().replace("×", "x").partition("x")
    if not (rows.strip().isdecimal() and columns.strip().isdecimal()):
        raise argparse.ArgumentTypeError("expected rows and columns, such as 4x5")
    return int(rows), int(columns)


def _step_range(text: str) -> tuple[int, int] | str:
    if text == ALL_STEPS:
        return text
    first, _, last = text.partition(":")
    if not (first.isdecimal() and last.isdecimal() and int(first) <= int(last)):
        raise argparse.ArgumentTypeError("expected A:B, two step numbers with A at most B, or all")
    return int(first), int(last)


_COMMANDS = {
    "solve": _solve,
    "export": _export,
    "lecture": _lecture,
    "worksheet": _worksheet,
    "trace": _trace,
    "check": _check,
    "counterexample": _counterexample,
    "shortcut": _shortcut,
}
