import io
import logging
import socket
import tarfile

import pytest

from rollbook import RollbookError
from rollbook_site.author_code.load import RulesFiles
from rollbook_site.publish.bundle import make_bundle
from rollbook_site.publish.runtime import pyodide
from tests.support.server import hosting


@pytest.fixture(scope="module")
def files():
    return pyodide.pyodide_files()


@pytest.fixture
def cache(files, tmp_path, monkeypatch):
    """An empty cache, on a machine with no Node."""
    monkeypatch.setenv("ROLLBOOK_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("ROLLBOOK_PYODIDE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    return tmp_path / "cache"


@pytest.fixture
def release(files, cache, tmp_path, monkeypatch):
    """A local stand-in for Pyodide's download page."""
    with tarfile.open(tmp_path / "pyodide.tar", "w") as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(f"pyodide/{name}")
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    with hosting(tmp_path) as host:
        monkeypatch.setattr(pyodide, "RELEASE_URL", host.url + "pyodide.tar")
        yield host


@pytest.fixture
def closed_port():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}/"


def test_without_node_the_build_downloads_once_uses_stock_and_says_so(release, caplog):
    with caplog.at_level(logging.INFO):
        first, second = make_bundle("snapshot", RulesFiles()), make_bundle("snapshot", RulesFiles())
    assert first == second
    assert len(release.sent) == 1
    assert not [name for name in first.files if "snapshot" in name]
    assert "Node 20+ was not found" in caplog.text
    assert b"Mozilla Public License" in first.files["NOTICES.txt"]


def test_a_corrupt_cache_is_named_and_replaced(release, cache, files, caplog):
    pyodide.pyodide_files()
    (entry,) = cache.glob("pyodide.asm.wasm*")
    entry.write_bytes(entry.read_bytes()[:-1])
    with caplog.at_level(logging.INFO):
        assert pyodide.pyodide_files() == files
    assert f"{entry} is corrupt" in caplog.text


@pytest.mark.parametrize(
    "damage",
    [lambda body: body[:5_000_000], lambda body: body.replace(b"loadPyodide", b"loadPyodid3"), lambda _: b"<html>"],
    ids=["cut short", "altered", "a sign-in page"],
)
def test_a_corrupt_download_is_refused_and_not_cached(release, cache, damage):
    release.alter = lambda _, body: damage(body)
    with pytest.raises(RollbookError, match="is corrupt or is not version"):
        pyodide.pyodide_files()
    assert not cache.exists()


def test_no_network_says_what_to_do(cache, closed_port, monkeypatch):
    monkeypatch.setattr(pyodide, "RELEASE_URL", closed_port)
    with pytest.raises(RollbookError, match="The first build needs the network, or ROLLBOOK_PYODIDE"):
        pyodide.pyodide_files()


def test_no_network_for_npm_says_the_same(tmp_path, closed_port, monkeypatch):
    monkeypatch.delenv("ROLLBOOK_PYODIDE", raising=False)
    monkeypatch.setenv("ROLLBOOK_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    monkeypatch.setenv("npm_config_registry", closed_port)
    with pytest.raises(RollbookError, match=r"from npm: .*The first build needs the network"):
        pyodide.pyodide_files()


def test_pyodide_can_come_from_a_folder(cache, files, tmp_path, monkeypatch):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.setenv("ROLLBOOK_PYODIDE", str(tmp_path))
    assert pyodide.pyodide_files() == files
