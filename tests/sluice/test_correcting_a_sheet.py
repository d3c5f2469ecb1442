import csv
from pathlib import Path

from typer.testing import CliRunner

from sluice.cli import app

ONTOLOGY = """
[Recall]
examples = ["The firm [recalled] 4,000 heaters.", "The [recall] covers two models.", "The maker [withdrew] the toys."]

[Flood]
examples = ["The river [flooded] the town.", "The [flood] ruined 40 homes.", "Heavy rain [inundated] the fields."]
"""


def command(line):
    result = CliRunner().invoke(app, [*line.split(), "--workers", "1"], catch_exceptions=False)
    assert result.exit_code == 0, result.output


def rows_of(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def corrected(text, correct):
    """The rows of a text, and its rows after training on those that `correct` makes of them."""
    Path("own.toml").write_text(ONTOLOGY)
    Path("articles").mkdir()
    Path("articles/a.txt").write_text(text)
    command("extract articles --ontology own.toml --out events.csv")
    rows = rows_of("events.csv")
    with Path("events.csv").open("w", encoding="cp1252", newline="") as file:
        sheet = csv.DictWriter(file, list(rows[0]), delimiter=";")
        sheet.writeheader()
        sheet.writerows(correct(*rows))
    command("train events.csv --source articles --ontology own.toml --model model")
    command("extract articles --model model --out again.csv")
    return rows, rows_of("again.csv")


def test_an_analyst_extracts_marks_trains_and_gets_every_correction_back(tmp_path, monkeypatch):
    def correct(right, wrong, retyped):
        yield from (right | {"mark": "right", "realis": "Generic"}, wrong | {"mark": "wrong"})
        yield retyped | {"mark": "changed", "type": "Recall"}
        yield {"mark": "added", "document": "a", "trigger": "off the shelves", "type": "Recall", "realis": "Other"}

    monkeypatch.chdir(tmp_path)
    text = "The river flooded the plant. The firm withdrew the plan. It is off the shelves. The flood ruined 40 homes."
    before, after = corrected(text, correct)
    assert [row["trigger"] for row in before] == ["flooded", "withdrew", "flood"]
    assert [(row["trigger"], row["type"], row["realis"]) for row in after] == [
        ("flooded", "Flood", "Generic"),
        ("off the shelves", "Recall", "Other"),
        ("flood", "Recall", "Actual"),
    ]
    assert after[0]["id"] == before[0]["id"]
    assert b"shelves" not in Path("model/nuggets/facts.json").read_bytes()
