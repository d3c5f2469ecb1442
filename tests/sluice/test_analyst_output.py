import csv
import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import sluice
from pipeline.corpora import in_notation
from pipeline.events.model_graph import PROBES
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.runtime.stage import Shards
from pipeline.sheets.corrections import corrections_corpus
from pipeline.sheets.stages import described
from pipeline.translation.options import SAMPLES

MODEL = Path(__file__).parents[1] / "released" / "models-1" / "linear"
TEXT = "Rebels raided the port. The raid killed two workers. The mayor may resign."
FIELDS = {"title": "=1+1", "type": "wire", "year": 2020, "tags": ["a"]}
NAMED = {"title": "=1+1", "input_type": "wire", "year": 2020}


@pytest.fixture(scope="module")
def extract(tmp_path_factory):
    folder = tmp_path_factory.mktemp("analyst")
    lines = [
        {"id": "z", "text": "Rebels raided the port."},
        {"id": "007", "text": TEXT, **FIELDS},
        {"id": "e", "text": ""},
    ]
    (folder / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))

    def extract(name, **options):
        options = {"model": MODEL, "cache": folder / "cache", "workers": 1} | options
        return folder / name, sluice.extract(folder / "in.jsonl", out=folder / name, **options)

    return extract


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_sheet_has_a_row_for_each_nugget_in_the_order_of_the_input(extract):
    path, _ = extract("events.csv")
    rows = rows_of(path)
    assert path.read_bytes().startswith(b'\xef\xbb\xbfmark,"trigger",')
    assert [(row["document"], row["trigger"]) for row in rows[:3]] == [
        ("z", "raided"),
        ("'007", "raided"),
        ("'007", "raid"),
    ]
    assert rows[3].items() >= {
        ("mark", ""),
        ("subject", "The raid"),
        ("object", "two workers"),
        ("sentence", "The raid killed two workers."),
        ("file", "in.jsonl"),
        ("begin", "33"),
        ("type", "Life_Die"),
        ("input_type", "wire"),
        ("title", "'=1+1"),
        ("tags", '["a"]'),
    }
    assert len({row["id"] for row in rows}) == 5
    assert rows[0]["hopper"] != rows[1]["hopper"] == rows[2]["hopper"]


def test_a_marked_sheet_reads_back(extract, tmp_path):
    path, documents = extract("events.csv")
    (tmp_path / "marked.csv").write_bytes(path.read_bytes().replace(b'\n"",', b'\n"right",'))
    cache, stage = Cache(tmp_path), corrections_corpus(tmp_path / "marked.csv", path.with_name("in.jsonl"))
    cache.build(stage)
    read = read_table(cache.path(stage) / "mentions", ["id", "text", "type", "realis", "hopper"]).to_pylist()
    assert [tuple(row.values()) for row in read] == [
        (m.id, m.text, m.type, m.realis, m.hopper) for document in documents for m in document.mentions
    ]


@pytest.mark.parametrize("name", ["events.jsonl", "events.parquet"])
def test_a_corpus_has_the_details_too_and_reads_back(extract, name):
    path, documents = extract(name)
    assert sluice.read(path) == documents
    first = json.loads(path.read_text().splitlines()[0]) if name.endswith("l") else read_table(path).to_pylist()[0]
    assert first.items() >= (NAMED | {"file": "in.jsonl"}).items()
    assert first["mentions"][2]["object"] == "two workers"
    assert first["mentions"][2]["id"] == rows_of(extract("events.csv")[0])[3]["id"]


def test_a_page_has_the_details_too(extract):
    page = extract("events.html")[0].read_text()
    assert '["object","two workers"]' in page
    assert '["input_type", "wire"]' in page


def test_per_hopper_gives_a_row_for_each_event_of_the_listed_types(extract, tmp_path):
    (tmp_path / "types.txt").write_text("conflict attack")
    rows = rows_of(extract("hoppers.csv", per="hopper", types=tmp_path / "types.txt")[0])
    assert [(row["triggers"], row["nuggets"], row["subject"]) for row in rows] == [
        ("raided", "1", "Rebels"),
        ("raided | raid", "2", "Rebels"),
    ]


def test_tbf_has_a_block_for_an_empty_document_and_costs_no_details(extract, tmp_path):
    assert "#BeginOfDocument e\n#EndOfDocument" in extract("events.tbf", cache=tmp_path)[0].read_text()
    assert not (tmp_path / "describe").exists()


