from rollbook_site.publish.runtime.cache import cached, fingerprint


def test_old_entries_are_dropped_but_never_the_users_own_files(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLBOOK_CACHE", str(tmp_path))
    (tmp_path / "answers-to-riddles.md").write_text("mine")
    for number in range(20):
        assert cached("answers", fingerprint(bytes(number)), lambda: b"made") == b"made"
    assert len(list(tmp_path.iterdir())) == 13
    assert (tmp_path / "answers-to-riddles.md").read_text() == "mine"
