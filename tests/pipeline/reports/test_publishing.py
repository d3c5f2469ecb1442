import json
import re
import shutil
from dataclasses import replace

import pytest

from evaluation.experiment import summarise
from pipeline.corpora import labelled
from pipeline.events.experiment import Experiment
from pipeline.events.publishing import publish, publish_tables
from pipeline.events.systems import LINEAR
from pipeline.reports.changes import FOLDER
from pipeline.runtime.cache import Cache

WEAKER = replace(
    LINEAR, decisions={**LINEAR.decisions, "nuggets": replace(LINEAR.decisions["nuggets"], families=("topic",))}
)


@pytest.fixture
def cache(trained, tmp_path):
    shutil.copytree(trained.output, tmp_path / "output")
    return Cache(tmp_path / "output" / "cache")


@pytest.fixture
def published(trained, cache):
    def published(system, seed=0, **options):
        experiment = Experiment(labelled(trained.corpus, label="train"), None, [system], folds=2, seed=seed)
        cache.build_all(*experiment.score_stages)
        folder, changes = publish("Run", experiment, cache, **options)
        return changes, (folder / "report.html").read_text("utf-8")

    return published


def sources(page):
    return dict(re.findall(r'<th scope="row">([^<]+)</th>.{0,80}?badge \w+">(built|cache)<', page, re.DOTALL))


def test_a_change_is_tested_and_outlasts_an_unchanged_rerun(published, trained):
    changes, page = published(WEAKER)
    assert f"the change since {trained.results.name}" in changes
    assert re.search(r"(?m)^Span .* worse\n(.*\n)*Hoppers on gold .* 1.000 +same$", changes)
    assert ">worse<" in page
    assert (sources(page)["train linear nuggets fold 1"], sources(page)["ingest train"]) == ("built", "cache")

    again, page = published(WEAKER)
    assert again.startswith("linear, cross-validation: nothing has changed")
    assert again.endswith(changes.partition("\n")[2])
    assert set(sources(page).values()) == {"cache"}
    assert re.search(r"(?m)^Span .* better$", published(LINEAR)[0])


def test_other_folds_or_a_damaged_record_give_no_comparison(published, cache):
    assert published(LINEAR, seed=1)[0] == ""
    for record in (cache.folder.parent / FOLDER).iterdir():
        record.write_bytes(record.read_bytes()[:100])
    assert published(LINEAR)[0] == ""


def test_a_task_adds_its_own_tables(published, trained, cache):
    table = ("Left out", ["Family", "Loss"], [["<topic>", 1.234]])
    alone = publish_tables("Ablate", [table], [labelled(trained.corpus, label="train")], cache, started=0)
    for page in (published(LINEAR, tables=[table])[1], (alone / "report.html").read_text("utf-8")):
        assert re.search(r"(?s)Left out.*&lt;topic&gt;.*1\.23<", page)


def test_gold_without_realis_gets_no_realis_score(trained):
    by_fold = json.loads((trained.results / "scores.json").read_text())["linear"]["folds"]["by_fold"]
    for conditions in by_fold.values():
        del conditions["realis_on_gold"]
    missing = [name for name, mean in summarise(by_fold)["mean"].items() if mean is None]
    assert missing == ["realis", "all", "realis_on_gold"]
