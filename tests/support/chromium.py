"""Finds a Chromium for the tests and benchmarks. Run as a program, it installs the browsers that are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support import firefox

NAMES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
SHELL = "chromium-headless-shell"


def find(playwright, *preferred):
    candidates = [os.environ.get("CHROMIUM", ""), *preferred, *NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright):
    """Starts Chromium as readers have it."""
    return playwright.chromium.launch(executable_path=find(playwright), args=QUIET)


def launch_light(playwright):
    """Starts the same engine at half the cost for each page.

    The shell draws no window around a page. And a test ends before optimised WebAssembly would repay its making.
    """
    arguments = [*QUIET, "--js-flags=--liftoff-only"]
    return playwright.chromium.launch(executable_path=find(playwright, SHELL), args=arguments)


def install(missing):
    """Elsewhere than as root on Debian, only Chromium can be had, and the test in Firefox is skipped."""
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        for package in missing:
            # Not every release has the shell, and the tests are only slower without it.
            subprocess.run(["apt-get", "install", "-y", "-qq", package], env=environment, check=package != SHELL)
    elif "chromium" in missing:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    with sync_playwright() as started:
        found = {"chromium": find(started), SHELL: shutil.which(SHELL), "firefox-esr": firefox.find()}
    if absent := [name for name, path in found.items() if not path]:
        install(absent)
