import re

from tests.ui.program.driving import Coder
from tests.ui.walks import WALKS
from visualizer.base.resources import resource


def test_the_walks_go_as_the_manual_says_and_make_all_of_its_pictures(qtbot, window):
    made = {f"{name}.png" for walk in WALKS for name in walk(Coder(qtbot, window))}
    pages = "".join(page.read_text(encoding="utf-8") for page in resource("docs").glob("*.md"))
    assert made == set(re.findall(r"\(images/(\S+)\)", pages))
    assert made == {picture.name for picture in resource("docs", "images").iterdir()}
