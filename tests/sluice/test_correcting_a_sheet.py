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


def test_an_analyst_extracts_marks_trains_and_extracts_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.toml").write_text(ONTOLOGY)
    Path("articles").mkdir()
    Path("articles/a.txt").write_text("The river flooded the plant. The firm withdrew the plan.")
    command("extract articles --ontology own.toml --out events.csv")
    right, wrong = rows_of("events.csv")
    assert (right["trigger"], wrong["trigger"]) == ("flooded", "withdrew")
    with Path("events.csv").open("w", encoding="cp1252", newline="") as file:
        sheet = csv.DictWriter(file, list(right), delimiter=";")
        sheet.writeheader()
        sheet.writerows([right | {"mark": "right"}, wrong | {"mark": "wrong"}])
    command("train events.csv --source articles --ontology own.toml --model model")
    command("extract articles --model model --out again.csv")
    assert [row["id"] for row in rows_of("again.csv")] == [right["id"]]
