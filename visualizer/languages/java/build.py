"""Compiles Java with resources/judge/Harness.java."""

import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from visualizer import __version__
from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.languages.cache import cached, sources
from visualizer.languages.compiled import (
    Built,
    compile_error,
    executable_of,
    first_error,
    missing,
    self_description,
    tool,
)
from visualizer.languages.harness import Executable
from visualizer.languages.java import source as java_source
from visualizer.languages.model import Signature, Submission
from visualizer.languages.outline import Function, entry_of, misfit
from visualizer.languages.source import BadSource, cleaned
from visualizer.process.limited import scratch

THEIRS = "Submitted.java"
_IMPORTED = ("java.util", "java.util.function", "java.util.stream", "java.math", "java.io", "javafx.util")
_FAST_START = (
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Duser.language=en",
    "-Duser.country=US",
)
# The compiler's messages quote the user's text. Each version of Java reads one of these.
_IN_UTF_8 = tuple(f"-D{name}.encoding=UTF-8" for name in ("file", "sun.stderr", "stderr"))
# The version of Java that brought each of the recent methods that solutions use.
_METHODS_SINCE = {
    **dict.fromkeys(("getFirst", "getLast", "addFirst", "addLast", "removeFirst", "removeLast"), 21),
    **{"reversed": 21, "clamp": 21, "ceilDiv": 18, "toList": 16},
}
_PACKAGES = {
    "apt": "sudo apt install default-jdk",
    "dnf": "sudo dnf install java-latest-openjdk-devel",
    "pacman": "sudo pacman -S jdk-openjdk",
    "brew": "brew install --cask temurin",
    "winget": "winget install EclipseAdoptium.Temurin.21.JDK",
}
_SUPPLIED = ("Pair.java", "TreeNode.java", "ListNode.java")
_COMPLAINT = "complaint.txt"
_ARCHIVE = "javac.jsa"  # javac's own classes, ready loaded, where the JVM can keep them. It starts sooner.


