"""What differs between the systems that the tests run on."""

import ctypes
import sys

import pytest

WINDOWS = sys.platform == "win32"
UNDER_WINE = WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")
# Wine takes several times as long to start a process, and a run's time limit includes that.
PATIENCE = 4 if UNDER_WINE else 1

windows_only = pytest.mark.skipif(not WINDOWS, reason="about Windows")


def link(path, target):
    """Skips the test if it cannot."""
    try:
        path.symlink_to(target)
    except OSError:
        if not WINDOWS:
            raise
        pytest.skip("Windows makes links only in Developer Mode")
    if UNDER_WINE and not path.is_symlink():
        pytest.skip("Wine: CreateSymbolicLink reports success and makes nothing")


def wine_lacks(reason):
    """Skips a test under Wine only, for a fault that shows there without any of our code."""
    return pytest.mark.skipif(UNDER_WINE, reason=f"Wine: {reason}")


fits_to_the_pixel = wine_lacks("a taller font stands in for the system's")
