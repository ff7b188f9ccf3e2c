"""Compiles Java with resources/judge/Harness.java."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from visualizer.base.messages import InputError, msg
from visualizer.base.progress import Progress
from visualizer.base.resources import resource
from visualizer.languages.compiled import Built, compile_error, executable_of, first_error, tool
from visualizer.languages.harness import Executable
from visualizer.languages.java import source as java_source
from visualizer.languages.model import Signature, Submission
from visualizer.languages.outline import Function, entry_of, misfit
from visualizer.languages.source import BadSource, cleaned
from visualizer.process.limited import scratch

_THEIRS = "Submitted.java"
_PACKAGES = ("java.util", "java.util.function", "java.util.stream", "java.math", "java.io", "javafx.util")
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
_NO_COMPILER = msg(
    "Checking Java needs a JDK, with javac on the PATH. On Debian or Ubuntu, run “sudo apt install "
    "default-jdk”. On macOS or Windows, install a JDK such as Eclipse Temurin."
)


@contextmanager
def build(
    submission: Submission, signature: Signature, time_limit: float, progress: Progress
) -> Iterator[Executable]:
    javac = shutil.which("javac")
    # The one beside it is of the same version.
    java = javac and (shutil.which("java", path=Path(javac).resolve().parent) or shutil.which("java"))
    if not (javac and java):
        raise InputError(_NO_COMPILER)
    text = java_source.for_the_harness(cleaned(submission.source))
    outline = java_source.outline_of(java_source.parsed(text))
    entry = entry_of(outline, signature, submission.function)
    with scratch() as folder:
        imports = "".join(f"import {package}.*; " for package in _PACKAGES)
        (folder / _THEIRS).write_text(imports + text, encoding="utf-8")
        (folder / "classes").mkdir()
        ours = ("Harness.java", "Pair.java")
        # On Windows, Java reads its arguments in a code page that may lack the letters of our own path.
        for name in ours:
            shutil.copyfile(resource("judge", name), folder / name)
        options = [f"-J{option}" for option in (*_FAST_START, *_IN_UTF_8, "-XX:TieredStopAtLevel=1")]
        options += ["-encoding", "UTF-8", "-nowarn", "-proc:none", "-cp", "classes", "-d", "classes"]
        ended = tool([javac, *options, _THEIRS, *ours], folder, progress)
        if ended.status:
            raise _error(_with_symbol(ended.stderr), text, entry, _version(javac, folder, progress))
        if entry is None:
            raise misfit(outline, signature, submission.function)
        # Only the harness is on the class path, so that it can load the user's classes anew.
        (folder / "harness").mkdir()
        (folder / "classes" / "dpv").rename(folder / "harness" / "dpv")
        if entry.name == "main":
            types = ["string[]"] * len(entry.parameters)
        else:
            types = [one.type for one in entry.arguments(signature)]
        command = [
            java,
            *_FAST_START,
            "-Xmx1g",
            "-XX:-OmitStackTraceInFastThrow",
            "-cp",
            "harness",
            "dpv.Harness",
        ]
        command += ["$".join(entry.scopes), entry.name, *types]
        built = Built(command, folder, lambda place, _: int(place) if place.isdigit() else None)
        with executable_of(built, submission._replace(source=text), entry, signature, time_limit) as ready:
            yield ready


def _version(javac: str, folder: Path, progress: Progress) -> int | None:
    """Returns javac's version, or None for a stub, such as a Mac's, which only says where to get Java."""
    ended = tool([javac, "-version"], folder, progress)
    found = re.search(r"javac (?:1\.)?(\d+)", ended.stdout + ended.stderr)
    return int(found[1]) if found and not ended.status else None


def _error(output: str, text: str, entry: Function | None, installed: int | None) -> InputError:
    if installed is None:
        return InputError(_NO_COMPILER)
    error = compile_error(output, _THEIRS, text, entry)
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
