import json

import pytest
from typer.testing import CliRunner

import sluice
from sluice.cli import app

TEXTS = {"a": "They {raided|attack#r} it. The {raid|attack#r} {killed|die} two.", "b": "She {quit|end-position}."}


@pytest.fixture
def corpus(tmp_path, write_corpus):
    return write_corpus(tmp_path / "corpus", TEXTS)


def test_a_converted_corpus_scores_and_checks_as_the_original(run, corpus, tmp_path):
    for arguments in (
        ["corpus", "--out", "brat", "--to", "brat"],
        ["brat", "--out", "b.tbf"],
        ["corpus", "--out", "a.tbf"],
    ):
        assert "4 nuggets in 2 documents" in run("sluice", "convert", *arguments, cwd=tmp_path).stdout
    assert sluice.score(tmp_path / "a.tbf", tmp_path / "b.tbf").coref_average == 100
    for checked in ("corpus", "brat", "a.tbf"):
        result = run("sluice", "check", checked, cwd=tmp_path)
        assert (result.returncode, result.stdout.split()[-5:]) == (0, ["2", "4", "3", "0", "faults."])


def test_check_lists_every_fault(run, corpus, tmp_path):
    for name in TEXTS:
        (corpus / "source" / f"{name}.txt").write_text("Another text altogether, and quite a long one.")
    result = run("sluice", "check", "corpus", cwd=tmp_path)
    assert result.returncode == 1
    assert "a.rich_ere.xml, line" in result.stdout
    assert "b.rich_ere.xml, line" in result.stdout


def test_an_input_is_never_overwritten(corpus, tmp_path, trained):
    out = tmp_path / "corpus.jsonl"
    sluice.convert(corpus, out=out)
    for verb in (sluice.convert, lambda source, out: sluice.extract(source, out=out, model=trained.model)):
        with pytest.raises(sluice.SluiceError, match="is an input too"):
            verb(out, out=out)


def test_extracted_lines_can_be_trained_on_with_a_threshold_from_dev(corpus, tmp_path, trained):
    sluice.extract(trained.corpus / "source", model=trained.model, out=tmp_path / "found.jsonl", workers=1)
    model = sluice.train(tmp_path / "found.jsonl", model=tmp_path / "model", dev=corpus, workers=1)
    assert "outside_bias" in json.loads((model / "nuggets" / "facts.json").read_text())
    with pytest.raises(sluice.SluiceError, match="documents"):
        sluice.train(corpus, model=tmp_path / "leaky", dev=corpus, workers=1)


def test_a_language_is_picked_from_a_release(tmp_path, write_corpus):
    release, out = tmp_path / "release", tmp_path / "out.jsonl"
    write_corpus(release / "data/eng/nw", TEXTS)
    write_corpus(release / "data/spa/nw", {"c": "Ella {murió|die}."})
    for command in (["check"], ["convert", "--out", str(out)]):
        result = CliRunner().invoke(app, [*command, str(release), "--language", "ES"])
        assert (result.exit_code, "1" in result.stdout.split(), "2" in result.stdout.split()) == (0, True, False)
    assert [(document.id, document.language) for document in sluice.read(out)] == [("c", "es")]
    with pytest.raises(sluice.SluiceError, match='no language "fr"'):
        sluice.check(release, language="fr")
