import json

import pytest
from typer import Typer
from typer.testing import CliRunner

from pipeline.errors import SluiceError
from sluice.commands.scoring import compare, score

GOLD = """\
#BeginOfDocument d
run\td\tE1\t0,4\tdied\tLife_Die\tActual
run\td\tE2\t10,18\tperished\tLife_Die\tActual
run\td\tE3\t20,24\traid\tConflict_Attack\tActual
@Coreference\tC1\tE1,E2
#EndOfDocument
"""


@pytest.fixture
def sluice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "gold").write_text(GOLD)
    (tmp_path / "run").write_text(GOLD.replace("10,18", "10,14").replace("Conflict_Attack", "Life_Injure"))
    app = Typer()
    app.command()(score)
    app.command()(compare)
    return lambda line: CliRunner().invoke(app, line.split(), catch_exceptions=False)


@pytest.mark.parametrize(("options", "aligned"), [("", 1), ("--align span", 2), ("--align span --threshold 0.5", 3)])
def test_alignment(sluice, options, aligned):
    scores = json.loads(sluice(f"score gold run --json {options}").stdout)
    assert scores["coref"]["mention_identification"]["r_num"] == aligned


@pytest.mark.parametrize(
    ("listed", "types"),
    [("\ufefflife.die \r\n\r\n", ["lifedie"]), ("LIFE DIE,", ["lifedie"]), ("", ["conflictattack", "lifedie"])],
)
def test_type_lists(sluice, tmp_path, listed, types):
    (tmp_path / "types").write_bytes(listed.encode())
    assert list(json.loads(sluice("score gold run --json --types types").stdout)["per_type"]) == types


def test_tables_of_documents_and_types(sluice):
    rows = [line.split() for line in sluice("score gold run --per-type --per-document").stdout.splitlines()]
    assert ["lifedie", "83.33", "83.33", "83.33", "2", "2"] in rows
    assert ["d", *(["88.89"] * 3 + ["55.56"] * 3) * 2] in rows


def test_nuggets_alone_are_scored_whatever_the_hoppers(sluice, tmp_path):
    (tmp_path / "run").write_text(GOLD.replace("@", "@Coreference\tC0\tE1,E3\n@"))
    assert list(json.loads(sluice("score gold run --nuggets-only --json").stdout)) == ["nugget", "exact", "per_type"]
    assert "Hoppers" not in sluice("score gold run --nuggets-only").stdout


def test_a_label_that_is_no_realis_is_reported(sluice, tmp_path):
    (tmp_path / "run").write_text(GOLD.replace("Actual", "Real"))
    assert "run: has 1 realis value (Real)" in sluice("score gold run").stderr


def test_compare(sluice):
    result = sluice("compare gold run gold --json --samples 99 --seed 3")
    comparison = json.loads(result.stdout)
    exact = comparison["scores"]["exact"]
    assert exact == {"a": 33.33, "b": 100, "difference": 66.67, "low": 66.67, "high": 66.67, "p": 0.02}
    assert (comparison["samples"], comparison["seed"]) == (99, 3)
    assert "only 1 document" in result.stderr
    assert "Hopper average" in sluice("compare gold run gold").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("score gold run --threshold 0", "above 0"),
        ("score gold run --threshold nan", "above 0"),
        ("score gold run --align typo", 'Did you mean "type"'),
        ("score gold run --edition 2014", "2015, 2016, 2017"),
        ("score gold run --edition 2015", "--tokens"),
        ("score gold run --tokens absent", "folder of token tables"),
        ("score gold run --types gold", "line 2: .* more than one type"),
        ("compare gold run run --samples 0", "at least 1 sample"),
        ("compare gold run run --seed -1", "0 or more"),
    ],
)
def test_mistakes(sluice, line, cause):
    with pytest.raises(SluiceError, match=cause):
        sluice(line)
