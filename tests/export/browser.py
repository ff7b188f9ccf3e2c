"""What the browser tests share. Playwright drives the installed Chromium, and never downloads one."""

import shutil

import pytest

from tests.export.exporting import pixels_of

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
# In pixels on the screen.
SMALLEST_LABEL = """Math.min(...[...document.querySelectorAll('.stage text')].map((one) => {
    const height = one.getBoundingClientRect().height / one.getBBox().height;
    return height * parseFloat(getComputedStyle(one).fontSize) || 99;
}))"""
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")


def installed_browser():
    return next(filter(None, map(shutil.which, _NAMES)), None) or pytest.skip("Chromium is not on the PATH")


def screenshot_of(page_or_part):
    return pixels_of(page_or_part.screenshot())


def drag_fingers(page, *strokes):
    """Each stroke is (x, y, across, down). Playwright's own touch screen only taps."""
    screen = page.context.new_cdp_session(page)
    for tenth in range(11):
        points = [
            {"x": x + across * tenth / 10, "y": y + down * tenth / 10} for x, y, across, down in strokes
        ]
        kind = "touchMove" if tenth else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
