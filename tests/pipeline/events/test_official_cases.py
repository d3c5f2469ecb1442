"""Every recorded run of the official scorer: the same values, or a documented departure."""

import json
import re

import pytest

from pipeline.errors import SluiceError
from sluice.scoring import score

REFUSED = {
    "11": "already began",
    "31": "already began",
    "duplicate-mention-id": "already used",
    "empty-and-reversed-span": "empty or reversed",
    "end-marker-twice": "closes no document",
    "format-duplicated_mention_id": "already used",
    "format-invented_mention": "no mention of this document",
    "format-loripsum": "in no document",
    "format-no_header": "in no document",
    "last-document-not-closed": "never closed",
    "negative-offset": "negative",
    "repeated-document-last-wins": "already began",
    "threshold-zero": "above 0",
    "unclosed-document-leaks-into-next": "never closed",
    "unknown-id-in-hopper": "no mention of this document",
}
MISREAD_OFFICIALLY = {"byte-order-mark", "relation-name-lower-case", "space-after-comma-in-hopper"}
RECORDS = {2017: "expected.json", 2015: "expected-v1.7.0.json"}


def numbers(printed):
    if isinstance(printed, dict):
        return {key: numbers(value) for key, value in printed.items()}
    return None if printed == "nan" else float(printed)


def score_case(case, edition, files=None):
    settings = json.loads((case / "case.json").read_text())
    options = dict(zip(settings.get("options", [])[::2], settings.get("options", [])[1::2], strict=True))
    return score(
        (files or case) / "gold.tbf",
        (files or case) / "system.tbf",
        tokens=case / "tkn" if settings["style"] == "token" else None,
        types=case / "whitelist.txt" if settings["whitelist"] else None,
        edition=edition,
        align=["span", "type", "realis", "all"][int(options.get("-m", 1))],
        threshold=float(options.get("-ct", 1)),
        hoppers=settings.get("coref", True),
    ).to_json()


def assert_official(scores, record):
    official = json.loads(record.read_text())
    for key in official.keys() & {"nugget", "coref", "coref_average"}:
        assert scores[key] == numbers(official[key]), (record, key)
    # The official table of types also requires the realis, so it is the same only where that costs nothing.
    per_type = numbers(official["per_type"])
    if scores["nugget"]["mention_type"] == scores["nugget"]["mention_type+realis_status"]:
        assert scores["per_type"] == per_type, record
    assert {name: (row["gold"], row["system"]) for name, row in scores["per_type"].items()} == {
        name: (row["gold"], row["system"]) for name, row in per_type.items()
    }, record


@pytest.mark.parametrize(
    ("group", "edition", "count"),
    [("generated", 2017, 40), ("edge", 2017, 60), ("evmeval", 2017, 19), ("generated", 2015, 18), ("edge", 2015, 4)],
)
def test_every_case_to_the_last_digit(shared, group, edition, count):
    records = sorted(shared.glob(f"scoring/{group}/*/{RECORDS[edition]}"))
    assert len(records) == count
    for record in records:
        case = record.parent
        if case.name in REFUSED or json.loads(record.read_text())["exit"]:
            with pytest.raises(SluiceError, match=REFUSED.get(case.name, r"\.tbf, line \d+")):
                score_case(case, edition)
        elif case.name in MISREAD_OFFICIALLY:
            assert score_case(case, edition)["coref_average"] == 100, case.name
        else:
            assert_official(score_case(case, edition), record)


@pytest.mark.parametrize(("number", "edition"), [(11, 2017), (31, 2017), (31, 2015)])
def test_the_last_blocks_of_repeated_documents_score_officially(shared, tmp_path, number, edition):
    case = shared / f"scoring/generated/{number}"
    for name in ("gold.tbf", "system.tbf"):
        blocks = re.finditer(r"#BeginOfDocument (\S+).*?#EndOfDocument", (case / name).read_text(), re.DOTALL)
        (tmp_path / name).write_text("\n".join({block[1]: block[0] for block in blocks}.values()))
    assert_official(score_case(case, edition, tmp_path), case / RECORDS[edition])


def test_the_table_of_documents_is_the_official_one(shared):
    reports = list(shared.glob("scoring/generated/*/official-report.txt"))
    assert reports
    for report in reports:
        case = report.parent
        tokens = case / "tkn" if (case / "tkn").is_dir() else None
        table = score(case / "gold.tbf", case / "system.tbf", tokens=tokens).to_json(per_document=True)["per_document"]
        rows = (line.replace("|", "").split() for line in report.read_text().splitlines())
        official = {row[0]: list(map(numbers, row[1:])) for row in rows if row and row[0] in table}
        assert {name: [x for row in found.values() for x in row.values()] for name, found in table.items()} == official
