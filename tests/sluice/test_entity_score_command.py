import json

import pytest

import sluice.entities
from evaluation.entities import MEASURES

GOLD = "LDC\tM1\tAna\tSPA_NW_1:0-2\tNIL1\tPER\tNAM\t1.0\nLDC\tM2\t人\tCMN_DF_1:5-5\tm.1\tPER\tNOM\t1.0\n"


@pytest.fixture
def files(tmp_path):
    contents = {"gold.tab": GOLD, "system.tab": GOLD.replace("m.1", "m.2"), "quotes.tsv": "CMN_DF_1\t0\t5\n"}
    for name, text in contents.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_json_has_every_measure_and_loads_no_heavy_library(files, run):
    words = "entities", "score", "gold.tab", "system.tab", "--json"
    result = run("python", "-X", "importtime", "-m", "sluice", *words, cwd=files)
    scores = json.loads(result.stdout)
    assert (tuple(scores), scores["strong_all_match"]) == (MEASURES, {"p": 50, "r": 50, "f1": 50})
    assert not {"numpy", "pyarrow", "lxml"} & set(result.stderr.split())


def test_groups_and_exclusions(files, run):
    result = run("sluice", "entities", "score", "gold.tab", "system.tab", "--by", "language,kind", cwd=files)
    assert [table.splitlines()[0] for table in result.stdout.split("\n\n")] == ["es NAM", "zh NOM"]
    scores = sluice.entities.score(files / "gold.tab", files / "system.tab", exclude=files / "quotes.tsv")
    assert scores["strong_all_match"]["f1"] == 100


def test_mistakes_are_named(files, run, refusal, caplog):
    result = run("sluice", "entities", "score", "gold.tab", "quotes.tsv", cwd=files)
    assert refusal(result).startswith("quotes.tsv, line 1: has 3 columns")
    with pytest.raises(sluice.SluiceError, match="line 1: is no region"):
        sluice.entities.score(files / "gold.tab", files / "gold.tab", exclude=files / "system.tab")
    (files / "system.tab").write_text(GOLD.replace("SPA_NW_1", "other"), encoding="utf-8")
    sluice.entities.score(files / "gold.tab", files / "system.tab")
    assert "the gold lacks 1 document (other)" in caplog.text
