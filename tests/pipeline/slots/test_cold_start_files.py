"""Queries, runs and assessments: reading, scoring and filtering, on one query with both hops."""

import json
import re
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

import sluice
from pipeline.errors import FileError
from pipeline.slots.claims import Fate
from pipeline.slots.filtering import filter_run
from pipeline.slots.formats.queries import read_queries
from pipeline.slots.formats.spans import Cited, canonical, format_provenance, hop_1_id, parse_provenance
from pipeline.slots.inventory import SLOTS, slot_name
from sluice.cli import app

ENTRY = "<name>Ana Ruiz</name><docid>ENG_D1</docid><beg>0</beg><end>7</end>"
ASKED = "<enttype>PER</enttype><slot0>per:children</slot0><slot1>per:city_of_birth</slot1>"
QUERY = f'<query id="CS16_1"><mentions><mention>{ENTRY}</mention></mentions>\n{ASKED}</query>'
ROOT = "CSSF16_ENG_fa5e6df5e0"
JOSE, EVA = f"{ROOT}_810b0d890cf3", hop_1_id(ROOT, "Eva", (Cited("ENG_D1", 30, 33),))
# The query, the filler, its start, its assessment, and whether the run has it.
EXAMPLE = [
    (ROOT, "José", 10, "C NAM 1", True),
    (ROOT, "Pepe", 20, "C NAM 1", True),
    (ROOT, "Eva", 30, "W 0 0", True),
    (ROOT, "Luis and", 40, "X NAM 2", True),
    (ROOT, "her son", 50, "C NOM 3", True),
    (ROOT, "Tom", 60, "C NAM 3", False),
    (ROOT, "Max", 70, "", True),
    (JOSE, "Lima", 80, "C NAM 1:1", True),
    (EVA, "Quito", 90, "", True),
]


@pytest.fixture
def files(tmp_path):
    run, assessments = [], []
    for query, filler, start, judged, submitted in EXAMPLE:
        slot, kind = ("per:children", "PER") if query == ROOT else ("per:city_of_birth", "gpe")
        place = f"ENG_D1:{start}-{start + len(filler) - 1}"
        if submitted:
            run.append(f"{query}\t{slot}\tmine\tENG_D1:0-99\t{filler}\t{kind}\t{place}\t0.9\n")
        if judged:
            verdict, mention, group = judged.split()
            named = "0\t0" if verdict == "W" else f"{ROOT}:{group}\tNAM"
            assessments.append(f"A\t{query}:{slot}\tENG_D1:0-99\t{filler}\t{place}\t{verdict}\t{mention}\tC\t{named}\n")
    texts = {"queries": f"<query_set>\n{QUERY}\n</query_set>", "run": "".join(run), "assessments": "".join(assessments)}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return SimpleNamespace(**{name: tmp_path / name for name in texts}, folder=tmp_path)


def score(files, **options):
    return sluice.slots.score(files.run, queries=files.queries, assessments=files.assessments, **options)


def edit(path, old, new, count=-1):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, count), encoding="utf-8", newline="")


def fractions(scores):
    return [round(value / 100, 4) for value in scores.values()]


def test_the_worked_example_equals_the_official_scorer(files):
    arguments = ["slots", "score", files.run, "--queries", files.queries, "--assessments", files.assessments]
    scores = json.loads(CliRunner().invoke(app, [*map(str, arguments), "--json"]).stdout)
    assert {hop: [fractions(each["micro"]), fractions(each["macro"])] for hop, each in scores["sf"].items()} == {
        "0": [[0.25, 0.3333, 0.2857], [0.25, 0.3333, 0.2857]],
        "1": [[0.5, 1, 0.6667], [1, 1, 1]],
        "all": [[0.3333, 0.5, 0.4], [0.625, 0.6667, 0.6429]],
    }
    assert [list(each.values()) for each in scores["counts"].values()] == [[3, 6, 1, 2], [1, 2, 1, 0], [4, 8, 2, 2]]
    assert {name: scores[name] for name in ("micro", "macro")} == scores["sf"]["all"]
    assert re.search(r"SF micro +all +33\.33 +50\.00 +40\.00", CliRunner().invoke(app, [*map(str, arguments)]).stdout)


def test_knowledgenet_equals_the_official_scorer(shared):
    dev = shared / "corpora/slots/knowledgenet/dev"
    for name, official in json.loads((dev / "official-scores.json").read_text()).items():
        run = dev / "runs" / f"{name}.tsv"
        scores = sluice.slots.score(run, queries=dev / "queries.xml", assessments=dev / "assessments.tsv")
        assert {each: fractions(scores[each]) for each in official} == {k: [*v.values()] for k, v in official.items()}