class Jdk(NamedTuple):
    javac: str
    java: str
    description: str  # with its exact version

    @classmethod
    def installed(cls, progress: Progress) -> "Jdk":
        """Raises InputError if there is none, or only a stub that says where to get one, as on a Mac."""
        javac = shutil.which("javac")
        # The one beside it is of the same version.
        java = javac and (shutil.which("java", path=Path(javac).resolve().parent) or shutil.which("java"))
        if javac and java and (description := self_description([java, "-version"], progress)):
            return cls(javac, java, description)
        raise missing(msg("Java needs a JDK, with javac on the PATH."), _PACKAGES)

    @property
    def version(self) -> int:
        found = re.search(r'version "(?:1\.)?(\d+)', self.description)
        return int(found[1]) if found else 0

    def classes(self, text: str, entry: Function | None, progress: Progress) -> Path:
        """Returns their folder, which is in the cache, or raises InputError. An error is remembered too."""

        def make(folder: Path) -> None:
            imports = "".join(f"import {package}.*; " for package in _IMPORTED)
            (folder / THEIRS).write_text(imports + text, encoding="utf-8")
            shutil.copytree(self._ours("supplied", progress), folder / "classes")
            # On Windows, Java reads its arguments in a code page that may lack the letters of a whole path.
            harness = self._ours("harness", progress).parent
            arguments = ["-cp", os.pathsep.join(["classes", f"../{harness.name}/classes"]), THEIRS]
            if (harness / _ARCHIVE).exists():
                arguments.append(f"-J-XX:SharedArchiveFile=../{harness.name}/{_ARCHIVE}")
            if complaint := self._compile(arguments, folder, progress):
                if not re.search(rf"{THEIRS}:\d+", complaint) or "error while writing" in complaint:
                    raise _error(complaint, text, entry, self.version)
                (folder / _COMPLAINT).write_text(complaint, encoding="utf-8")

        folder = cached("classes", [self, __version__, sources().name, text], make)
        if (folder / _COMPLAINT).exists():
            raise _error(_with_symbol((folder / _COMPLAINT).read_text("utf-8")), text, entry, self.version)
        return folder / "classes"

    def placed_in(self, folder: Path, classes: Path, entry: Function, heap: int, progress: Progress) -> Built:
        """Copies a program from the cache to the folder that it is to run in. `heap` is in bytes."""
        shutil.copytree(classes, folder / "classes")
        # Only the harness is on the class path, so that it can load the user's classes anew.
        shutil.copytree(self._ours("harness", progress), folder / "harness")
        options = [*_FAST_START, *_IN_UTF_8, f"-Xmx{heap >> 20}m", "-XX:-OmitStackTraceInFastThrow"]
        options.append("-XX:-DontCompileHugeMethods")  # The recorder's hooks make methods large.
        command = [self.java, *options, "-cp", "harness", "dpv.Harness"]
        command += ["$".join(entry.scopes), entry.name, str(entry.arity)]
        return Built(command, folder, lambda place, _: int(place) if place.isdigit() else None)

    def _ours(self, part: Literal["harness", "supplied"], progress: Progress) -> Path:
        """Returns the classes of the harness with the recorder, or those that LeetCode supplies."""
        ours = sources()
        names = [one.name for one in ours.glob("*.java") if (one.name in _SUPPLIED) == (part == "supplied")]

        def make(folder: Path) -> None:
            (folder / "classes").mkdir()
            files, archiving = (
                [f"../{ours.name}/{name}" for name in names],
                f"-J-XX:ArchiveClassesAtExit={_ARCHIVE}",
            )
            if part == "harness" and not self._compile([*files, archiving], folder, progress):
                return
            (folder / _ARCHIVE).unlink(missing_ok=True)
            if complaint := self._compile(files, folder, progress):
                raise compile_error(complaint, THEIRS, "", None)

        return cached(part, [self, ours.name], make) / "classes"

    def _compile(self, arguments: list[str], folder: Path, progress: Progress) -> str:
        """Returns javac's complaint, or "" if it has none."""
        options = [f"-J{option}" for option in (*_FAST_START, *_IN_UTF_8, "-XX:TieredStopAtLevel=1")]
        options += ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", "classes"]
        ended = tool([self.javac, *options, *arguments], folder, progress)
        return (ended.stderr or ended.stdout or str(ended.status)) if ended.status else ""


@contextmanager
def build(
    submission: Submission, signature: Signature, time_limit: float, progress: Progress
) -> Iterator[Executable]:
    jdk = Jdk.installed(progress)
    text = java_source.for_the_harness(cleaned(submission.source))
    outline = java_source.outline_of(java_source.parsed(text))
    entry = entry_of(outline, signature, submission.function)
    classes = jdk.classes(text, entry, progress)
    if entry is None:
        raise misfit(outline, signature, submission.function)
    with scratch() as folder:
        built = jdk.placed_in(folder, classes, entry, 2**30, progress)
        with executable_of(built, submission._replace(source=text), entry, signature, time_limit) as ready:
            yield ready


def _error(output: str, text: str, entry: Function | None, installed: int) -> InputError:
    error = compile_error(output, THEIRS, text, entry)
    needs = list(java_source.versions_needed(java_source.parsed(text)))
    unknown = re.match(r"cannot find symbol: method (\w+)", first_error(output))
    # Not a method of their own that they have yet to write.
    is_of_library = re.search(r"location: .*\b(\w*List|\w*Set|\w*Stream|Math)\b", output)
    if unknown and is_of_library and isinstance(error, BadSource):
        needs.append((error.line, _METHODS_SINCE.get(unknown[1], 0)))
    for line, version in needs:
        if version > installed:
            cause = msg(
                "This needs Java {needed}, which is newer than the installed Java {installed}.",
                needed=version,
                installed=installed,
            )
            return BadSource(cause, line, 1)
    return error


def _with_symbol(output: str) -> str:
    """Moves an unknown symbol's name up to the complaint, from three lines below it."""
    return re.sub(r"(cannot find symbol)\n.*\n.*\n\s*symbol:\s*", r"\1: ", output)
