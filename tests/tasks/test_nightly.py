import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from filelock import FileLock

from pipeline.runtime.resources import SETTING, resource_folder

DOCS = (Path(__file__).parents[2] / "docs" / "nightly.md").read_text()
CONFIG = "[suite.small]\ncorpus = corpus\nsystems = linear\nfolds = 2\n"
EMPTY_FAMILY = ("features/token/synonyms.py", '"""\n    yield', '"""\n    return\n    yield')
OFF_BY_ONE = ("pipeline/events/nuggets/labels.py", "tokens.end[last].tolist()", "(tokens.end[last] - 1).tolist()")


@pytest.fixture(scope="session")
def baseline(trained, run):
    folder = trained.output.parent.with_name("accepted")
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "baseline.json").exists():
            furnish(folder, trained)
            result = run("luigi", "--module", "tasks", "NightlyRegression", "--accept", cwd=folder)
            assert result.returncode == 0, result.stdout + result.stderr
    return folder / "baseline.json"


@pytest.fixture
def checkout(source_copy, trained, baseline):
    furnish(source_copy, trained)
    shutil.copy(baseline, source_copy)
    return source_copy


@pytest.fixture
def nightly(checkout, run):
    return lambda *options: run(
        "python", "-m", "luigi", "--module", "tasks", "NightlyRegression", *options, cwd=checkout
    )


def furnish(folder, trained):
    shutil.copytree(trained.corpus, folder / "corpus", dirs_exist_ok=True)
    shutil.copytree(trained.output / "cache", folder / "output" / "cache", dirs_exist_ok=True)
    (folder / "luigi.cfg").write_text(CONFIG)


def plant(folder, file, old, new):
    text = (folder / file).read_text()
    assert old in text
    (folder / file).write_text(text.replace(old, new))


def statuses(folder):
    history = pd.read_json(folder / "output/nightly/history.jsonl", lines=True)
    return list(zip(history.suite, history.status, strict=True))


def suspect(result):
    assert result.returncode == 1, result.stdout + result.stderr
    return re.search("First changed stage: (.*)", result.stdout)[1]


def install(folder):
    """Stand in for `make setup`, with this environment's Python."""
    (folder / ".venv/bin").mkdir(parents=True)
    (folder / ".venv/bin/luigi").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m luigi "$@"\n')
    (folder / ".venv/bin/luigi").chmod(0o755)
    (folder / "Makefile").write_text("setup:\n")


def test_an_empty_family_fails_every_night_until_it_is_accepted(checkout, nightly, baseline):
    plant(checkout, *EMPTY_FAMILY)
    for _ in range(2):
        result = nightly()
        assert suspect(result) == "features train nuggets synonyms (code: features.token.synonyms)"
        assert "FAILED linear folds type: fell by" in result.stdout
    assert (checkout / "baseline.json").read_bytes() == baseline.read_bytes()
    assert [nightly("--accept").returncode, nightly().returncode] == [0, 0]
    assert [status for _, status in statuses(checkout)] == ["failed", "failed", "accepted", "passed"]


def test_changed_labels_point_at_ingest(checkout, nightly):
    file = next(path for path in sorted(checkout.glob("corpus/ere/*")) if 'realis="actual"' in path.read_text())
    plant(checkout, file, 'realis="actual"', 'realis="generic"')
    result = nightly()
    assert suspect(result) == "ingest train (data: corpus of ingest train)"
    assert "FAILED gold of folds" in result.stdout
    assert re.search(rf'\+ {file.name.partition(".")[0]} \d+-\d+ \S+ Generic.* "\w', result.stdout)


def test_the_workflow_passes_on_one_checkout_and_names_the_decoder_on_a_fresh_one(checkout):
    def workflow(name, *left_out):
        clone = checkout.with_name(name)
        shutil.copytree(checkout, clone, ignore=shutil.ignore_patterns(*left_out))
        install(clone)
        script = " && ".join(re.findall(r"- run: (.*)", DOCS))
        result = subprocess.run(script, shell=True, cwd=clone, capture_output=True, text=True)
        return result, ElementTree.parse(clone / re.search(r"  path: (.*)", DOCS)[1] / "junit.xml").getroot()

    result, junit = workflow("first")
    assert (result.returncode, junit.get("failures")) == (0, "0"), result.stdout + result.stderr
    assert "changed" not in result.stdout.lower()
    plant(checkout, *OFF_BY_ONE)
    result, junit = workflow("second", "output")
    assert suspect(result) == "decode linear fold 1 (code: pipeline.events.nuggets.labels)"
    assert "mentions gone (-)" in junit.find(".//testcase[@name='linear folds span']/failure").text


def test_the_cron_line_works_from_another_folder(checkout, tmp_path):
    install(folder := checkout.rename(tmp_path / "sluice"))
    command = re.search(r"```cron\n(?:\S+ ){5}(.*)", DOCS)[1]
    environment = {"HOME": str(tmp_path), "PATH": os.defpath, SETTING: str(resource_folder())}
    assert subprocess.run(command, shell=True, cwd="/", env=environment).returncode == 0
    log = (folder / "nightly.log").read_text()
    assert f"Configuration: {folder / 'luigi.cfg'}" in log
    assert "Suite small: passed" in log


def test_suites_that_cannot_run_fail_while_the_others_go_on(checkout, nightly, baseline):
    plant(checkout, "features/token/senses.py", "in SELECTED_SENSES", "in 1 / 0")
    broken = "[suite.lost]\ncorpus = nowhere\n[suite.typo]\ntolerence = 1\n"
    crashing = "[system.more]\nbase = linear\nnuggets.add = senses\n"
    crashing += "[suite.crash]\ncorpus = corpus\nsystems = more\nfolds = 2\n"
    (checkout / "luigi.cfg").write_text(broken + crashing + CONFIG)
    result = nightly()
    assert result.returncode == 1
    assert statuses(checkout) == [("lost", "error"), ("typo", "error"), ("crash", "error"), ("small", "passed")]
    errors = [error.get("message") for error in ElementTree.parse(checkout / "output/nightly/junit.xml").iter("error")]
    assert 'Did you mean "tolerance"' in errors[1]
    assert "features train nuggets senses failed: ZeroDivisionError" in errors[2]
    assert nightly("--accept", "--suites", "small,lost").returncode == 1
    assert (checkout / "baseline.json").read_bytes() == baseline.read_bytes()


def test_a_renamed_suite_and_a_missing_baseline_fail(checkout, nightly):
    (checkout / "luigi.cfg").write_text(CONFIG.replace("small", "other"))
    said = nightly().stdout
    assert "lacks this suite" in said
    assert "no longer configured" in said
    result = nightly("--baseline", "none.json", "--corpus", "corpus", "--systems", "linear", "--folds", "2")
    assert (result.returncode, (checkout / "none.json").exists()) == (1, False)
    assert statuses(checkout) == [("other", "failed"), ("small", "error"), ("corpus", "failed")]


def test_fresh_finds_a_damaged_output(checkout, nightly):
    for record in checkout.glob("output/cache/features/*/_stage.json"):
        if json.loads(record.read_text())["stage"] == "features train nuggets governor":
            record.with_name("stray").write_text("")
    result = nightly("--fresh")
    assert result.returncode == 1
    assert "differs from a fresh run in 1 stage (features train nuggets governor)" in result.stdout
    assert not list(checkout.glob("output/cache/scratch/*"))
