import json
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

import sluice
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.document import Mention
from pipeline.events.assessment import with_confidences
from pipeline.events.calibrating import cut_slice
from pipeline.events.confidence import UNCALIBRATED, are_right
from pipeline.events.extra import EXTRA
from pipeline.events.folds import documents_of
from pipeline.events.model import load_model
from pipeline.events.nuggets.leads import runners_up
from pipeline.runtime.parquet import write_table

RELEASED = sorted((Path(__file__).parents[2] / "released").glob("models-1/*"))


def nugget(begin, end, type="Life_Die", score=None):
    return Mention("", ((begin, end),), "", type, confidence=score)


def rated(documents):
    return {(d.id, m.spans, m.type): m.confidence for d in documents for m in d.mentions}


@pytest.fixture(scope="module")
def extract(trained, tmp_path_factory):
    options = {"model": trained.model, "workers": 1, "cache": tmp_path_factory.mktemp("cache")}
    return lambda **more: sluice.extract(trained.corpus / "source", **options | more)


def test_a_gold_nugget_makes_only_its_most_confident_candidate_right():
    candidates = [("a", nugget(0, 9, score=1)), ("a", nugget(8, 12, "life die", 2))]
    candidates += [("a", nugget(0, 9, "Life_Marry", 3)), ("b", nugget(0, 9, score=3)), ("a", nugget(9, 12, score=3))]
    assert are_right(candidates, [("a", nugget(0, 9))]).tolist() == [False, True, False, False, False]


def test_runners_up_are_the_best_peaks_of_each_sentence_apart_from_the_chosen():
    best = [0, -1, -9, -2, -2, -9, -3, -9, -5, -9, -4, -4, -np.inf]
    sentence = np.array([0] * 11 + [1] * 2)
    tokens = SimpleNamespace(sentence=sentence, starts_sentence=np.diff(sentence, prepend=-1) > 0)
    found = runners_up([(0, 0, 0)], np.column_stack([np.zeros(len(best)), best]), np.array([-1, 0]), tokens)
    assert found == [(3, 4, 0), (6, 6, 0), (10, 10, 0), (11, 11, 0)]


def test_a_folds_gold_has_no_say_in_its_own_confidences(tmp_path):
    (tmp_path / UNCALIBRATED).touch()
    predicted = {fold: {fold: [nugget(0, 1, score=2), nugget(2, 3, score=1)]} for fold in "12"}
    gold, decoded = {fold: {fold: [nugget(0, 1)]} for fold in "12"}, dict.fromkeys("12", tmp_path)
    before, after = (with_confidences(predicted, each, decoded) for each in (gold, gold | {"1": {"1": []}}))
    assert before["1"] == after["1"]
    assert before["2"] != after["2"]
    assert with_confidences(predicted, gold, {"1": tmp_path})["1"]["1"] == [nugget(0, 1), nugget(2, 3)]


@pytest.mark.parametrize(("with_events", "size", "held_out"), [(1, 0, 0), (2, 2, 1), (10, 2, 2)])
def test_the_slice_leaves_events_to_learn_from_and_takes_no_extra_document(tmp_path, with_events, size, held_out):
    own, extra = [f"d{number}" for number in range(10)], [f"{EXTRA}{number}" for number in range(40)]
    for name, doc_ids in {"documents": own + extra, "mentions": own[:with_events] + extra}.items():
        (tmp_path / name).mkdir()
        write_table(tmp_path / name / "0.parquet", pa.table({"doc_id": doc_ids}))
    cut_slice(tmp_path, corpus=tmp_path, seed=0)
    chosen = set(documents_of(tmp_path, 1))
    assert (len(chosen), len(chosen & set(own[:with_events]))) == (size, held_out)