@pytest.mark.parametrize("columns", [8, 11])
def test_the_layouts_of_2015_have_no_nominals(files, columns):
    rows = [line.split("\t") for line in files.assessments.read_text("utf-8").splitlines()]
    rows = [[*row[:6], *row[7:9]] for row in rows]
    rows = rows if columns == 8 else [[row[0], "CS15_1", row[1], "Ana Ruiz", "ENG_D1:0-7", *row[2:]] for row in rows]
    files.assessments.write_text("\n".join(map("\t".join, rows)), encoding="utf-8")
    assert score(files)["counts"]["all"] == {"truth": 4, "submitted": 8, "right": 3, "ignored": 1}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n  # a comment\n"),
        ("\n", "\t\t\n"),
        ("per:children\t", "PER:Children\t"),
    ],
)
def test_files_as_people_save_them(files, old, new):
    clean = score(files)
    for path in (files.run, files.assessments):
        edit(path, old, new)
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert score(files) == clean


def test_looser_matches_compare_only_the_filler(files):
    edit(files.run, "ENG_D1:0-99", "ENG_D1:0-98")
    edit(files.run, "Lima", "LIMA")
    rights = [score(files, match=match)["counts"]["all"]["right"] for match in ("assessed", "filler", "caseless")]
    assert rights == [0, 1, 2]
    with pytest.raises(sluice.SluiceError, match='Did you mean "filler"'):
        score(files, match="filer")


def test_a_query_list_limits_the_hops(files):
    (listed := files.folder / "list").write_text(f"CS16_1 {ROOT} 0\n")
    assert score(files, query_list=listed)["sf"]["all"] == score(files)["sf"]["0"]
    listed.write_text(f"\n{ROOT}\n")
    with pytest.raises(FileError, match="line 2: should have an LDC id"):
        score(files, query_list=listed)


def test_queries_of_2015_need_not_be_xml(files):
    second = "<NAME>R&D &amp; Sons</NAME><docid>SPA_D2</docid><beg>3</beg><end>9</end>"
    files.queries.write_text(f"<!-- <query id='old'> -->\n<QUERY id='CS15_1'>{ENTRY}{second}{ASKED}</QUERY>")
    first, other = read_queries(files.queries).values()
    assert (first.id, first.ldc_id, other.ldc_id) == ("CSSF15_ENG_fa5e6df5e0", "CS15_1", "CS15_1")
    assert other.id.startswith("CSSF15_SPA_")
    assert other.subject == ("R&D & Sons", (Cited("SPA_D2", 3, 10),))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("run", "\tEva\tPER", "\tEva", "line 3: has 7 columns"),
        ("run", "\tEva\tPER", "\tEva\tLOC", 'line 3: column 6 has "LOC"'),
        ("run", "\tEva\t", "\t\t", "line 3: the filler is empty"),
        ("run", "D1:30-32", "D1:32-30", "line 3: the span ENG_D1:32-30 ends before it starts"),
        ("run", "D1:30-32", "D1:30", "line 3: the filler provenance has"),
        ("run", "32\t0.9", "32\t0,9", 'line 3: column 8 has "0,9"'),
        ("run", "32\t0.9", "32\tnan", 'line 3: column 8 has "nan"'),
        ("run", JOSE, "CSSF16_ENG_0000000000", 'line 7: there is no query "CSSF16_ENG_0000000000"'),
        ("run", JOSE, "CS16_1", f"line 7: .* is an LDC query.* such as {ROOT}"),
        ("assessments", "\tW\t0\tC", "\tW\tC", "line 3: has 9 columns"),
        ("assessments", "\tW\t", "\tQ\t", 'line 3: "Q" is no judgement'),
        ("assessments", "\tW\t", "\tC\t", 'line 3: a filler that is judged C has the class "0"'),
        ("assessments", "\tX\t", "\tW\t", "line 4: a filler that is judged W has the class"),
        ("assessments", ":1:1", ":1", "line 7: .* Write QUERY:K:J"),
        ("assessments", JOSE, "other", 'line 7: there is no query "other"'),
        ("queries", "per:children", "per:childs", 'line 2: .* Did you mean "per:children"'),
        ("queries", "<beg>0</beg>", "", 'line 2: the query "CS16_1" has no <beg>'),
        ("queries", "</query>", "", "line 2: .* is never closed"),
        ("queries", "</query_set>", QUERY.replace("Ana", "Eva"), "line 4: an earlier query has the id"),
        ("queries", "query ", "topic ", "has no <query>"),
    ],
)
def test_bad_input_is_named_by_file_and_line(files, file, old, new, message):
    edit(getattr(files, file), old, new)
    with pytest.raises(FileError, match=message) as raised:
        score(files)
    assert raised.value.path == getattr(files, file)


def test_another_encoding_is_refused(files):
    files.run.write_text(files.run.read_text("utf-8"), encoding="utf-16")
    with pytest.raises(FileError, match="line 1: is not UTF-8"):
        score(files)


