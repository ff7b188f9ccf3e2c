"""What the Learn menu offers for a page."""

from visualizer.ui.menus import Entries
from visualizer.ui.page import Handlers, Page


def learn_handlers(page: Page) -> Handlers:
    return {}


def why_not_entries(page: Page) -> Entries:
    return []