def test_a_threshold_keeps_exactly_the_candidates_that_reach_it(extract):
    every, default = rated(extract(threshold=0)), rated(extract())
    assert default.items() < every.items()
    assert all(0 <= confidence <= 1 for confidence in every.values())
    middle = sorted(default.values())[len(default) // 2]
    kept = extract(threshold=middle)
    assert rated(kept) == {key: confidence for key, confidence in every.items() if confidence >= middle}
    assert all(mention.realis and mention.hopper for document in kept for mention in document.mentions)


@pytest.mark.parametrize("model", RELEASED, ids=lambda path: path.name)
def test_a_model_without_a_calibration_refuses_a_threshold(extract, model):
    with pytest.raises(sluice.SluiceError, match="Train it again"):
        extract(model=model, threshold=0.5)


@pytest.mark.parametrize("model", RELEASED, ids=lambda path: path.name)
def test_every_method_proposes_rejected_candidates_behind_its_own(model):
    extractor = replace(load_model(model), calibration=np.asarray)
    if model.name == "illinois":  # this small model never met a predicate that is no nugget
        extractor.weights["nuggets"].arrays["bias"][0] = 0
    layers = {path.stem: path for path in sorted(model.glob("probe/*.parquet")) if path.stem != "mentions"}
    tokens = read_tokens(layers, extractor.columns)
    own, every = (
        {(m.spans, m.type): m.confidence for _, m in extractor.find_events(tokens, defaultdict(str), threshold=least)}
        for least in (None, -np.inf)
    )
    assert own.items() < every.items()
    assert max(every[key] for key in every.keys() - own.keys()) <= 0 < max(own.values())


@pytest.mark.parametrize("options", [{"threshold": p} for p in (-0.1, 50, np.nan)] + [{"threshold": 1, "nuggets": "a"}])
def test_a_senseless_threshold_is_refused(extract, options):
    with pytest.raises(sluice.SluiceError, match="--threshold"):
        extract(**options)


def test_only_the_listed_types_are_written_with_their_confidences(extract, tmp_path, caplog):
    every = rated(extract())
    name = next(iter(every))[2]
    (tmp_path / "types.txt").write_text(f"\ufeff{name.upper().replace('_', '.')}\r\n\r\n", "utf-8")
    for out in (tmp_path / "events.jsonl", tmp_path / "events.parquet"):
        extract(types=tmp_path / "types.txt", out=out)
        assert rated(sluice.read(out)) == {key: confidence for key, confidence in every.items() if key[2] == name}
    (tmp_path / "types.txt").write_text("Mistyped")
    assert not rated(extract(types=tmp_path / "types.txt"))
    assert "lists none of the types" in caplog.text


def test_one_document_trains_a_model_without_confidences(write_corpus, tmp_path, caplog):
    corpus = write_corpus(tmp_path / "corpus", {"a": "Rebels {attacked|attack} the port."})
    model = sluice.train(corpus, model=tmp_path / "model", workers=1)
    assert "gives no confidences" in caplog.text
    assert list(rated(sluice.extract(corpus / "source", model=model, workers=1)).values()) == [None]


def test_a_run_gives_its_calibration_error(trained):
    error = json.loads((trained.results / "scores.json").read_text())["linear"]["folds"]["ece"]
    assert 0 < error < 1
    assert all(f"{error:.3f}" in text for text in (trained.stdout, (trained.results / "report.html").read_text()))


def test_tbf_and_html_show_confidences_and_the_scorer_ignores_them(extract, tmp_path):
    confidences = list(rated(extract(out=tmp_path / "a.tbf")).values())
    lines = [line.split("\t") for line in (tmp_path / "a.tbf").read_text().splitlines()]
    assert [list(map(float, line[7:])) for line in lines if line[7:]] == [[each] * 2 for each in confidences]
    (tmp_path / "bare.tbf").write_text("\n".join("\t".join(line[:7]) for line in lines))
    assert sluice.score(tmp_path / "bare.tbf", tmp_path / "a.tbf").micro("mention_type").f1 == 100
    extract(out=tmp_path / "a.html")
    assert f",{confidences[0]},[" in (tmp_path / "a.html").read_text()
