"""Drives the installed Firefox, which Playwright cannot, by its Marionette protocol."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

_PREFERENCES = {
    "marionette.port": 0,  # any free one, which it then writes in the profile
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_PATIENCE = 120  # seconds


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._read()  # its greeting
        self._send("NewSession", timeouts={"implicit": _PATIENCE * 1000})

    def open_frame(self, address):
        """Goes into the page's first frame, since a window cannot be as narrow as a phone."""
        self._send("Navigate", url=address)
        self._send("SwitchToFrame", id=0)
        self._find(".ready")

    def evaluate(self, expression):
        return self._send("ExecuteScript", script=f"return {expression}", args=[])["value"]

    def text(self, selector):
        return self._send("GetElementText", id=self._find(selector))["value"]

    def click(self, selector):
        self._send("ElementClick", id=self._find(selector))

    def press(self, keys):
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": strokes}])

    def _find(self, selector):
        (element,) = self._send("FindElement", using="css selector", value=selector)["value"].values()
        return element

    def _send(self, command, **arguments):
        message = json.dumps([0, 1, f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert error is None, error
        return result

    def _read(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    program = (
        shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not on the PATH")
    )
    profile.mkdir()
    settings = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("".join(settings), "utf-8")
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile, "about:blank"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + _PATIENCE
            while not (port.exists() and port.read_text("utf-8")):
                assert process.poll() is None and time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            address = "127.0.0.1", int(port.read_text("utf-8"))
            with socket.create_connection(address, 2 * _PATIENCE) as link, link.makefile("rwb") as stream:
                yield Firefox(stream)
        finally:
            process.terminate()