def test_what_the_official_scorer_passes_over_is_told(files, caplog):
    edit(files.run, "per:children\tmine\tENG_D1:0-99\tJosé", "per:spouse\tmine\tENG_D1:0-99\tJosé")
    edit(files.run, "0-99\tMax", "0-150\tMax")
    assert score(files)["counts"]["all"] == {"truth": 4, "submitted": 7, "right": 1, "ignored": 2}
    told = ["line 1: has another slot", "line 7: answers a hop-1 query that no hop-0 line", "line 6: has over 4 spans"]
    assert all(part in message for part, message in zip(told, caplog.messages, strict=True))


def test_canonical_provenance_is_cut_and_sorted():
    spans = parse_provenance("B:1-2,A:10-500,A:9-99,A:9-100,A:0-1", "provenance")
    assert format_provenance(canonical(spans)) == "A:9-100,A:9-99,A:10-159,B:1-2"


def test_every_slot_has_its_inverse_and_its_claim():
    assert len(SLOTS) == 65
    for slot in SLOTS.values():
        assert sorted(re.findall("<.>", slot.claim("<S>", "<F>"))) == ["<F>", "<S>"]
        assert [SLOTS[name].subject for name in slot.inverses] == [kind for kind in slot.fillers if kind != "STRING"]
        assert all(slot.name in SLOTS[name].inverses for name in slot.inverses)
    assert SLOTS["gpe:births_in_city"].claim("Lima", "José") == "José was born in the city of Lima."
    assert slot_name("ORG:top_members/employees") in SLOTS


def filtered(files, rejected):
    """With each line's number as its claim, but for "Max", which cannot be judged."""
    lines = enumerate(files.run.read_bytes().split(b"\n"), 1)
    fates = [
        Fate("run", at, *((None, "filler not found") if b"Max" in line else (str(at), None)), None)
        for at, line in lines
        if b"\t" in line
    ]
    out, decisions = files.folder / "out", files.folder / "decisions"
    counts = filter_run(files.run, files.queries, fates, set(map(str, rejected)), out=out, decisions=decisions)
    return counts, out.read_bytes(), decisions.read_text()


def test_a_rejected_parent_takes_its_children(files):
    counts, out, decisions = filtered(files, {3, 6})
    assert (b"Eva" in out, b"Quito" in out, b"Lima" in out, b"Max" in out) == (False, False, True, True)
    assert decisions.splitlines() == [f"mine_{at}\t{-1 if at in (3, 8) else 1}" for at in range(1, 9)]
    assert counts.summary().splitlines() == [
        "kept 6 of 8 responses, rejected 1, and 1 more with their parents",
        "  1 kept unjudged: filler not found",
    ]


def test_a_child_stays_while_one_of_its_parents_does(files):
    lines = files.run.read_bytes().splitlines(keepends=True)
    files.run.write_bytes(b"".join([*lines, lines[0].replace(b"0-99", b"5-50")]))
    assert [b"Lima" in filtered(files, rejected)[1] for rejected in ({1}, {9}, {1, 9})] == [True, True, False]


def test_the_validation_tasks_candidate_ids_are_kept(files):
    for number in range(8):
        edit(files.run, "\tmine\t", f"\tSFV2016_A_1_{number + 20}\t", 1)
    assert filtered(files, {2})[2].splitlines()[:2] == ["SFV2016_A_1_20\t1", "SFV2016_A_1_21\t-1"]


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sets(st.integers(1, 9)), st.lists(st.sampled_from([b"\n", b"\r\n", b" \t\n"]), min_size=7, max_size=7))
def test_kept_lines_are_the_same_bytes_in_order(files, rejected, ends):
    original = files.run.read_bytes()
    lines = [b"\xef\xbb\xbf# mine\n", *map(bytes.__add__, original.splitlines(), [*ends, b""])]
    files.run.write_bytes(b"".join(lines))
    out = filtered(files, rejected)[1]
    files.run.write_bytes(original)
    gone = rejected - {1, 7} | {child for parent, child in {2: 8, 4: 9}.items() if parent in rejected}
    assert out == b"".join(line for at, line in enumerate(lines, 1) if at not in gone)


@pytest.mark.parametrize("filler", ["Luis\xa0and", "Luis and\xa0", "Luis and ", "Luis  and", "Luis\u200b and"])
def test_fillers_are_compared_exactly_and_a_lookalike_is_reported(files, caplog, filler):
    edit(files.run, "Luis and", filler)
    assert score(files)["counts"]["0"]["ignored"] == 3
    assert "line 4: has a filler that differs from the assessed one only in its spaces" in caplog.text
    caplog.clear()
    edit(files.assessments, "Luis and", filler)
    assert (score(files)["counts"]["0"]["ignored"], caplog.text) == (2, "")
