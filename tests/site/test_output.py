"""Replacing the site in an output folder."""

import itertools
import os
import signal
import subprocess
import sys

import pytest

from rollbook_site.publish import site_folder as output
from rollbook_site.publish.site_folder import replacing
from tests.support.books import contents, write_book

OLD = {"index.html": "old", "gone/index.html": "old", "sea/index.html": "old", ".gitattributes": "old", ".gone": ""}
NEW = {"index.html": "new", "sea/index.html": "new", "gone": "new", ".gitattributes": "new", ".well-known/a": "new"}
OWN = {".git/HEAD": "mine", ".nojekyll": "mine", "CNAME": "mine", ".well-known/b": "mine"}
KILLED_BUILD = f"""
import os, sys
from pathlib import Path
from rollbook_site.publish.site_folder import replacing
from tests.support.books import write_book

site, moves = Path(sys.argv[1]), iter(range(int(sys.argv[2])))
sys.addaudithook(lambda event, _: event == "os.rename" and next(moves, None) is None and os._exit(9))
with replacing(site, site.with_name("book")) as built:
    write_book(built, {NEW})
"""


def deliver(site, files):
    site.with_name("book").mkdir(parents=True, exist_ok=True)
    with replacing(site, site.with_name("book")) as built:
        write_book(built, files)
    return site


def texts(site):
    return {name: data.decode() for name, data in contents(site).items() if name != output.MANIFEST}


def old_site(folder):
    return write_book(deliver(folder / "site", OLD), OWN)


def test_dot_files_that_a_build_wrote_are_replaced_and_a_users_own_are_kept(tmp_path):
    site = deliver(old_site(tmp_path), NEW | {".nojekyll": ""})
    assert texts(site) == NEW | OWN
    write_book(site, {".gitattributes": "edited"})
    assert texts(deliver(site, OLD)) == OLD | OWN | {".gitattributes": "edited"}


def test_a_cname_in_the_book_is_delivered_and_never_removed(tmp_path):
    site = deliver(old_site(tmp_path), {"CNAME": "the book's"})
    assert texts(deliver(site, NEW))["CNAME"] == "the book's"


def test_ctrl_c_at_any_line_leaves_one_whole_site(tmp_path):
    def interrupted_at(step, site):
        steps = itertools.count()

        def trace(frame, event, _):
            if frame.f_code.co_filename != output.__file__ or frame.f_code.co_name.startswith("<"):
                return None
            if event == "line" and next(steps) == step:
                signal.raise_signal(signal.SIGINT)
            return trace

        try:
            with replacing(site, site.with_name("book")) as built:
                write_book(built, NEW)
                sys.settrace(trace)
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(None)
        return False

    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        for step in itertools.count(0, 3):
            site = old_site(tmp_path / str(step))
            if not interrupted_at(step, site):
                break
            assert texts(site) in (OLD | OWN, NEW | OWN)
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert step > 20


def test_a_file_that_cannot_be_placed_leaves_the_old_site(tmp_path):
    site = write_book(deliver(tmp_path / "site", OLD), {".well-known": "a file where the build has a folder"})
    before = contents(site)
    with pytest.raises(output.RollbookError, match=r"\.well-known"):
        deliver(site, NEW)
    assert contents(site) == before


@pytest.mark.parametrize("moves", [1, 4, 9])
def test_the_build_after_a_kill_works(tmp_path, moves):
    site = old_site(tmp_path)
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    killed = subprocess.run([sys.executable, "-c", KILLED_BUILD, site, str(moves)], env=environment, check=False)
    assert killed.returncode == 9
    assert texts(deliver(site, {"index.html": "third"})) == {"index.html": "third"} | OWN
