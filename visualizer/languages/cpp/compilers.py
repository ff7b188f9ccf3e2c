"""The C++ compilers on this computer: which work, how to call them, and what their errors mean."""

import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from visualizer.base.messages import Message, msg
from visualizer.base.progress import Progress
from visualizer.languages.compiled import first_error, tool
from visualizer.process.limited import Ended

THEIRS = "submitted.cpp"
PROGRAM = "program.exe" if sys.platform == "win32" else "program"
_STACK = 2**28  # bytes
_STANDARDS = ("gnu++2b", "gnu++17")
_JUDGES_FLAGS = ("-w", "-fsigned-char", "-DONLINE_JUDGE", "-DATCODER", "-idirafter", "include")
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


class Compiler(NamedTuple):
    path: str
    is_clang: bool
    version: int
    has_libcxx: bool  # LLVM's standard library, as on a Mac, in place of GCC's
    folder: Path  # where it works, which holds a copy of resources/judge

    @property
    def name(self) -> str:
        return f"{'clang++' if self.is_clang else 'g++'} {self.version}"

    def expanded(self, text: str, progress: Progress) -> str:
        """Returns the text with its own macros expanded and its `#if`s decided. Lines keep their numbers."""
        lines = [one.replace("include", "pragma ", 1) if is_include(one) else one for one in text.split("\n")]
        (self.folder / THEIRS).write_text("\n".join(lines) + "\n", encoding="utf-8")
        found, index = [""] * len(lines), len(lines)
        for line in self._run(["-E", *_JUDGES_FLAGS, THEIRS], progress).stdout.split("\n"):
            if marker := re.match(r'# (\d+) "(.*)"', line):
                index = max(0, int(marker[1]) - 1) if marker[2] == THEIRS else len(lines)
                continue
            if index < len(lines) and not line.lstrip().startswith("#"):
                found[index] += line
            index += 1
        return "\n".join(found)

    def compile(self, unit: str, flags: list[str], progress: Progress) -> Ended:
        (self.folder / "unit.cpp").write_text(unit, encoding="utf-8")
        # In Clang's DWARF 5, addr2line mistakes one file for another.
        flags = [*_JUDGES_FLAGS, *flags, "-gdwarf-4", "-g1"]
        if self.is_clang:  # GCC lets these pass.
            flags += ["-Wno-register", "-Wno-c++11-narrowing"]
        if self.has_libcxx:
            flags += ["-include", "gcc_names.hpp"]
        for standard in _STANDARDS:
            ended = self._run([f"-std={standard}", *flags, "-c", "unit.cpp"], progress)
            # An old compiler lacks the new standard, and old code may use a name that it has taken.
            if not any(
                sign in ended.stderr for sign in ("-std=", "redeclared", "ambiguous", "different kind")
            ):
                break
        return ended

    def link(self, target: Path, watches_memory: bool, progress: Progress) -> Ended:
        """Joins the last unit that was compiled to the harness."""
        flags = ["-std=gnu++17", "-w", "-g1", f"-DDPV_STACK={_STACK}"]
        if watches_memory:
            flags += ["-fsanitize=address", "-DDPV_WATCHES_MEMORY"]
        output = str(target.relative_to(self.folder))
        return self._run([*flags, "harness.cpp", "unit.o", "-o", output, *_LINKING], progress)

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

    def _run(self, arguments: list[str], progress: Progress) -> Ended:
        return tool([self.path, *arguments], self.folder, progress)


def compilers(folder: Path, progress: Progress) -> Iterator[Compiler]:
    """Yields those that work, each once. A Mac's g++ is clang++, or a stub that only offers to install it."""
    (folder / "probe.cpp").write_text("#include <cstddef>\n", encoding="utf-8")
    seen = set()
    for path in filter(None, map(shutil.which, ("g++", "clang++"))):
        ended = tool([path, "-E", "-dM", "probe.cpp"], folder, progress)
        macros = dict(re.findall(r"#define (\w+) (\d+)", ended.stdout))
        version = macros.get("__clang_major__") or macros.get("__GNUC__")
        kind = ("__clang__" in macros, int(version or 0), "_LIBCPP_VERSION" in macros)
        if version and not ended.status and kind not in seen:
            seen.add(kind)
            yield Compiler(path, *kind, folder)


def is_include(line: str) -> bool:
    return "".join(line.split()).startswith("#include")


def _not_supplied(name: str) -> Message:
    return msg(
        "AtCoder Library's “{name}” is missing: only its modint, pow_mod and inv_mod are supplied. Install "
        "the library where the compiler finds it, or do without.",
        name=name,
    )
