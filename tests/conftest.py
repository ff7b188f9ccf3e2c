import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# On Windows the offscreen platform has no fonts.
os.environ.setdefault("QT_QPA_PLATFORM", "windows" if sys.platform == "win32" else "offscreen")

# One cache for all the tests, which is not the user's.
os.environ["DP_VISUALIZER_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "compiled")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
SLOW = {TESTS / line for line in (TESTS / "slow.txt").read_text().splitlines() if line and line[0] != "#"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="leave out the files in tests/slow.txt")


def pytest_configure(config):
    if missing := [str(path) for path in SLOW if not path.exists()]:
        raise pytest.UsageError(f"tests/slow.txt lists files that are not there: {missing}")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("quick") and collection_path in SLOW else None


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    """Offscreen, each worker has a focus and a clipboard of its own."""
    if os.environ["QT_QPA_PLATFORM"].startswith("offscreen"):
        return None
    from tests.scheduling import OneWorkerHasTheDesktop

    return OneWorkerHasTheDesktop(config, log)


@pytest.fixture(autouse=True)
def thawed():
    """A command freezes what it has loaded, and Hypothesis would then take its own objects for garbage."""
    yield
    gc.unfreeze()
