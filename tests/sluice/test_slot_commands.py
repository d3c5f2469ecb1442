import pytest
from typer.testing import CliRunner

import sluice
from pipeline.slots.corpora import SAMPLE
from pipeline.slots.formats.notation import expand_notation
from sluice.cli import app


def slots(command, first, **options):
    named = [f"--{name}={value}" for name, value in options.items()]
    return CliRunner().invoke(app, ["slots", command, str(first), *named], catch_exceptions=False).stdout


def test_a_trained_model_filters_a_run(tmp_path):
    expand_notation(SAMPLE, corpus := tmp_path / "corpus")
    model, out, decisions = tmp_path / "model", tmp_path / "kept.tsv", tmp_path / "decisions.tsv"
    assert slots("train", corpus, system="relaxed", model=model, workers=1) == f"{model}\n"
    run, queries = corpus / "runs" / "nearest.tsv", corpus / "queries.xml"
    lines = run.read_bytes().splitlines(keepends=True)
    lines.append(lines[0].replace(b"ENG_harbour", b"ENG_lost"))
    run.write_bytes(b"".join(lines))
    options = {"queries": queries, "source": corpus / "source", "model": model, "workers": 1}
    said = slots("filter", run, out=out, decisions=decisions, **options)
    keeps = [line.endswith("\t1") for line in decisions.read_text().splitlines()]
    assert out.read_bytes() == b"".join(line for line, keep in zip(lines, keeps, strict=True) if keep)
    assert said.startswith(f"{out}: kept {sum(keeps):,} of {len(lines):,} responses")
    assert keeps[-1]
    assert said.endswith("1 kept unjudged: document not found\n")
    before, after = (
        sluice.slots.score(each, queries=queries, assessments=corpus / "assessments.tsv") for each in (run, out)
    )
    assert after["micro"]["f1"] > before["micro"]["f1"]
    assert not list(tmp_path.glob(".*"))


@pytest.mark.parametrize(
    ("out", "decisions", "message"),
    [
        ("run", None, "is an input too"),
        ("new", "run", "is an input too"),
        ("new", "new", "is both"),
        (".", None, "is a folder"),
    ],
)
def test_filtering_overwrites_nothing_that_it_needs(tmp_path, monkeypatch, out, decisions, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "run").write_text("")
    with pytest.raises(sluice.SluiceError, match=message):
        sluice.slots.filter("run", queries="queries", source="source", model="model", out=out, decisions=decisions)
