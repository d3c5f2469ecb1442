"""The core, on a job that is nothing like events: a stage that writes down its own score."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from xml.etree import ElementTree

import pandas as pd
import pytest

from pipeline.errors import SluiceError
from pipeline.regression.night import Night
from pipeline.regression.suite import Limits, Suite
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import write_text
from pipeline.runtime.records import RECORD
from pipeline.runtime.stage import Stage

HOSTILE = "<script>alert(1)</script>]]>\x1b\x00"


@dataclass
class Toy:
    score: float
    label: str = "PER"
    seconds: float = 1.0
    gold_name = "all"

    @property
    def stage(self):
        return Stage("link", "toy", "evaluation.tables:format_table", settings=vars(self))

    def scores(self, cache):
        return {"f1": self.score}

    def gold(self, cache):
        return {}

    def mentions(self, cache):
        return {"names": {"doc": [f"0-3 {self.label}"]}}

    def texts(self, cache):
        return {"doc": "Ann left."}


def build(suite, cache):
    for stage in suite.stages.values():
        write_text(cache.path(stage) / "out", str(stage.settings))
        write_text(cache.path(stage) / RECORD, json.dumps({"seconds": stage.settings["seconds"]}))


@pytest.fixture
def night(tmp_path):
    def night(toy, *, accept=False, name="suite", run="toy", **options):
        suite = Suite({run: toy}, [], Limits.from_options(options), "")
        night = Night(Cache(tmp_path / "cache"), build, tmp_path / "baseline.json", accept)
        return night.run({name: suite}, lambda _: False)[0]

    return night


def test_drift_adds_up_against_the_baseline(night):
    night(Toy(50.0), accept=True)
    assert [night(Toy(score)).status for score in (49.9, 49.8, 49.7, float("nan"))] == ["passed"] * 2 + ["failed"] * 2
    assert night(Toy(49.0), **{"tolerance.f1": "1"}).status == "passed"


def test_gains_settings_mentions_and_slow_stages_are_reported(night):
    night(Toy(50.0), accept=True)
    verdict = night(Toy(51.0, "ORG", seconds=9.0))
    assert verdict.status == "passed"
    for words in ("rose from 50.00 to 51.00", "settings: label PER -> ORG", '+ doc 0-3 ORG "Ann"', "took 9.0 s"):
        assert words in "".join(verdict.notes)


def test_a_system_that_only_one_side_has_fails(night):
    night(Toy(50.0), accept=True)
    assert [check.name for check in night(Toy(50.0), run="other").failures] == ["toy", "other"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"sluice_baseline": 2}', '{"sluice_baseline": 1, "suites": {"suite": {}}}']
)
def test_a_damaged_baseline_fails(night, tmp_path, text):
    (tmp_path / "baseline.json").write_text(text)
    assert night(Toy(50.0)).status == "failed"


def test_accepting_keeps_other_suites_and_spares_another_kind_of_file(night, tmp_path):
    night(Toy(50.0), accept=True)
    night(Toy(40.0), accept=True, name="second")
    assert night(Toy(50.0)).status == "passed"
    (tmp_path / "baseline.json").write_text("my notes")
    assert night(Toy(50.0), accept=True).status == "failed"
    assert (tmp_path / "baseline.json").read_text() == "my notes"


@pytest.mark.parametrize("text", ["-1", "nan", "inf", "much"])
def test_a_tolerance_is_a_finite_number(text):
    with pytest.raises(SluiceError, match="0 or more"):
        Limits.from_options({"tolerance": text})


def test_markup_and_control_characters_stay_text(night, tmp_path):
    night(Toy(50.0), accept=True, name=HOSTILE, run=HOSTILE)
    night(Toy(40.0, HOSTILE), name=HOSTILE, run=HOSTILE)
    assert r"0-3 <script>alert(1)</script>]]>\x1b\x00" in ElementTree.parse(tmp_path / "nightly/junit.xml").findtext(
        ".//failure"
    )
    page = (tmp_path / "nightly/trend.html").read_text()
    assert "&lt;script&gt;alert" in page
    assert not any(part in page for part in ("<script>alert", "\x1b", "\x00"))


def test_overlapping_and_killed_nights_leave_the_history_whole(night, tmp_path):
    night(Toy(50.0), accept=True)
    (tmp_path / "nightly/.0123456789abcdef.partial").write_text('{"format": 1, "da')
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda gain: night(Toy(50.0 + gain)), range(1, 17)))
    history = pd.read_json(tmp_path / "nightly/history.jsonl", lines=True)
    assert sorted(pd.json_normalize(history.scores)["toy.f1"]) == list(range(50, 67))
    assert not list(tmp_path.glob("nightly/.*.partial"))
