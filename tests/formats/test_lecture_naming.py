from itertools import permutations
from pathlib import Path

import pytest

from visualizer.base.messages import InputError
from visualizer.formats.lecture import lecture_files
from visualizer.formats.lecture_naming import name_to_add, numbered, rename_all, renamed


def made(folder, stems):
    folder.mkdir(exist_ok=True)
    files = [folder / f"{stem}.dpviz" for stem in stems]
    for file in files:
        file.write_text(file.stem)
    return files


@pytest.mark.parametrize(
    "stems", [("1", "2", "3", "4"), ("01-a", "02-a", "b", "10 a"), ("a", "b", "c", "0-1"), ("3.1 a", "3.2 a")]
)
def test_every_order_can_be_kept_and_no_file_is_lost(tmp_path, stems):
    for index, order in enumerate(permutations(stems)):
        list(rename_all(numbered(made(tmp_path / str(index), order))))
        assert tuple(file.read_text() for file in lecture_files([tmp_path / str(index)])) == order


def test_a_number_that_is_part_of_a_name_stays(tmp_path):
    names = numbered(made(tmp_path, ["paths", "0-1 knapsack", "dungeon"]))
    assert [new.stem for new in names.values()] == ["01 paths", "02 0-1 knapsack", "03 dungeon"]


def test_nothing_is_renamed_if_a_name_belongs_to_another_file(tmp_path):
    *files, _ = made(tmp_path, ["2 b", "1 a", "2 a"])
    with pytest.raises(InputError, match="2 a"):
        list(rename_all(numbered(files)))
    assert all(file.read_text() == file.stem for file in tmp_path.iterdir())


class CaselessPath(type(Path())):
    """Compares as a path does on Windows."""

    def __eq__(self, other):
        return str(self).lower() == str(other).lower()

    def __hash__(self):
        return hash(str(self).lower())


def test_a_name_can_change_only_its_case(tmp_path):
    file = CaselessPath(*made(tmp_path, ["PATHS"])).rename(tmp_path / "paths.dpviz")
    if [one.stem for one in tmp_path.iterdir()] != ["paths"]:
        pytest.skip("this system cannot change a name's case, as Wine cannot")
    list(rename_all({file: renamed(file, "Paths")}))
    assert [one.stem for one in tmp_path.iterdir()] == ["Paths"]


def test_an_added_file_gets_a_free_name(tmp_path):
    assert name_to_add(tmp_path, made(tmp_path, ["a"]), "a.dpviz").stem == "a 2"
    assert name_to_add(tmp_path, made(tmp_path, ["08 b", "09 c"]), "a.dpviz").stem == "10 a"


def test_a_new_lecture_is_numbered_and_no_name_twice(tmp_path):
    files = []
    for stem in ("0-1 knapsack", "b", "3 c", "a"):
        files.append(name_to_add(tmp_path, files, f"{stem}.dpviz"))
    assert [file.stem for file in files] == ["01 0-1 knapsack", "02 b", "3 c", "4 a"]


@pytest.mark.parametrize("typed", ["", " ", ".hidden", "../up", "a:b", "b"])
def test_a_bad_name_is_refused(tmp_path, typed):
    with pytest.raises(InputError):
        renamed(made(tmp_path, ["a", "b"])[0], typed)
