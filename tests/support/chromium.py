"""Finds a Chromium for the tests and benchmarks. Run as a program, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def find(playwright):
    candidates = [os.environ.get("CHROMIUM", ""), *NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def install():
    is_root_on_debian = Path("/etc/debian_version").exists() and os.geteuid() == 0
    if is_root_on_debian:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], env=environment, check=True)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as started:
        if not find(started):
            install()
