import pytest

from tests.export.browser import Browser
from tests.export.exporting import program
from visualizer.export.catalogue import format_of
from visualizer.export.job import Job
from visualizer.export.request import Options


@pytest.fixture
def export(qapp, tmp_path):
    """Writes a file and returns its path. The last export's notes are left in `notes`."""

    def exported(subject, name, **options):
        path = tmp_path / name
        job = Job(subject, format_of(path), Options(**options))
        job.save(path)
        exported.notes = " ".join(map(job.say, job.notes))
        return path

    return exported


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    started = Browser(program("chromium"), tmp_path_factory.mktemp("profile"))
    yield started
    started.close()
