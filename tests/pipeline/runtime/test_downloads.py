import hashlib
import os
import stat
import subprocess
import sys
import tarfile
from dataclasses import replace

import pytest

from pipeline.errors import SluiceError
from pipeline.runtime import resources
from pipeline.runtime.files import write_text
from pipeline.runtime.resources import CHANNEL, SETTING, Resource

FILE = "noarch/words-1-0.tar.bz2"
KEPT = {"words/index": "lib/words/index", "licence": "lib/licence"}


@pytest.fixture
def resource(server, tmp_path, monkeypatch):
    with tarfile.open(archive := tmp_path / "words.tar.bz2", "w:bz2") as entries:
        for name in (*KEPT.values(), "lib/words2/index", "lib/unused"):
            write_text(tmp_path / name, name)
            entries.add(tmp_path / name, name)
    server.files[f"/mirror/{FILE}"] = content = archive.read_bytes()
    monkeypatch.setenv(SETTING, str(tmp_path / "resources"))
    monkeypatch.setenv(CHANNEL, f"{server.address.replace('//', '//me:secret@')}/mirror/")
    return Resource("words", "1", FILE, hashlib.sha256(content).hexdigest(), 1, keep=("lib/words", "lib/licence"))


def held(resource):
    files = (path for path in resource.path.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(resource.path).as_posix(): path.read_text() for path in files}


def test_a_fetch_happens_once_and_keeps_only_what_is_used(resource, server):
    resource.fetch()
    resource.fetch()
    assert (held(resource), len(server.asked)) == (KEPT, 1)
    replace(resource, keep=("lib/unused",)).fetch()
    assert held(resource) == KEPT | {"unused": "lib/unused"}


def test_only_the_owner_can_write_what_is_kept(resource):
    usual = os.umask(0)
    try:
        resource.fetch()
    finally:
        os.umask(usual)
    assert stat.S_IMODE((resource.path / "words/index").stat().st_mode) == 0o644


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("cut", "without sending complete"),
        ("wrong", "pinned checksum"),
        ("error", "answered 500"),
        ("stall", "timed out"),
    ],
)
def test_a_broken_download_gives_one_message_and_leaves_nothing(resource, server, monkeypatch, fault, cause):
    server.faults[f"/mirror/{FILE}"] = fault
    with monkeypatch.context() as patch, pytest.raises(SluiceError, match=f"words 1 could not be.*{cause}") as caught:
        patch.setattr(resources, "PATIENCE", 0.2 if fault == "stall" else resources.PATIENCE)
        resource.fetch()
    assert "secret" not in str(caught.value)
    assert not resource.exists() and not held(resource)
    server.faults.clear()
    resource.fetch()
    assert held(resource) == KEPT


def test_a_killed_fetch_is_cleared_by_the_next(resource, server):
    server.faults[f"/mirror/{FILE}"] = "stall"
    script = f"from pipeline.runtime.resources import Resource; {resource!r}.fetch()"
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        is_under_way = server.stalled.wait(60)
        process.kill()
    assert is_under_way and list(resource.path.glob(".*.partial")) and not resource.exists()
    server.faults.clear()
    resource.fetch()
    assert held(resource) == KEPT and not list(resource.path.glob(".*.partial"))
