"""Debian's Firefox and WebKitGTK, which Playwright cannot drive, behind the same three calls."""

import base64
import json
import os
import select
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from website.browser.visiting import PATIENCE_MS, require

PATIENCE = PATIENCE_MS / 1000
SYSTEM_PYTHON = "/usr/bin/python3"
_FIREFOX_SETTINGS = {
    "marionette.port": 0,
    # It may reach nothing but the test's host, which has no name to look up.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


def until(look):
    """What `look` gives, as soon as that is something."""
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.1)
    return found


@contextmanager
def _running(command, **options):
    process = subprocess.Popen(
        command, start_new_session=True, stderr=subprocess.DEVNULL, **options
    )
    with process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)


class WebKit:
    def __init__(self, process, folder):
        self._process, self._folder = process, folder

    def goto(self, address):
        self._call("goto", address)

    def evaluate(self, expression):
        result = self._call("evaluate", expression)
        assert "error" not in result, result
        return result.get("value")

    def print(self):
        self._call("print", str(self._folder / "printed.pdf"))
        return (self._folder / "printed.pdf").read_bytes()

    def _call(self, *command):
        print(json.dumps(command), file=self._process.stdin, flush=True)
        assert select.select([self._process.stdout], [], [], PATIENCE)[0], command
        return json.loads(self._process.stdout.readline())


@contextmanager
def webkit(folder):
    probe = [SYSTEM_PYTHON, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
    found = (
        shutil.which(SYSTEM_PYTHON) and subprocess.run(probe, capture_output=True).returncode == 0
    )
    require({"WebKitGTK with its Python bindings": found, "xvfb-run": shutil.which("xvfb-run")})
    command = ["xvfb-run", "-a", SYSTEM_PYTHON, Path(__file__).with_name("webkit.py")]
    environment = os.environ | {
        "HOME": str(folder),
        "GTK_PRINT_BACKENDS": "file",
        "NO_AT_BRIDGE": "1",
    }
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with _running(command, env=environment, **pipes) as process:
        yield WebKit(process, folder)


class Firefox:
    """Speaks Marionette, which Firefox has built in: JSON, after its length and a colon."""

    def __init__(self, stream):
        self._stream = stream
        self._read()
        self._call("NewSession")

    def goto(self, address):
        self._call("Navigate", url=address)

    def evaluate(self, expression):
        return self._call("ExecuteScript", script=f"return ({expression})", sandbox=None)["value"]

    def print(self):
        paper = {"page": {"width": 21, "height": 29.7}, "background": True}
        return base64.b64decode(self._call("Print", **paper)["value"])

    def _call(self, name, **parameters):
        text = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(text), text))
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
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require({"Firefox": program})
    settings = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in _FIREFOX_SETTINGS.items()
    )
    (folder / "user.js").write_text("\n".join(settings))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, env=os.environ | {"HOME": str(folder)}, stdout=subprocess.DEVNULL):
        note = folder / "MarionetteActivePort"
        port = int(until(lambda: note.exists() and note.read_text()))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            yield Firefox(connection.makefile("rwb"))
