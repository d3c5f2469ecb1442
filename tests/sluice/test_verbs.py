import json
import re
import shutil

import pytest

import sluice
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import format_tbf, read_tbf

HEAVY = {"spacy", "pandas", "sklearn", "nltk", "numba", "pyarrow", "luigi", "torch"}


@pytest.fixture
def gold(trained, tmp_path):
    mentions = {document.id: document.mentions for document in read_corpus(trained.corpus)}
    (tmp_path / "gold.tbf").write_text(format_tbf(mentions, run="gold"), encoding="utf-8")
    return tmp_path / "gold.tbf"


def test_the_command_line_and_python_agree_and_leave_no_text(trained, run, contents, gold, tmp_path):
    source = trained.corpus / "source"
    for command in (
        ["train", trained.corpus, "--model", "model", "--workers", 1],
        ["extract", source, "--model", "model", "--out", "typed.tbf", "--workers", 2],
        ["score", gold, "typed.tbf", "--json"],
    ):
        result = run("sluice", *command, cwd=tmp_path, TMPDIR=str(tmp_path))
        assert result.returncode == 0, result.stderr
    documents = sluice.extract(source, model=tmp_path / "model", out=tmp_path / "called.tbf", workers=1)

    assert contents(tmp_path / "model") == contents(trained.model)
    assert (tmp_path / "called.tbf").read_bytes() == (tmp_path / "typed.tbf").read_bytes()
    assert sluice.score(gold, tmp_path / "called.tbf").to_json() == json.loads(result.stdout)
    assert {path.name for path in tmp_path.iterdir()} == {"gold.tbf", "model", "typed.tbf", "called.tbf"}
    found = [(document.text, mention) for document in documents for mention in document.mentions]
    assert found
    assert all(text[slice(*mention.spans[0])] == mention.text for text, mention in found)


def test_given_nuggets_keep_their_spans_types_and_realis(trained, gold):
    def nuggets(mentions):
        return sorted((mention.spans, mention.type, mention.realis) for mention in mentions)

    documents = sluice.extract(trained.corpus / "source", model=trained.model, nuggets=gold, workers=1)
    assert {d.id: nuggets(d.mentions) for d in documents} == {id: nuggets(m) for id, m in read_tbf(gold).items()}


def test_nuggets_of_other_documents_are_refused(trained, gold):
    with pytest.raises(sluice.SluiceError, match="documents that the input lacks"):
        sluice.extract(trained.corpus / "source/empty.txt", model=trained.model, nuggets=gold)


def test_an_empty_document_alone_has_no_events(trained):
    (document,) = sluice.extract(trained.corpus / "source/empty.txt", model=trained.model)
    assert (document.id, document.mentions) == ("empty", ())


def test_a_result_that_cannot_be_written_leaves_no_text(trained, tmp_path, monkeypatch):
    def disk_is_full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pipeline.sheets.writing.atomic", disk_is_full)
    with pytest.raises(OSError, match="No space"):
        sluice.extract(trained.corpus / "source/empty.txt", model=trained.model, out=tmp_path / "out.tbf")
    assert not list(tmp_path.iterdir())


def test_training_replaces_an_earlier_model(trained, contents, tmp_path):
    shutil.copytree(trained.model, tmp_path / "model")
    (tmp_path / "model/realis/weights.npy").write_bytes(b"damaged")
    cache = shutil.copytree(trained.output / "cache", tmp_path / "cache")
    assert contents(sluice.train(trained.corpus, model=tmp_path / "model", cache=cache)) == contents(trained.model)


@pytest.mark.parametrize("command", [["--help"], ["score", "gold.tbf", "gold.tbf"]])
def test_the_quick_commands_import_no_heavy_library(run, gold, tmp_path, command):
    result = run("python", "-X", "importtime", "-m", "sluice", *command, cwd=tmp_path)
    imported = set(re.findall(r"(?m)\| +(\w+)[\w.]*$", result.stderr))
    assert result.returncode == 0
    assert "typer" in imported
    assert not imported & HEAVY
