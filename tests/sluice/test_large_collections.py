"""Packed input, documents that fail, and what a changed collection costs."""

import gzip
import json
import random
import shutil

import pytest

import sluice
from pipeline.corpus import text_lines
from pipeline.corpus.sources import read_input, scan_articles
from pipeline.errors import FileError
from pipeline.events import application
from pipeline.runtime.cache import SHARD_STORE

TEXT = "Rebels attacked the port and killed two guards."


def lines(texts):
    return "".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in texts.items()).encode()


def scanned(path):
    """The id of each document, or the line of each fault."""
    items = scan_articles(path, encoding="utf-8", language="en")
    return [each.line if isinstance(each, FileError) else each.document.id for each in items]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", TEXT.encode()), ("a", b"Calm."), ("b.jsonl", lines({"a": TEXT})), ("b.csv", b"id;text\r\na;Calm.\r\n")],
)
def test_a_packed_file_reads_as_the_plain_one(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "packed").mkdir()
    (packed := tmp_path / "packed" / f"{name}.GZ").write_bytes(gzip.compress(b"\xef\xbb\xbf" + content))
    assert list(read_input(packed)) == list(read_input(packed.parent)) == list(read_input(tmp_path / name)) != []


def test_a_cut_off_archive_gives_what_it_has_and_a_fault(tmp_path):
    texts = {str(number): random.Random(number).randbytes(500).hex() for number in range(200)}
    (path := tmp_path / "in.jsonl.gz").write_bytes(gzip.compress(lines(texts))[:-20_000])
    *articles, fault = scan_articles(path, encoding="utf-8", language="en")
    assert "is not a whole gzip file" in str(fault)
    assert 100 < len(articles) < 200
    assert [each.document.text for each in articles] == list(texts.values())[: len(articles)]


def test_a_small_archive_cannot_ask_for_much_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("pipeline.runtime.files.MAX_FILE_BYTES", 2**20)
    (path := tmp_path / "a.txt.gz").write_bytes(gzip.compress(b"a" * 2**22))
    with pytest.raises(FileError, match="over the limit of 1 MiB"):
        list(read_input(path))


def test_a_bad_line_or_row_spoils_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(text_lines, "MAX_LINE_CHARACTERS", 100)
    bad = [b"{", b'{"id": "x", "text": "caf\xe9"}', b'{"id": "a", "text": ""}', b'{"id": "y"}', b"x" * 350]
    (tmp_path / "in.jsonl").write_bytes(lines({"a": ""}) + b"\n".join(bad) + b"\n" + lines({"b": ""}))
    assert scanned(tmp_path / "in.jsonl") == ["a", 2, 3, 4, 5, 6, "b"]
    (tmp_path / "in.csv").write_bytes(b"id,text\na,Calm\nb,caf\xe9\n,No id\na,Again\nc,Too,many\nd,Calm\n")
    assert scanned(tmp_path / "in.csv") == ["a", 3, None, None, None, "d"]


def test_bad_documents_are_listed_and_the_rest_written(trained, run, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "good.txt").write_text(TEXT)
    (folder / "more.jsonl").write_bytes(lines({"other": TEXT}))
    sluice.extract(folder, model=trained.model, out=tmp_path / "clean.csv")
    (folder / "latin.txt").write_bytes(b"caf\xe9")
    (folder / "gone.txt").symlink_to("nowhere")
    (folder / "more.jsonl").write_bytes(b"{\n" + lines({"other": TEXT, "good": "Calm."}))
    result = run("sluice", "extract", "in", "--model", trained.model, "--out", "out.csv", cwd=tmp_path)
    assert result.returncode == 1
    *faults, last = result.stderr.splitlines()[-5:]
    places = ["in/gone.txt", "in/latin.txt, line 1", "in/more.jsonl, line 1", "in/more.jsonl"]
    assert [fault.partition(":")[0] for fault in faults] == places
    assert last.endswith("nuggets in 2 documents.")
    assert (tmp_path / "out.csv").read_bytes() == (tmp_path / "clean.csv").read_bytes()
    assert not list(tmp_path.glob(".*"))


