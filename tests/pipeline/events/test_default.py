import json
import shutil

import numpy as np
import pytest

from pipeline.corpora import unlabelled
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.tables import mention_table
from pipeline.errors import SluiceError
from pipeline.events.default import shipped, training
from pipeline.events.default.graph import WEIGHTS, annotated
from pipeline.events.default.jobs import train_from_corrections
from pipeline.events.default.rebuilding import practice
from pipeline.events.default.texts import Texts, in_types
from pipeline.events.extracting import extract_events
from pipeline.events.jobs import dataless_variant, fitted_model
from pipeline.ingest import write_shards
from pipeline.ontologies.ingest import COUNTEREXAMPLES
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import write_table
from pipeline.runtime.stage import Stage

ONTOLOGY = """
[Recall]
definition = "A maker withdraws a product."
examples = [
    "The firm [recalled] 4,000 heaters.",
    "The [product recall] covers two models.",
    "A [safety recall] of the cars began in May.",
    "The maker [withdrew] the faulty toys from shops.",
]
counterexamples = ["She [recalled] her childhood."]

[Flood]
examples = ["The river [flooded] the town.", "The [flood] ruined 40 homes.", "Heavy rain [inundated] the fields."]
"""
OTHER_SENSES = [
    ("attack", "He suffered a heart attack last year."),
    ("shot", "She shot a film in Spain."),
    ("fired", "The kiln is fired with wood."),
    ("meet", "The family made ends meet by sewing."),
    ("abandoned", "The monks abandoned any notion of obedience."),
]


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def find(cache, tmp_path_factory):
    def find(model, *texts, **options):
        path = tmp_path_factory.mktemp("input") / "texts.jsonl"
        path.write_text("".join(json.dumps({"id": f"d{n}", "text": text}) + "\n" for n, text in enumerate(texts)))
        return [document.mentions for document in extract_events(unlabelled(path), model, cache, **options)]

    return find


@pytest.fixture(scope="module")
def built_in(cache):
    return fitted_model(dataless_variant(None, None), cache)


@pytest.fixture(scope="module")
def ontology(tmp_path_factory):
    (path := tmp_path_factory.mktemp("ontology") / "own.toml").write_text(ONTOLOGY)
    return path


@pytest.fixture(scope="module")
def own(ontology, cache):
    return fitted_model(dataless_variant(None, ontology), cache)


def named(mentions):
    return [(mention.text, mention.type) for mention in mentions]


def ingest_marks(out, *, rows):
    documents, wrong = [], {}
    for number, (text, trigger, kind, realis, is_right) in enumerate(rows):
        span = text.index(trigger), text.index(trigger) + len(trigger)
        marked = (Mention("E1", (span,), trigger, kind, realis),)
        documents.append(Document(f"d{number}", text, mentions=marked * is_right))
        wrong[f"d{number}"] = marked * (not is_right)
    write_shards(out, documents)
    write_table(out / COUNTEREXAMPLES, mention_table(wrong))


def marks(*rows):
    return Stage("ingest", "marks", f"{__name__}:ingest_marks", settings={"rows": rows})


def test_the_default_gives_type_realis_hoppers_and_confidence(find, built_in):
    text = "Rebels attacked the town on Monday. The attack lasted two hours. The president will meet the king."
    [(first, second, meeting)] = find(built_in, text)
    assert [m.type for m in (first, second, meeting)] == ["Conflict_Attack", "Conflict_Attack", "Contact_Meet"]
    assert (first.realis, meeting.realis) == ("Actual", "Other")
    assert first.hopper == second.hopper != meeting.hopper
    assert 0.8 < first.confidence <= 1


def test_a_trigger_in_another_sense_is_no_event(find, built_in):
    found = find(built_in, *(text for _, text in OTHER_SENSES))
    assert [
        word for (word, _), mentions in zip(OTHER_SENSES, found, strict=True) if word in dict(named(mentions))
    ] == []


def test_the_context_chooses_the_type_and_a_killing_has_two(find, built_in):
    texts = "The board fired its chief executive.", "Soldiers fired at the crowd.", "Gunmen murdered the judge."
    types = [{mention.type for mention in mentions} for mentions in find(built_in, *texts)]
    assert types == [{"Personnel_End-Position"}, {"Conflict_Attack"}, {"Conflict_Attack", "Life_Die"}]


