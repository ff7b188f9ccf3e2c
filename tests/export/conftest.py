import pytest
from playwright.sync_api import sync_playwright

from tests.export.browser import installed_browser
from visualizer.export.catalogue import format_of
from visualizer.export.job import Job
from visualizer.export.request import Options
from visualizer.export.saving import save


@pytest.fixture
def export(qapp, tmp_path):
    """Writes a file and returns its path. The last export's notes are left in `notes`."""

    def exported(subject, name, **options):
        path = tmp_path / name
        job = Job(subject, format_of(path), Options(**options))
        save(job, path)
        exported.notes = " ".join(map(job.say, job.notes))
        return path

    return exported


@pytest.fixture(scope="module")
def browser():
    program = installed_browser()
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def browse(browser):
    """Opens a file on some kind of screen. An error in the page fails the test."""
    pages, errors = [], []

    def opened(path, **screen):
        pages.append(page := browser.new_page(**screen))
        page.on("request", lambda request: opened.requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.goto(path.as_uri())
        return page

    opened.requests = []
    yield opened
    for page in pages:
        page.close()
    assert errors == []
