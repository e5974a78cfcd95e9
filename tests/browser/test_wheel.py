"""The wheel holds everything: a book builds and rolls with none of the checkout on the path."""

import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support import chromium
from tests.support.server import hosting

ROOT = Path(__file__).parents[2]


@pytest.fixture
def browser(playwright):
    """The whole Chromium, since this test is the nearest to what a new author does."""
    with chromium.launch(playwright) as whole:
        yield whole


def test_a_book_made_from_the_wheel_rolls(tmp_path, new_reader):
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    # -S skips the .pth file through which an editable install finds the checkout.
    paths = [str(tmp_path / "installed"), sysconfig.get_path("purelib")]
    program = f"import sys; sys.path += {paths!r}; from rollbook_cli import main; main()"
    for arguments in (["new", "book"], ["build", "book", "--strict", "-o", "site"]):
        subprocess.run([sys.executable, "-I", "-S", "-c", program, *arguments], cwd=tmp_path, check=True)
    with hosting(tmp_path / "site") as host:
        reader = new_reader(host)
        assert reader.open("tables/").tap("rb-table").startswith("Passengers")
        assert reader.open().tap("rb-rule").startswith(("across", "adrift"))