def test_an_own_ontology_has_its_phrases_new_forms_and_counterexamples(find, own):
    found = find(own, "A product recall hit the maker.", "Flooding closed the road.", "He recalled his childhood.")
    assert list(map(named, found)) == [[("product recall", "Recall")], [("Flooding", "Flood")], []]


def test_a_result_does_not_depend_on_the_other_documents(find, own):
    text = "The maker recalled its heaters after the river flooded the plant."
    [alone], (among, *rest) = find(own, text, threshold=0), find(own, text, "", "?!", "Zzyx qwv.", threshold=0)
    assert named(alone) == named(among) and len(alone) >= 2
    assert [m.confidence for m in alone] == pytest.approx([m.confidence for m in among], abs=2e-4)
    assert rest == [(), (), ()] and find(own, "Zzyx qwv.") == find(own, "") == [()]


def test_only_marked_rows_teach_and_the_model_stands_alone(find, own, ontology, cache, tmp_path):
    rows = [(f"The {who} withdrew the faulty plan.", "withdrew", "Recall", None, False) for who in ("firm", "maker")]
    rows += [(f"Water swamped the {what}.", "swamped", "Flood", "Actual", True) for what in ("town", "farms")]
    rows += [(f"The river flooded as {who} voted.", "voted", "Vote", "Actual", True) for who in ("we", "they", "you")]
    shutil.copy(ontology, copy := tmp_path / "own.toml")
    train_from_corrections(marks(*rows), None, copy, tmp_path / "model", cache)
    copy.unlink()
    texts = "The firm withdrew the faulty plan.", "Water swamped the village.", "They voted.", "The river flooded."
    before, after = ([dict(named(each)) for each in find(model, *texts)] for model in (own, tmp_path / "model"))
    assert (before[0], before[2]) == ({"withdrew": "Recall"}, {})
    assert after == [{}, {"swamped": "Flood"}, {"voted": "Vote"}, {"flooded": "Flood"}]


def test_a_sheet_may_have_only_wrong_rows(find, own, ontology, cache, tmp_path):
    text = "Orders flooded the office."
    train_from_corrections(marks((text, "flooded", "Flood", None, False)), None, ontology, tmp_path / "model", cache)
    [before], [after] = (find(model, text, threshold=0) for model in (own, tmp_path / "model"))
    assert sum(m.confidence for m in after) < sum(m.confidence for m in before)


def test_another_system_does_not_learn_from_a_sheet(cache, tmp_path):
    with pytest.raises(SluiceError, match='"msep" does not learn from a sheet'):
        train_from_corrections(marks(), "msep", None, tmp_path / "model", cache)


def test_labels_are_brought_into_the_types_of_ace():
    tags = [(0, "Life_Die"), (0, "Conflict_Attack"), (5, "Contact_Correspondence"), (9, "Contact_Broadcast")]
    found = [("d", Mention("", ((at, at + 1),), "x", kind)) for at, kind in tags]
    mapped = in_types(found, ["Life_Die", "Conflict_Attack", "Contact_Phone-Write"])
    assert [mention.type for _, mention in mapped] == ["Life_Die", "Contact_Phone-Write"]


def test_a_rebuilt_network_has_the_shape_of_the_shipped_one_and_learns(cache):
    inputs = annotated({"practice": practice()})
    cache.build_all(*inputs["layers"].values())
    texts = Texts(*({name: cache.path(stage) for name, stage in part.items()} for part in inputs.values()))
    stored, definitions = shipped.load(WEIGHTS / "plain" / "network"), texts.definitions("practice")
    text = texts.marking(["practice"], list(definitions), stored.arrays)
    drawn = list(training.episodes(text, definitions, np.arange(len(definitions)), 8, np.random.default_rng(0)))
    features, is_right = np.vstack([e.features for e in drawn]), np.concatenate([e.is_right for e in drawn])
    network = training.SmallNetwork(members=1, epochs=20).fit(features, is_right)
    odds = training.log_odds(network, features)
    assert network["mean"].shape == stored.arrays["mean"].shape
    assert is_right[odds >= training.decided(odds, is_right, is_right.sum())["cut"]].mean() > 3 * is_right.mean()
