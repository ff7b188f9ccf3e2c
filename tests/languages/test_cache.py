import os
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from visualizer.languages import cache


@pytest.fixture(autouse=True)
def root(monkeypatch, tmp_path):
    monkeypatch.setenv(cache.VARIABLE, str(tmp_path))
    return tmp_path / "builds"


def entry(key, data=b"x"):
    return cache.cached("test", [key], lambda folder: (folder / "made").write_bytes(data))


def test_an_entry_is_made_once_for_each_key():
    made = [entry(key, data) for key, data in (("a", b"1"), ("a", b"2"), ("b", b"3"))]
    assert [(one / "made").read_bytes() for one in made] == [b"1", b"1", b"3"]


def test_nothing_is_kept_of_a_failure(root):
    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.cached("test", ["a"], fail)
    assert not list(root.iterdir())


def test_two_makers_at_once_get_one_whole_entry(root):
    together = Barrier(2)

    def make(folder):
        (folder / "first").write_text(folder.name)
        together.wait()
        (folder / "second").write_text(folder.name)

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(lambda _: cache.cached("test", ["a"], make), range(2))
    # Windows keeps a draft that the other maker is measuring, until the cache is next trimmed.
    assert [one, other] == [*root.glob("test-*" if os.name == "nt" else "*")] * 2
    assert (one / "first").read_text() == (one / "second").read_text()


def test_past_the_cap_the_least_recently_used_go(root, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 35)
    made = [entry(key, b"x" * 10) for key in range(3)]
    (foreign := root / "notes").mkdir()
    for age, one in enumerate([foreign, *made]):
        os.utime(one, (age, age))
    entry(0)
    newest = entry(3, b"x" * 10)
    assert set(root.iterdir()) == {foreign, made[0], made[2], newest}


@pytest.mark.skipif(sys.platform == "win32", reason="a folder has no mode")
def test_a_folder_that_others_can_write_is_not_used(root):
    assert entry("a").parent == root and root.stat().st_mode & 0o777 == 0o700
    root.chmod(0o777)
    elsewhere = entry("a", b"new")
    assert elsewhere.parent != root and (elsewhere / "made").read_bytes() == b"new"
