import shutil
from pathlib import Path

from visualizer.base.messages import say
from visualizer.formats.lecture import lecture_files, read_lecture

SAMPLES = Path(__file__).parent / "samples"


def test_names_are_in_natural_order(tmp_path):
    names = ["1 intro", "2", "2 Paths", "2 paths, again", "３ 迷路", "09 race", "10 dungeon", "a", "B"]
    for name in names:
        (tmp_path / f"{name}.dpviz").touch()
    assert [file.stem for file in lecture_files([tmp_path])] == names
    assert [file.stem for file in lecture_files([*tmp_path.iterdir(), tmp_path])] == names


def test_a_folder_gives_only_its_own_visible_documents(tmp_path):
    for name in ("one.DPVIZ", "._one.dpviz", "slides.pdf"):
        (tmp_path / name).touch()
    (tmp_path / "old.dpviz").mkdir()
    (tmp_path / "old.dpviz" / "two.dpviz").touch()
    assert lecture_files([tmp_path]) == [tmp_path / "one.DPVIZ"]


def test_a_damaged_document_is_named_and_skipped(tmp_path):
    shutil.copy(SAMPLES / "version-1.dpviz", tmp_path / "1.dpviz")
    (tmp_path / "2.dpviz").write_bytes((SAMPLES / "version-1.dpviz").read_bytes()[:60])
    shutil.copy(SAMPLES / "dungeon-solution.dpviz", tmp_path / "3.dpviz")
    lecture = read_lecture([tmp_path])
    assert lecture.name == tmp_path.name
    assert [one.path.name for one in lecture.documents] == ["1.dpviz", "3.dpviz"]
    assert [one.path.name for one in lecture.programs] == ["3.dpviz"]
    (skipped,) = lecture.skipped
    assert say(skipped.message, "en").startswith("“2.dpviz” was skipped. The document is damaged.")
