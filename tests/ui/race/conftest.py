import pytest

from tests.ui.race.driving import Racer


@pytest.fixture
def racer(qtbot, user):
    user.tab("Sugoroku")
    return Racer(qtbot, user.window).idle()
