"""Drives an ordinary Firefox through Marionette, its own protocol. Playwright needs a patched one."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

PREFERENCES = {
    "marionette.port": 0,
    # Marionette turns this off by default, and it is what gives each file its own storage.
    "security.fileuri.strict_origin_policy": True,
    # Nothing here needs the network, so Firefox's own requests go nowhere.
    "network.dns.disabled": True,
}
WAIT_FOR = """const done = arguments[0];
const poll = () => { const value = (%s); value ? done(value) : setTimeout(poll, 50); };
poll();"""


def find():
    return shutil.which("firefox-esr") or shutil.which("firefox")


class Firefox:
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._read()
        self._call("WebDriver:NewSession", timeouts={"script": 60_000})

    def _read(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _call(self, command, **parameters):
        message = json.dumps([0, 1, command, parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        assert not error, error
        return result

    def open(self, url):
        self._call("WebDriver:Navigate", url=url)

    def run(self, script):
        return self._call("WebDriver:ExecuteScript", script=script, args=[])["value"]

    def wait_for(self, expression):
        return self._call("WebDriver:ExecuteAsyncScript", script=WAIT_FOR % expression, args=[])["value"]


@contextmanager
def running(profile):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            deadline = time.monotonic() + 90
            while not (port.exists() and port.read_text()) and time.monotonic() < deadline:
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text())), timeout=90) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()
