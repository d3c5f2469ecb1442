import hashlib
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pytest
from filelock import FileLock
from hypothesis import settings

from pipeline.annotation.layers import layer
from pipeline.corpora import in_notation
from pipeline.corpus.sample import SAMPLE, expand_sample
from pipeline.reports.writing import REPORT
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import PARTIAL
from pipeline.runtime.ledger import LEDGER
from pipeline.runtime.records import RECORD
from pipeline.runtime.shadowing import PACKAGES

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of real corpora and official scores beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the real corpora are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def run():
    """Run `luigi`, `sluice` or `python` of this environment in a folder."""

    def run(program, *arguments, cwd, **environment):
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        return subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)

    return run


@pytest.fixture(scope="session")
def refusal():
    """All that a command said apart from its progress, once it is clear that it failed cleanly."""

    def refusal(result):
        assert (result.returncode, result.stdout) == (1, ""), result.stderr
        assert "Traceback" not in result.stderr
        return re.sub(r"(?m)^( *\d+\.\d s  |fetch |changed since ).*\n", "", result.stderr).strip()

    return refusal


@pytest.fixture(scope="session")
def contents():
    """The bytes of each finished file under a folder, less those that tell when stages ran."""

    def contents(folder):
        files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
        kept = (
            file
            for file in files
            if file.name not in (RECORD, REPORT) and PARTIAL not in str(file) and LEDGER not in file.parts
        )
        return {file: (folder / file).read_bytes() for file in kept}

    return contents


@pytest.fixture(scope="session")
def write_corpus():
    """Write a Rich ERE corpus from each document's text in the sample's notation."""

    def write_corpus(folder, documents):
        with TemporaryDirectory() as notation:
            for name, text in documents.items():
                Path(notation, f"{name}.txt").write_text(text, encoding="utf-8")
            expand_sample(Path(notation), folder)
        return folder

    return write_corpus


@pytest.fixture(scope="session")
def annotate(tmp_path_factory):
    """Annotate texts in the sample's notation, and give the folders of the corpus and of each named layer."""

    def annotate(texts, *names):
        folder = tmp_path_factory.mktemp("texts")
        for name, text in texts.items():
            (folder / f"{name}.txt").write_text(text)
        cache, corpus = Cache(tmp_path_factory.mktemp("cache")), in_notation(folder)
        cache.build_all(*(layer(corpus, name) for name in names))
        return cache.path(corpus), {name: cache.path(layer(corpus, name)) for name in names}

    return annotate


@pytest.fixture(scope="session")
def trained(tmp_path_factory, run, write_corpus):
    """One small Luigi run, which all test processes share and none changes. Its scores say nothing of accuracy.

    The corpus is a dozen sample documents, with enough eventless and empty ones to make two shards.
    """
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "trained"
    options = ["--corpus", str(folder / "corpus"), "--folds", "2"]
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "stdout").exists():
            dozen = {path.stem: path.read_text("utf-8") for path in sorted(SAMPLE.glob("*.txt"))[::6][:12]}
            quiet = {f"quiet{number}": "It is calm." for number in range(54)}
            write_corpus(folder / "corpus", dozen | quiet | {"empty": "", "blank": " \n"})
            task = ["RunTAC2015", *options, "--systems", "linear", "--workers", "1"]
            result = run("luigi", "--module", "tasks", *task, cwd=folder)
            assert result.returncode == 0, result.stderr
            (folder / "stdout").write_text(result.stdout)
    stdout = (folder / "stdout").read_text()
    results = Path(stdout.splitlines()[-1])
    return SimpleNamespace(
        corpus=folder / "corpus",
        options=options,
        output=folder / "output",
        stdout=stdout,
        results=results,
        model=results / "linear" / "model",
    )


@pytest.fixture
def source_copy(tmp_path):
    """A copy of Sluice to edit. `python` imports it when it is run in that folder."""
    for package in ("sluice", "tasks", *PACKAGES):
        shutil.copytree(Path(__file__).parents[1] / package, tmp_path / "copy" / package)
    return tmp_path / "copy"


class _Download(BaseHTTPRequestHandler):
    def do_HEAD(self):
        """Sends the headers, with those that the Hugging Face client needs, and gives the body."""
        body = self.server.files.get(self.path)
        self.fault = self.server.faults.get(self.path) if self.command == "GET" else None
        self.send_response(404 if body is None else 500 if self.fault == "error" else 200)
        self.send_header("X-Repo-Commit", "0" * 40)
        if body is None:
            self.send_header("X-Error-Code", "EntryNotFound")
        self.send_header("Content-Length", len(body := b"" if body is None or self.fault == "error" else body))
        self.send_header("ETag", hashlib.sha256(body).hexdigest())
        self.end_headers()
        return body

    def do_GET(self):
        self.server.asked.append(self.path)
        body = self.do_HEAD()
        spoiled = {"cut": body[:-9], "stall": body[:-9], "wrong": body[:-9] + bytes(byte ^ 1 for byte in body[-9:])}
        self.wfile.write(spoiled.get(self.fault, body))
        if self.fault == "stall":
            self.server.stalled.set()
            self.rfile.read()  # until the client leaves

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Serves its `files` on loopback. Each path in its `faults` is "cut", "wrong", an "error" or a "stall"."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), _Download) as server:
        server.address, server.stalled = f"http://127.0.0.1:{server.server_port}", threading.Event()
        server.files, server.faults, server.asked = {}, {}, []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
