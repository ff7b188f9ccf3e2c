"""A lecture's order is in its files' names. These change the names, and never write over a file."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path

from visualizer.base.messages import InputError, msg

_NUMBER = re.compile(r"[0-9]{1,3}(?:\.[0-9]+)*(?=[\s._)-]|\Z)")
_FORBIDDEN = '/\\:*?"<>|'  # on some system to which the folder may be copied
_LONGEST_STEM = 60  # At four bytes each, it still fits a name of 255.


def numbered(files: Sequence[Path]) -> dict[Path, Path]:
    """The new names that put the files in this order, for those that need one.

    Where most names start with a number, it is their place and is replaced: “3-paths” becomes “1-paths”.
    Otherwise it is taken for part of the name, as in “0-1 knapsack”, and the place goes before it.
    """
    numbers = _places(files)
    width = min((len(number.partition(".")[0]) for number in numbers.values()), default=2)
    names = {}
    for place, file in enumerate(files, 1):
        rest = file.name.removeprefix(numbers[file]) if file in numbers else f" {file.name}"
        names[file] = file.with_name(f"{place:0{width}}{rest}")
    return {old: new for old, new in names.items() if old != new}


def name_to_add(folder: Path, files: Sequence[Path], name: str) -> Path:
    """One that is free, and comes last if the lecture's `files` are numbered. A new lecture's will be."""
    stem, suffix = Path(name).stem, Path(name).suffix
    if numbers := [number.partition(".")[0] for number in _places(files).values()] if files else ["00"]:
        last, own = max(map(int, numbers)), _NUMBER.match(stem)
        if own is None or int(own[0].partition(".")[0]) <= last:
            stem = f"{last + 1:0{min(map(len, numbers))}} {stem}"
    return _free(folder / f"{stem}{suffix}")


def stem_without_place(file: Path, files: Sequence[Path]) -> str:
    place = _places(files).get(file)
    return file.stem.removeprefix(place).lstrip(" ._)-") if place else file.stem


def stem_of_title(title: str) -> str:
    """Without what a file's name cannot hold, so perhaps empty."""
    allowed = "".join(" " if mark in _FORBIDDEN or mark < " " else mark for mark in title)
    return " ".join(allowed.split())[:_LONGEST_STEM].strip(". ")


def renamed(file: Path, stem: str) -> Path:
    """The name that the user typed, checked."""
    stem = stem.strip().removesuffix(file.suffix)
    if not stem or stem[0] == "." or any(mark in _FORBIDDEN or mark < " " for mark in stem):
        raise InputError(
            msg("A name cannot be empty, start with a dot or hold any of {marks}", marks=" ".join(_FORBIDDEN))
        )
    _check_free(file, new := file.with_name(stem + file.suffix))
    return new


def rename_all(names: Mapping[Path, Path]) -> Iterator[tuple[Path, Path]]:
    """Yields each move once it is made, so that the caller knows where the files are if a later one fails."""
    for old, new in names.items():
        if new not in names:
            _check_free(old, new)
    # On Windows, two paths are equal if they differ only in case.
    waiting = {old: new for old, new in names.items() if str(old) != str(new)}
    while waiting:
        if ready := [old for old, new in waiting.items() if new == old or new not in waiting]:
            old, new = ready[0], waiting.pop(ready[0])
        else:  # They go round in a circle, so one steps out of the way.
            old = next(iter(waiting))
            new = _free(old, but=set(waiting.values()))
            waiting[new] = waiting.pop(old)
        _check_free(old, new)
        old.rename(new)
        yield old, new


def _places(files: Sequence[Path]) -> dict[Path, str]:
    numbers = {file: found[0] for file in files if (found := _NUMBER.match(file.stem))}
    return numbers if 2 * len(numbers) >= len(files) else {}


def _free(path: Path, but: set[Path] | None = None) -> Path:
    names = (path.with_stem(f"{path.stem} {copy}") if copy > 1 else path for copy in count(1))
    return next(name for name in names if not os.path.lexists(name) and name not in (but or ()))


def _check_free(old: Path, new: Path) -> None:
    """Where the system ignores case, “paths” is no obstacle to its own new name, “Paths”."""
    is_itself = new.name.casefold() == old.name.casefold() and new.exists() and new.samefile(old)
    if os.path.lexists(new) and not is_itself:
        raise InputError(msg("There is already a file “{name}”.", name=new.name))
