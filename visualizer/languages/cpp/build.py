"""Builds C++ with resources/judge/harness.cpp, under the conditions of the judge that it is written for."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.base.resources import resource
from visualizer.languages.compiled import Built, compile_error, executable_of, tool
from visualizer.languages.cpp import source as cpp_source
from visualizer.languages.cpp.compilers import PROGRAM, THEIRS, Compiler, compilers, is_include
from visualizer.languages.cpp.edits import with_wide_longs
from visualizer.languages.harness import Executable
from visualizer.languages.model import Signature, Submission
from visualizer.languages.outline import Function, Outline, entry_of, misfit
from visualizer.languages.source import BadSource, cleaned
from visualizer.process.limited import scratch

_CHECKS = (
    "-fsanitize=return,signed-integer-overflow,integer-divide-by-zero",
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"),
)
# The harness catches the signals and finds the lines. A judge does not mind a leak.
_ENVIRONMENT = {
    "ASAN_OPTIONS": "detect_leaks=0:symbolize=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:"
    "use_sigaltstack=0:detect_stack_use_after_return=0:quarantine_size_mb=64:malloc_context_size=0:"
    "verify_asan_link_order=0"
}
# By way of dpv::Row, since a program may `#define int long long`.
_JUDGES_TYPES = {
    "int": "dpv::Row::value_type",
    "int[][]": "std::vector<dpv::Row> &",
    "string[]": "std::vector<std::string> &",
}
_NO_COMPILER = msg(
    "Checking C++ needs g++ or clang++ on the PATH. On Debian or Ubuntu, run “sudo apt install "
    "g++”. On macOS, run “xcode-select --install”. On Windows, install g++ with MSYS2."
)
_UNWATCHED = msg(
    "AddressSanitizer is missing or cannot run on this computer, so a use of memory outside an array may "
    "have gone unnoticed."
)


class _Unit(NamedTuple):
    """A whole file for the compiler."""

    text: str
    entry: Function | None

    @property
    def is_function(self) -> bool:
        return not self.entry or self.entry.name != "main"


@contextmanager
def build(
    submission: Submission, signature: Signature, time_limit: float, progress: Progress
) -> Iterator[Executable]:
    text = cleaned(submission.source)
    with scratch() as folder:
        shutil.copytree(resource("judge"), folder, dirs_exist_ok=True)
        installed = compilers(folder, progress)
        if not (first := next(installed, None)):
            raise InputError(_NO_COMPILER)
        program = _Program(text, first.expanded(text, progress), signature, submission.function)
        units = list(program.units())
        if sys.platform == "win32" and (wide := with_wide_longs(text)) != text:
            # Their own text remains, for a program with one overload for long and one for long long.
            units[:0] = _Program(wide, first.expanded(wide, progress), signature, submission.function).units()
        complaints = []
        # Clang, which LeetCode uses, takes more than GCC does.
        for compiler, unit in ((one, unit) for one in chain([first], installed) for unit in units):
            if isinstance(built := _Build(compiler, unit).checked(progress), Built):
                break
            complaints.append(built)
        else:
            raise program.error(first, complaints[0])
        if unit.entry is None:
            raise misfit(program.outline, signature, submission.function)
        with executable_of(
            built, submission._replace(source=text), unit.entry, signature, time_limit
        ) as ready:
            yield ready


class _Program:
    def __init__(self, text: str, expanded: str, signature: Signature, wanted: str | None) -> None:
        self._text, self._signature, self._wanted = text, signature, wanted
        self._tree = cpp_source.parsed(expanded)
        self._lacks_class = cpp_source.starts_inside_class(self._tree)
        if self._lacks_class:
            self._tree = cpp_source.parsed(f"struct Solution {{ {expanded}\n}};")
        self.outline = cpp_source.outline_of(self._tree)
        self._entry = entry_of(self.outline, signature, wanted)

    def units(self) -> Iterator[_Unit]:
        """Yields the ways to make a whole file of it, the likeliest first."""
        entry, functions = self._entry, self.outline.functions
        theirs = f'#line 1 "{THEIRS}"\n{self._text}\n\n#line 1 "call"\n'
        enclosed = f"struct Solution {{\n{theirs}}};\n"
        if not entry or entry.name != "main":
            yield self._called(enclosed if self._lacks_class else theirs, entry)
            # Methods that were copied without their class may call those below them.
            forward = any(one.calls(later) for at, one in enumerate(functions) for later in functions[at:])
            if entry and not entry.scopes and forward:
                yield self._called(enclosed, entry._replace(scopes=("Solution",), in_class=True))
        # A function outside `Solution` may take what only its own main can give, such as `int grid[][100]`.
        if entry and self.outline.main and not self._wanted and "Solution" not in entry.scopes:
            has_headers = any(map(is_include, self._text.split("\n")))
            above = "" if has_headers else "#include <bits/stdc++.h>\nusing namespace std;\n"
            yield _Unit(above + theirs, self.outline.main)

    def error(self, compiler: Compiler, output: str) -> InputError:
        line = cpp_source.line_of_explicit_this(self._tree)
        if line and compiler.version < (18 if compiler.is_clang else 14):
            needed = msg(
                "A “this” parameter needs g++ 14 or clang++ 18, and is newer than the installed {compiler}.",
                compiler=compiler.name,
            )
            return BadSource(needed, line, 1)
        uses_atcoder = any(is_include(line) and "atcoder" in line for line in self._text.split("\n"))
        return compile_error(output, THEIRS, self._text, self._entry, compiler.lack(output, uses_atcoder))

    def _called(self, theirs: str, entry: Function | None) -> _Unit:
        above = '#include "leetcode.hpp"\n'
        if entry is None:
            return _Unit(f"{above}{theirs}void dpv::call(Case &) {{}}\n", None)
        return _Unit(
            above + _deduction(entry.arity) + theirs + _call(self._signature, self.outline, entry), entry
        )


def _deduction(arity: int) -> str:
    """Declares `dpv_types(&f)`, whose type is a tuple of the parameters of the overload with that many."""
    names = [f"P{index}" for index in range(arity)]
    listed, declared = ", ".join(names), "".join(f", class {name}" for name in names)
    takes = f"std::tuple<{listed}> dpv_types"
    return (
        f"template <class R{declared}> {takes}(R (*)({listed}));\n"
        f"template <class R, class C{declared}> {takes}(R (C::*)({listed}));\n"
        f"template <class R, class C{declared}> {takes}(R (C::*)({listed}) const);\n"
    )


def _call(signature: Signature, outline: Outline, entry: Function) -> str:
    """Returns the code that converts a case to the entry's arguments, and calls it.

    The compiler deduces their types where it can, since a name such as `ll` may be private to the class.
    It cannot for a template, which gets the judge's types, or beside an overload of the same length.
    """
    scope = "".join(f"::{name}" for name in entry.scopes)
    overloads = [
        one for one in outline.functions if one.name == entry.name and one.scopes in (entry.scopes, ())
    ]
    is_ambiguous = sum(one.is_template or one.arity == entry.arity for one in overloads) > 1
    lines, arguments = [], []
    for index, argument in enumerate(entry.arguments(signature)):
        if entry.is_template:
            kind = _JUDGES_TYPES[argument.type]
        elif is_ambiguous:
            kind = f"{entry.parameters[index].type} &"
        else:
            kind = f"std::tuple_element_t<{index}, decltype(dpv_types(&{scope}::{entry.name}))>"
        value = f"number<dpv_t{index}>()" if argument.type == "int" else f"grid<dpv_t{index}>()"
        lines.append(f"using dpv_t{index} = {kind}; auto dpv_{index} = dpv_case.{value};")
        arguments.append(f"static_cast<dpv_t{index} &&>(dpv_{index})")
    callee = f"std::make_unique<{scope}>()->" if entry.in_class else f"{scope}::"
    body = f"{' '.join(lines)} dpv::answer({callee}{entry.name}({', '.join(arguments)}));"
    return (
        f"void dpv_call(dpv::Case &dpv_case) {{ {body} }}\n"
        "void dpv::call(Case &dpv_case) { dpv_call(dpv_case); }\n"
    )


class _Build:
    """One unit, built to find faults and, if it then runs out of time, memory or stack, again to be fast."""

    def __init__(self, compiler: Compiler, unit: _Unit) -> None:
        self._compiler, self._unit = compiler, unit
        self._watches_memory = sys.platform != "win32"
        self._optimised: Built | str | None = None
        self._checks = [*_CHECKS]
        if unit.is_function:  # LeetCode stops at an index outside its row. A contest's judge does not.
            self._checks.append("-fsanitize=array-bounds" if compiler.is_clang else "-fsanitize=bounds")

    def checked(self, progress: Progress) -> Built | str:
        """Returns the program, or the compiler's complaint."""
        # More optimising would drop endless loops, turn endless recursion into one, and blur the lines.
        flags = ["-O0" if self._compiler.is_clang else "-Og", *self._checks]
        built = self._built("checked", flags, self._watches_memory, progress)
        if built is None:
            self._watches_memory = False
            built = self._built("checked", flags, False, progress)
        assert built is not None
        if isinstance(built, str):
            return built
        return built._replace(optimised=self.optimised, caveat="" if self._watches_memory else _UNWATCHED)

    def optimised(self, progress: Progress) -> Built | None:
        """Builds it as the judge does: LeetCode keeps its checks, and AtCoder has none."""
        if self._optimised is None:
            is_checked = self._unit.is_function
            flags = ["-O2", "-fno-finite-loops", "-fno-optimize-sibling-calls"]
            flags += self._checks if is_checked else ["-fwrapv"]
            self._optimised = self._built("fast", flags, is_checked and self._watches_memory, progress) or ""
        return self._optimised if isinstance(self._optimised, Built) else None

    def _built(self, name: str, flags: list[str], watches: bool, progress: Progress) -> Built | str | None:
        """Returns the program, the compiler's complaint, or None if the trouble may be AddressSanitizer's."""
        compiler, folder = self._compiler, self._compiler.folder / name
        folder.mkdir(exist_ok=True)
        ended = compiler.compile(self._unit.text, [*flags, *["-fsanitize=address"] * watches], progress)
        if ended.status:
            return None if watches and "-fsanitize=address" in ended.stderr else ended.stderr
        ended = compiler.link(folder / PROGRAM, watches, progress)
        if ended.status:
            return None if watches else ended.stderr
        command = [str(folder / PROGRAM)]
        # It cannot start where the address space is limited. In this role none of their code runs.
        if watches and tool(command, folder, progress, {**_ENVIRONMENT, "DPV_ROLE": "trial"}).status:
            return None
        return Built(command, folder, _Lines(folder).at, _ENVIRONMENT)


class _Lines:
    """Looks addresses up with the tool that comes with the compiler."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[tuple[str, ...], int | None] = {}

    def at(self, place: str, progress: Progress) -> int | None:
        if place.startswith("@"):
            return int(place[1:])
        offsets = tuple(dict.fromkeys(place.split()))
        if offsets not in self._known:
            self._known[offsets] = self._looked_up(offsets, progress)
        return self._known[offsets]

    def _looked_up(self, offsets: tuple[str, ...], progress: Progress) -> int | None:
        if sys.platform == "darwin":
            command = ["atos", "-i", "-o", PROGRAM, *(hex(2**32 + int(one, 16)) for one in offsets)]
        else:
            section = ["-j", ".text"] if sys.platform == "win32" else []
            command = ["addr2line", "-i", *section, "-e", PROGRAM, *offsets]
        if not shutil.which(command[0]):
            return None
        found = re.search(rf"{THEIRS}:([1-9]\d*)", tool(command, self._folder, progress).stdout)
        return int(found[1]) if found else None