def test_strings_become_a_frame_whose_ids_last_and_no_file_stays(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    alone = sluice.extract_table(TEXT, model=MODEL, workers=1)
    among = sluice.extract_table(iter(["", TEXT]), model=MODEL, workers=1)
    assert alone["trigger"].tolist() == ["raided", "raid", "killed", "resign"]
    assert (alone["id"].tolist(), set(among["index"])) == (among["id"].tolist(), {1})
    frame = pd.DataFrame({"id": [7], "text": [TEXT], "time": [pd.Timestamp("2020-01-02")]})
    hoppers = sluice.extract_table(frame, per="hopper", model=MODEL, workers=1)
    assert hoppers[["document", "input_time"]].to_numpy().tolist() == [["7", "2020-01-02T00:00:00.000"]] * 3
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ([], "no texts"),
        (["a", None], "Text 2 is None"),
        (str(MODEL), "is a file or folder"),
        (pd.DataFrame({"body": ["a"]}), 'no column "text"'),
        (pd.DataFrame({"id": [1, 1], "text": ["a", "b"]}), 'In the texts, the id "1" is already used by text 1'),
    ],
    ids=lambda _: "",
)
def test_what_is_no_texts_is_refused(texts, message):
    with pytest.raises(sluice.SluiceError, match=message):
        sluice.extract_table(texts, model=MODEL, workers=1)


@pytest.mark.parametrize(
    ("name", "per", "message"),
    [
        ("a.xlsx", None, "End the name in .csv"),
        ("a.tbf", "hopper", "needs an --out"),
        ("a.csv", "hoper", "Did you mean"),
    ],
)
def test_an_output_that_cannot_be_had_is_refused(extract, name, per, message):
    with pytest.raises(sluice.SluiceError, match=message):
        extract(name, per=per)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("photo.txt", b"\x89PNG\r\n\x1a\n\0", "photo.txt, line 1: is not utf-8"), ("a.md", b"", 'same document id, "a"')],
)
def test_a_binary_file_and_a_second_document_of_one_id_are_named(tmp_path, name, content, message):
    (tmp_path / "a.txt").write_text(TEXT)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(sluice.SluiceError, match=message):
        sluice.extract(tmp_path, model=MODEL, out=tmp_path / "events.csv", workers=1)


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ("a.csv", {}, "Name them with --source"),
        ("a.xlsx", {"source": "."}, "is a workbook"),
        ("a.csv", {"source": ".", "dev": "."}, "--dev is for training on a corpus"),
        ("corpus", {"ontology": "ace"}, "--ontology is for a corrected sheet"),
    ],
)
def test_training_on_a_sheet_has_its_own_options(tmp_path, corpus, options, message):
    with pytest.raises(sluice.SluiceError, match=message):
        sluice.train(tmp_path / corpus, model=tmp_path / "model", **options)


def test_through_a_translation_the_sentence_is_the_source_and_the_phrases_are_english(tmp_path):
    source = SAMPLES / "es"
    options = {"language": "es", "translations": SAMPLES / "en", "projection": "anchors", "cache": tmp_path / "cache"}
    found = sluice.extract_table(source, model=MODEL, workers=1, **options)
    sluice.extract(source, model=MODEL, workers=1, out=tmp_path / "a.tbf", **options)
    given = sluice.extract_table(source, model=MODEL, workers=1, nuggets=tmp_path / "a.tbf", **options)
    for table in (found, given):
        assert table["subject"].notna().sum() > 3
        for row in table.dropna(subset="subject").itertuples():
            assert row.trigger in row.sentence
            assert row.subject in " ".join((SAMPLES / "en" / row.file).read_text("utf-8").split())


def details(tmp_path, text, triggers):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    spans = [(text.index(word), text.index(word) + len(word), word) for word in triggers]
    lines = "".join(f"s\ta\tE{begin}\t{begin},{end}\t{word}\tLife_Die\tActual\n" for begin, end, word in spans)
    (tmp_path / "a.tbf").write_text(f"#BeginOfDocument a\n{lines}#EndOfDocument\n", encoding="utf-8")
    options = {"model": MODEL, "nuggets": tmp_path / "a.tbf", "workers": 1}
    table = sluice.extract_table(tmp_path / "a.txt", **options)
    return table[["subject", "object", "place", "time"]].fillna("").to_numpy().tolist()


def test_phrases_are_whole_stop_at_asides_and_come_from_the_parse_for_a_trigger_that_is_no_predicate(tmp_path):
    text = "The old captain, who is ill, sold two ships in Oslo on Monday. We saw Peru's corpse of a soldier."
    assert details(tmp_path, text, ["sold", "corpse"]) == [
        ["The old captain", "two ships", "in Oslo", "on Monday"],
        ["Peru", "a soldier", "", ""],
    ]


def test_a_language_with_no_role_layer_has_sentences_and_no_phrases(tmp_path):
    cache, corpus = Cache(tmp_path), in_notation(PROBES / "es", "es")
    stage = described(corpus, corpus)
    stage = replace(stage, inputs={**stage.inputs, "mentions": Shards(corpus, "mentions")})
    cache.build_all(stage)
    rows = read_table(cache.path(stage)).to_pylist()
    assert rows
    assert all(row["trigger"] in row["sentence"] and row["subject"] is None for row in rows)