def test_a_document_past_the_limit_is_left_out_at_once(trained, tmp_path):
    (tmp_path / "in.jsonl").write_bytes(lines({"a": TEXT, "book": "a " * 4_000_001}))
    with pytest.raises(sluice.IncompleteExtraction, match='"book" has 8,000,002 characters') as raised:
        sluice.extract(tmp_path / "in.jsonl", model=trained.model, workers=1)
    assert [document.id for document in raised.value.extraction] == ["a"]


def test_the_workers_of_a_large_input_refuse_a_damaged_model_before_any_shard(trained, tmp_path):
    model = shutil.copytree(trained.model, tmp_path / "model")
    (model / "realis" / "weights.npy").write_bytes(b"damaged")
    (tmp_path / "in.jsonl").write_bytes(lines(dict.fromkeys("ab", TEXT * 15000)))
    with pytest.raises(sluice.SluiceError, match="damaged"):
        sluice.extract(tmp_path / "in.jsonl", model=model, workers=2, cache=tmp_path / "cache")
    assert not (tmp_path / "cache" / SHARD_STORE).exists()


@pytest.fixture
def poison(monkeypatch):
    """Makes the extract stage fail on any shard with that word in it."""
    real = application.by_document

    def by_document(found, texts):
        if any("poison" in text for text in texts.values()):
            raise MemoryError("too much")
        return real(found, texts)

    monkeypatch.setattr(application, "by_document", by_document)


def test_a_document_that_fails_a_stage_is_found_and_left_out(trained, tmp_path, poison):
    good = {"a": TEXT, "b": "Police arrested him.", "c": ""}
    (tmp_path / "good.jsonl").write_bytes(lines(good))
    (tmp_path / "all.jsonl").write_bytes(lines({"bad": "poison", **good, "tab\tbed": TEXT}))
    clean = sluice.extract(tmp_path / "good.jsonl", model=trained.model, out=tmp_path / "clean.tbf", workers=1)
    with pytest.raises(sluice.IncompleteExtraction) as raised:
        sluice.extract(tmp_path / "all.jsonl", model=trained.model, out=tmp_path / "out.tbf", workers=1)
    first, second = (fault.problem for fault in raised.value.faults)
    assert first == '"bad" could not be processed. MemoryError: too much'
    assert "TBF cannot hold" in second
    assert raised.value.extraction == clean
    assert (tmp_path / "out.tbf").read_text() == (tmp_path / "clean.tbf").read_text()


def test_a_failure_on_every_document_is_not_put_down_to_them(trained, tmp_path, poison):
    (tmp_path / "in.jsonl").write_bytes(lines({"a": "poison", "b": "More poison."}))
    with pytest.raises(MemoryError):
        sluice.extract(tmp_path / "in.jsonl", model=trained.model, out=tmp_path / "out.tbf", workers=1)
    assert [path.name for path in tmp_path.iterdir()] == ["in.jsonl"]


def test_a_change_to_one_document_redoes_one_shard_and_keeps_the_order(trained, tmp_path):
    texts = {f"story{number}": TEXT for number in random.Random(0).sample(range(1000), 150)}
    source, out, store = tmp_path / "in.jsonl", tmp_path / "out.jsonl", tmp_path / "cache" / SHARD_STORE

    def newly_stored(texts):
        before = set(store.glob("*"))
        source.write_bytes(lines(texts))
        options = {"out": out, "per": "nugget", "cache": store.parent, "workers": 1, "collect": False}
        found = sluice.extract(source, model=trained.model, **options)
        rows = [json.loads(line)["document"] for line in out.read_text().splitlines()]
        assert list(dict.fromkeys(rows)) == list(texts)
        assert (found, found.documents, found.nuggets) == ([], len(texts), len(rows))
        return len(set(store.glob("*")) - before)

    first = newly_stored(texts)
    a_shard = first / len(list(store.parent.glob("ingest/*/documents/*")))
    assert first >= 3 * a_shard
    (name, _), *others = texts.items()
    for changed in ({"new": TEXT} | texts, texts | {name: f"Then {TEXT}"}, dict(others)):
        assert 0 < newly_stored(changed) <= a_shard
    assert newly_stored(dict(reversed(texts.items()))) == 0
