"""The C++ compilers on this computer: which work, how to call them, and what their errors mean."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from visualizer import __version__
from visualizer.base.messages import Message, msg
from visualizer.base.progress import Progress
from visualizer.base.resources import resource
from visualizer.languages.cache import cached, sources, write_dated
from visualizer.languages.compiled import first_error, missing, self_description, tool
from visualizer.languages.cpp.edits import without_explicit_this, without_reopening

THEIRS = "submitted.cpp"
PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_STACK = 2**28  # bytes
_STANDARDS = ("gnu++2b", "gnu++17")
_JUDGES_FLAGS = ("-w", "-fsigned-char", "-DONLINE_JUDGE", "-DATCODER")
_ADDRESSES = ("-fsanitize=address",)
_ABOVE, _COMPLAINT, _INCLUDED = "dpv_above.hpp", "complaint.txt", "dpv_include"
# Errors that may be this computer's, and gone the next time.
_MAY_PASS = re.compile(r"No such file|not found|No space|quota|[Kk]illed|internal|out of memory|fatal error")
_PACKAGES = {
    "apt": "sudo apt install g++",
    "dnf": "sudo dnf install gcc-c++",
    "pacman": "sudo pacman -S gcc",
    "xcode-select": "xcode-select --install",
    "winget": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
}
# harness.cpp answers these checks itself, so that they need no library. Clang's AddressSanitizer brings
# handlers of the same names, and the linker is told to prefer ours.
_HANDLERS = (
    *(f"{operation}_overflow" for operation in ("add", "sub", "mul", "negate", "divrem")),
    *("out_of_bounds", "missing_return"),
)
_LINKING = {
    "win32": ("-static", f"-Wl,--stack,{_STACK}"),
    "darwin": (f"-Wl,-stack_size,{_STACK:#x}",),
}.get(
    sys.platform,
    # At a random address, a program can land where an older AddressSanitizer keeps its heap.
    ("-no-pie", "-pthread", "-ldl", *(f"-Wl,--wrap=__ubsan_handle_{name}" for name in _HANDLERS)),
)
_GCC_FOLDERS = ("ext/", "bits/", "tr1/", "tr2/", "parallel/", "debug/")
_NEW_HEADERS = (
    "bit compare concepts coroutine expected flat_map flat_set format generator mdspan numbers print ranges "
    "source_location span stacktrace stdfloat"
)
_NEW_NAMES = (
    "adjacent bit_width cartesian_product chunk chunk_by contains enumerate flat_map flat_set fold_left "
    "fold_right format mdspan pairwise popcount print println ranges slide stride to views zip"
)
_NOT_IN_OUR_ATCODER = (
    "convolution convolution_ll crt dsu fenwick_tree floor_sum lazy_segtree lcp_array mcf_graph mf_graph "
    "scc_graph segtree suffix_array two_sat z_algorithm"
)


class Recipe(NamedTuple):
    """All that goes into a program, besides the compiler and our own sources."""

    text: str
    headers: tuple[str, ...]  # which stand above it
    flags: tuple[str, ...]
    watches_memory: bool = False
    is_recorded: bool = False
    precompiles: bool = True  # not worth its time and room for flags that are seldom used


class Complaint(Exception):
    """Its text is what the compiler or the linker printed."""


class Compiler(NamedTuple):
    path: str
    is_clang: bool
    version: int
    has_libcxx: bool  # LLVM's standard library, as on a Mac, in place of GCC's
    macros: str  # those that it defines, which tell its exact version, library and target

    @property
    def name(self) -> str:
        return f"{'clang++' if self.is_clang else 'g++'} {self.version}"

    @property
    def has_explicit_this(self) -> bool:
        return self.version >= (18 if self.is_clang else 14)

    def expanded(self, text: str, progress: Progress) -> str:
        """Returns the text with its own macros expanded and its `#if`s decided. Lines keep their numbers."""
        lines = text.split("\n")

        def preprocess(folder: Path) -> None:
            hidden = (f"#pragma {_INCLUDED} {at}" if is_include(one) else one for at, one in enumerate(lines))
            (folder / THEIRS).write_text("\n".join(hidden) + "\n", encoding="utf-8")
            output = tool([self.path, "-E", *_JUDGES_FLAGS, THEIRS], folder, progress).stdout
            (folder / THEIRS).write_text(output, encoding="utf-8")

        found, index = [""] * len(lines), len(lines)
        for line in (self._cached("expanded", [text], preprocess) / THEIRS).read_text("utf-8").split("\n"):
            if marker := re.match(r'# (\d+) "(.*)"', line):
                index = max(0, int(marker[1]) - 1) if marker[2] == THEIRS else len(lines)
                continue
            if included := re.match(rf"\s*#pragma {_INCLUDED} (\d+)", line):
                found[int(included[1])] = re.split(r"/[/*]", lines[int(included[1])])[0]
            elif index < len(lines) and not line.lstrip().startswith("#"):
                found[index] += line
            index += 1
        return "\n".join(found)

    def program(self, recipe: Recipe, progress: Progress) -> Path:
        """Returns the program, which is in the cache, or raises Complaint.

        An error in the text is remembered too, so that a program which only the other compiler takes, or
        which can only be run plain, costs nothing the second time.
        """

        def make(folder: Path) -> None:
            try:
                self._compile(recipe, folder, progress)
            except Complaint as complaint:
                if THEIRS not in str(complaint) or _MAY_PASS.search(str(complaint)):
                    raise
                (folder / _COMPLAINT).write_text(str(complaint), encoding="utf-8")
            else:
                objects = [self._spelt(one) for one in self._runtime(recipe, progress)]
                sanitiser = _ADDRESSES * recipe.watches_memory
                self._run([*sanitiser, *objects, "unit.o", "-o", PROGRAM, *_LINKING], folder, progress)
                (folder / "unit.o").unlink()

        folder = self._cached("program", [recipe, _LINKING], make)
        if (folder / _COMPLAINT).exists():
            raise Complaint((folder / _COMPLAINT).read_text("utf-8"))
        return folder / PROGRAM

    def _compile(self, recipe: Recipe, folder: Path, progress: Progress) -> None:
        text = recipe.text if self.has_explicit_this else without_explicit_this(recipe.text)
        (folder / "unit.cpp").write_text(without_reopening(text), encoding="utf-8")
        ours = self._spelt(sources())
        # In Clang's DWARF 5, addr2line mistakes one file for another.
        flags = [*_JUDGES_FLAGS, *recipe.flags, *_ADDRESSES * recipe.watches_memory, "-gdwarf-4", "-g1"]
        flags += ["-iquote", ours, "-idirafter", f"{ours}/include"]
        if self.is_clang:  # GCC lets these pass.
            flags += ["-Wno-register", "-Wno-c++11-narrowing"]
        headers = ("gcc_names.hpp",) * self.has_libcxx + recipe.headers
        plainly = [word for header in headers for word in ("-include", header)]
        newer, older = ([f"-std={standard}", *flags] for standard in _STANDARDS)
        source = ["-c", "unit.cpp"]
        try:
            try:
                is_worth_it = recipe.headers and recipe.precompiles
                quickly = self._precompiled(headers, newer, progress) if is_worth_it else plainly
                self._run([*newer, *quickly, *source], folder, progress)
            except Complaint as complaint:
                if not re.search("precompiled header|PCH", str(complaint)):
                    raise
                self._run([*newer, *plainly, *source], folder, progress)  # The library has been updated.
        except Complaint as complaint:
            # An old compiler lacks the new standard, and old code may use a name that it has taken.
            if not re.search("-std=|redeclared|ambiguous|different kind", str(complaint)):
                raise
            self._run([*older, *plainly, *source], folder, progress)

    def _precompiled(self, headers: tuple[str, ...], flags: list[str], progress: Progress) -> list[str]:
        """Returns the flags that put the headers above a unit."""
        text = "".join(f'#include "{header}"\n' for header in headers).encode()
        # Clang looks for the source of a precompiled header where it was, so that has an entry of its own.
        listed = cached("headers", [text], lambda folder: write_dated(folder / _ABOVE, text))

        def make(folder: Path) -> None:
            source = self._spelt(listed / _ABOVE)
            self._run([*flags, "-x", "c++-header", source, "-o", f"{_ABOVE}.gch"], folder, progress)

        made = cached("precompiled", [self.macros, text, flags], make)
        if self.is_clang:
            return ["-include-pch", self._spelt(made / f"{_ABOVE}.gch")]
        return ["-iquote", self._spelt(made), "-iquote", self._spelt(listed), "-include", _ABOVE]

    def _runtime(self, recipe: Recipe, progress: Progress) -> Iterator[Path]:
        """Yields the harness and, for a recorded program, the recorder."""
        flags = ["-g1", f"-DDPV_STACK={_STACK}", *["-DDPV_RECORDS"] * recipe.is_recorded]
        flags += [*_ADDRESSES, "-DDPV_WATCHES_MEMORY"] * recipe.watches_memory
        yield self._object(sources() / "harness.cpp", flags, progress)
        for source in sorted(resource("recorder").glob("*.cpp")) if recipe.is_recorded else ():
            yield self._object(sources() / source.name, ["-O2", "-fno-strict-aliasing"], progress)

    def _object(self, source: Path, flags: list[str], progress: Progress) -> Path:
        command = ["-std=gnu++17", "-w", *flags, "-c", self._spelt(source), "-o", "part.o"]
        return self._cached("object", command, lambda folder: self._run(command, folder, progress)) / "part.o"

    def _cached(self, kind: str, key: Sequence[object], make: Callable[[Path], object]) -> Path:
        search_paths = [os.environ.get(name) for name in ("CPATH", "CPLUS_INCLUDE_PATH")]
        return cached(kind, [self, __version__, sources().name, search_paths, *key], make)

    def _spelt(self, path: Path) -> str:
        """For a command that runs in the cache. On Windows, GCC cannot spell every user's name."""
        if self.is_clang:
            return str(path)
        return f"../{path.name}" if path.is_dir() else f"../{path.parent.name}/{path.name}"

    def lack(self, output: str, uses_atcoder: bool) -> Message | None:
        """Returns what this computer is missing, if that, and no fault of theirs, caused the first error."""
        error = first_error(output)
        if absent := re.match(r"'?(\S+?)(?:' file not found|: No such file)", error):
            return self._lack_of_header(absent[1])
        if unimplemented := re.search(r"sorry, unimplemented: (.*)", output):
            return msg(
                "g++ cannot compile this, but clang++ may, once it is installed: {cause}",
                cause=unimplemented[1],
            )
        if not re.search("declared|not a member|no member|not name a|unknown type|no t\\w+ named", error):
            return None
        names = re.findall(r"['‘]([\w:]+)['’]", error)
        name = names[0].rpartition("::")[2] if names else ""
        is_atcoders = any("atcoder" in one for one in names) or name in _NOT_IN_OUR_ATCODER.split()
        if uses_atcoder and is_atcoders:
            return _not_supplied(name)
        if name in _NEW_NAMES.split() and any(one.startswith("std") for one in names):
            return self.too_old_for(name)
        return None

    def too_old_for(self, feature: str) -> Message:
        return msg(
            "“{feature}” is newer than the installed {compiler}. Install a newer compiler, or do without it.",
            feature=feature,
            compiler=self.name,
        )

    def _lack_of_header(self, header: str) -> Message:
        if header.startswith("atcoder/"):
            return _not_supplied(header)
        if header.startswith(_GCC_FOLDERS) and self.has_libcxx:
            return msg(
                "Only GCC has the header <{header}>, and the installed compiler is {compiler}. Remove the "
                "line if the program does not need it, or install GCC.",
                header=header,
                compiler=self.name,
            )
        if header in _NEW_HEADERS.split():
            return self.too_old_for(f"<{header}>")
        return msg("The header <{header}> is not installed.", header=header)

    def _run(self, arguments: list[str], folder: Path, progress: Progress) -> None:
        if (ended := tool([self.path, *arguments], folder, progress)).status:
            raise Complaint(ended.stderr)


def compilers(progress: Progress) -> Iterator[Compiler]:
    """Yields those that work, each once, or raises InputError if none does.

    A Mac's g++ is clang++, or a stub that only offers to install it.
    """
    seen = set()
    for path in filter(None, map(shutil.which, ("g++", "clang++"))):
        macros = self_description([path, "-E", "-dM", "-include", "cstddef", "-x", "c++", "-"], progress)
        numbers = dict(re.findall(r"#define (\w+) (\d+)", macros))
        version = numbers.get("__clang_major__") or numbers.get("__GNUC__")
        kind = ("__clang__" in numbers, int(version or 0), "_LIBCPP_VERSION" in numbers)
        if version and kind not in seen:
            seen.add(kind)
            yield Compiler(path, *kind, "\n".join(sorted(macros.split("\n"))))
    if not seen:
        raise missing(msg("C++ needs g++ or clang++ on the PATH."), _PACKAGES)


def is_include(line: str) -> bool:
    return "".join(line.split()).startswith("#include")


def _not_supplied(name: str) -> Message:
    return msg(
        "AtCoder Library's “{name}” is missing: only its modint, pow_mod and inv_mod are supplied. Install "
        "the library where the compiler finds it, or do without.",
        name=name,
    )
