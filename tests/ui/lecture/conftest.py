import pytest

from tests.ui.lecture.driving import Lecturer, write_lecture


@pytest.fixture
def folder(tmp_path):
    return write_lecture(tmp_path / "Week 3")


@pytest.fixture
def lecturer(qtbot, user, folder):
    lecturer = Lecturer(qtbot, user.window)
    lecturer.drop(folder)
    return lecturer
