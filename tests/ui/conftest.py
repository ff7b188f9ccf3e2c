import pytest

from visualizer.render.look import Look
from visualizer.ui.style import apply_look


@pytest.fixture(autouse=True)
def usual_look(qapp):
    apply_look(Look())
