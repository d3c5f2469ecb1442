import pytest

from pipeline.runtime.files import atomic, write_text
from pipeline.runtime.workspace import workspace


def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(tmp_path):
    write_text(tmp_path / "out", "earlier")
    with pytest.raises(KeyboardInterrupt), atomic(tmp_path / "out") as temporary:
        temporary.write_text("half")
        raise KeyboardInterrupt
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out": "earlier"}


def test_of_two_runs_that_make_one_folder_the_first_to_finish_wins(tmp_path):
    with atomic(tmp_path / "out") as slow, atomic(tmp_path / "out") as quick:
        for folder, name in ((slow, "slow"), (quick, "quick")):
            write_text(folder / name, "")
        assert not (tmp_path / "out").exists()
    assert [path.name for path in tmp_path.glob("*/*")] == ["quick"]


def test_a_workspace_is_private_and_outlasts_only_an_interruption(tmp_path):
    with pytest.raises(KeyboardInterrupt), workspace(tmp_path / "out", None, workers=1, progress=False) as cache:
        write_text(cache.folder / "work", "")
        raise KeyboardInterrupt
    assert cache.folder.stat().st_mode & 0o077 == 0
    with workspace(tmp_path / "out", None, workers=1, progress=False) as cache:
        assert (cache.folder / "work").exists()
    assert not list(tmp_path.iterdir())
