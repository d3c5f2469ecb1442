import json
import re
import shutil
from pathlib import Path

import pytest

import sluice
from evaluation.papers import ILLINOIS_TRIALS, cmu_tables
from pipeline.corpus.ontology import TAC_2016_TYPES
from pipeline.corpus.sample import SAMPLE
from pipeline.events.systems import SYSTEMS


@pytest.fixture(scope="module")
def luigi(run, trained, tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    shutil.copytree(trained.output / "cache", folder / "output" / "cache")

    def luigi(*task):
        result = run("luigi", "--module", "tasks", *task, *trained.options, "--workers", 1, cwd=folder)
        assert result.returncode == 0, result.stderr
        return result.stdout, Path(result.stdout.splitlines()[-1])

    return luigi


def test_every_system_runs_prints_its_table_and_leaves_a_model_that_has_learned(luigi, trained, tmp_path):
    (printed, first), (printed_2016, second) = luigi("RunTAC2015"), luigi("RunTAC2016")
    assert re.findall(r"(?m)^Table (\d)", printed) == ["1", "3", "5", "6", "7"]
    assert re.findall(r"(?m)^Table (\d)", printed_2016) == ["6", "6", "9"]
    assert re.findall(r"(?m)^(\S+) +\d", printed_2016.split("Table 9")[1])[:3] == list(ILLINOIS_TRIALS)
    assert "Paper" not in printed

    scored = json.loads((second / "scores.json").read_text())["illinois"]["folds"]["by_fold"]["1"]["end_to_end"]
    assert "Only the 18 types of 2016 are scored." in printed_2016
    assert set(scored["per_type"]) <= {re.sub(r"\W|_", "", name).lower() for name in TAC_2016_TYPES}

    sluice.convert(trained.corpus, out=tmp_path / "gold.tbf")
    for name in (name for name, system in SYSTEMS.items() if not system.network and name != "default"):
        model = (second if name in ILLINOIS_TRIALS else first) / name / "model"
        sluice.extract(
            trained.corpus / "source", model=model, out=tmp_path / "found.tbf", workers=1, cache=tmp_path / "cache"
        )
        on_its_training_data = sluice.score(tmp_path / "gold.tbf", tmp_path / "found.tbf")
        assert on_its_training_data.micro("mention_type+realis_status").f1 > (40 if name == "msep" else 50), name
        assert on_its_training_data.coref["muc"].f1 > 10, name

    results = json.loads((first / "scores.json").read_text())
    _, header, rows = next(cmu_tables(results, {"folds"}))
    assert (header[4], rows[1][4:]) == ("Paper P", [67.08, 50.25, 57.38])


def test_an_extra_corpus_is_learned_from_but_never_scored(luigi, trained, write_corpus, tmp_path):
    documents = {path.stem: path.read_text("utf-8") for path in sorted(SAMPLE.glob("*.txt"))[:36]}
    extra = write_corpus(tmp_path / "extra", documents)
    first = next(path for path in sorted((extra / "ere").iterdir())[1:] if 'subtype="attack"' in path.read_text())
    first.write_text(first.read_text().replace('subtype="attack"', 'subtype="skirmish"', 1))

    printed, folder = luigi("RunTAC2015", "--systems", "linear", "--extra-corpus", extra)
    assert "Conflict_Skirmish (1)" in printed
    assert "Documents whose text is scored are left out: 6." in printed
    results = json.loads((folder / "scores.json").read_text())
    assert results["linear+extra"]["folds"]["mean"]["type"] > results["linear"]["folds"]["mean"]["type"]
    scored = [
        re.findall("#BeginOfDocument.*", (folder / name / "folds.end_to_end.tbf").read_text()) for name in results
    ]
    assert scored[0] == scored[1]
