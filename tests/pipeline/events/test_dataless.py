from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import sluice
from pipeline.annotation.reading import read_tokens
from pipeline.corpora import labelled
from pipeline.corpus.tables import documents_in
from pipeline.events import graph, model_graph
from pipeline.events.alignment import align, gold_in
from pipeline.events.dataless import hoppers, nuggets, realis
from pipeline.events.dataless.slots import slots_of
from pipeline.events.dataless.spaces import unit
from pipeline.events.dataless.vectors import SHARES, Block, Events, average_terms, means, products
from pipeline.events.examples import Question
from pipeline.events.system import CHOICES, SPACES
from pipeline.events.systems import SYSTEMS
from pipeline.events.variants import resolve_system
from pipeline.runtime.parquet import read_table
from pipeline.runtime.stage import in_order

TEXTS = {
    "slots": "Armed rebels did not {attack|attack/other} the village in Syria on Monday.",
    "attacks": "Soldiers {attacked|attack} the town. Gunmen {attacked|attack} a bus. The {attack|attack} was brutal.",
    "weddings": "She {married|marry} a doctor. They {married|marry} in June. Tom {married|marry} his friend.",
    "moods": "They will {meet|meet/other} soon. If he {dies|die/other}, we lose. Armies {attack|attack/generic} "
    "cities. He {died|die} at home. She wants to {marry|marry/other} him. We will study the {attack|attack}.",
    "links": "Microsoft {sued|sue} the firm. John Smith {sued|sue} the firm. A man {died|die}. "
    "Microsoft {sued|sue} the firm again.",
    "senses": "I {had|meet} a car. She {had|meet} a house. We {had|meet} to leave.",
    "unknown": "They {zorbled|attack} it. We {blicketed|attack} it. They {zorbled|attack} it.",
}
ONTOLOGY = """
[Supply_Recall]
definition = "A maker withdraws a product that it has sold."
examples = ["The firm [recalled] 4,000 heaters.", "The [recall] covers two models.", "Ford [recalled] its trucks."]
counterexamples = ["She [recalled] her childhood."]

[Weather_Flood]
definition = "Water covers land."
examples = ["The river [flooded] the valley.", "The [flood] ruined the crops.", "Rain [flooded] the streets."]
"""


@pytest.fixture(scope="module")
def read(annotate):
    corpus, layers = annotate(
        TEXTS, "syntax", "names", "roles", "concepts", "clusters", "vectors", "dependency_vectors"
    )
    texts = {document.id: document.text for document in documents_in(read_table(corpus / "documents"))}

    def read(*doc_ids):
        tokens = read_tokens(layers, [*SYSTEMS["msep"].decisions["nuggets"].needs, *SPACES.values()], doc_ids)
        return Question(
            tokens, [row for row in gold_in(read_table(corpus / "mentions")) if row[0] in doc_ids], None, texts
        )

    return read


def test_roles_fill_the_slots(read):
    tokens, found, *_ = read("slots")
    words = {
        name: set(tokens.at(marks.indices).lemma.to_list()) for name, marks in slots_of(align(tokens, found)).items()
    }
    assert words.pop("clause") >= {"rebel", "attack", "village", "monday"}
    assert words == {
        "action": {"not", "attack"},
        "subject": {"armed", "rebel"},
        "object": {"village"},
        "place": {"syria"},
        "time": {"monday"},
    }


@given(st.integers(0, 999), st.sampled_from(list(SHARES)))
def test_products_are_those_of_the_concatenation_with_average_terms_for_missing_blocks(seed, kind):
    random, shares = np.random.default_rng(seed), SHARES[kind]
    filled = {name: random.integers(2, size=5).astype(float) for name in shares}
    vectors = {n: Block(unit(sparse.csr_array(random.random((5, 4)) * f[:, None])), f) for n, f in filled.items()}
    averages, expected = average_terms(vectors), np.zeros((5, 5))
    for name, (block, has) in vectors.items():
        cosines, both = (block @ block.T).toarray(), np.outer(has, has) > 0
        others = cosines[both & ~np.eye(5, dtype=bool)]
        assert averages[name] == pytest.approx(others.mean() if len(others) else 0)
        expected += shares[name] * np.where(both, cosines, averages[name]) / sum(shares.values())
    assert products(vectors, vectors, averages) == pytest.approx(expected)
    of_means = products(vectors, means(vectors, np.array([0, 0, 0, 1, 1])), averages)
    assert of_means[:, 1] == pytest.approx(expected[:, 3:].mean(axis=1), abs=1e-6)


@pytest.mark.parametrize("vector", CHOICES["vector"])
@pytest.mark.parametrize("space", SPACES)
def test_each_space_finds_the_types_of_its_examples(read, space, vector):
    weights = nuggets.fit(*read("attacks", "weddings")[:2], space=space, vector=vector)
    found = [(m.text, m.type) for _, m in nuggets.predict(weights, read("moods"))]
    assert ("attack", "Conflict_Attack") in found
    leads = {m.text: m.confidence for _, m in nuggets.propose(weights, read("moods"), rejected=True)}
    assert min(leads["attack"], leads["marry"]) > max(leads["lose"], leads["wants"], 0)


def test_an_example_is_left_out_of_its_own_type(read):
    tokens, found, *_ = read("attacks", "weddings")
    triggers, labels = align(tokens, found), np.array([0, 0, 0, 1, 1, 1])
    events = Events.of(triggers, "esa", "basic")
    averages, rest = average_terms(events.vectors()), means(events.vectors(slice(1, 3)), labels[1:3])
    expected = products(events.vectors(slice(1)), rest, averages) / np.sqrt(products(rest, rest, averages))
    similarity, is_right = nuggets.left_out(triggers, labels, events.vectors(), ("esa", "basic", 0))
    assert similarity[0] == pytest.approx(expected.item(), abs=1e-5)
    assert is_right.tolist()[:6] == [True] * 6


def test_the_cut_off_lies_between_the_right_and_the_wrong():
    similarity = np.array([0.8, 0.6, 0.2, 0.1])
    assert nuggets.best_cut(similarity, similarity > 0.5, 2) == pytest.approx(0.4)


def test_one_example_does_not_make_every_predicate_an_event(read):
    weights = nuggets.fit(*read("slots")[:2], space="esa", vector="basic")
    assert {mention.text for _, mention in nuggets.predict(weights, read("moods"))} == {"attack"}


def test_a_roleset_sets_two_senses_of_a_word_apart(read):
    mentions = align(*read("senses")[:2])
    plain, by_sense = (Events.of(mentions, "esa", "basic", sense).vectors()["action"].vectors for sense in (0, 1.5))
    assert (plain @ plain.T).toarray()[0] == pytest.approx([1, 1, 1], abs=1e-4)
    assert (by_sense @ by_sense.T).toarray()[0] == pytest.approx([1, 1, 1 / (1 + 1.5**2)], abs=0.02)


def test_the_realis_rule(read):
    question = read("moods")
    assert realis.predict(None, question) == question.found


@pytest.mark.parametrize(("doc_id", "expected"), [("links", "H1 H2 H3 H1"), ("unknown", "H1 H2 H1")])
def test_similar_events_are_linked_unless_their_subjects_conflict(read, doc_id, expected):
    weights = hoppers.fit(*read("attacks", "weddings")[:2], space="esa", vector="augmented")
    assert [mention.hopper for _, mention in hoppers.predict(weights, read(doc_id))] == expected.split()


def test_an_ontology_file_is_all_that_extraction_needs(tmp_path):
    (tmp_path / "own.toml").write_text(ONTOLOGY)
    (source := tmp_path / "texts").mkdir()
    (source / "a.txt").write_text("Toyota recalled 900 cars. Storms flooded the town. We ate lunch.")
    (source / "empty.txt").write_text("")
    (tmp_path / "types.txt").write_text("weather flood\n")

    def found(**options):
        options |= {"system": "msep", "ontology": tmp_path / "own.toml", "cache": tmp_path / "cache", "workers": 1}
        document, empty = sluice.extract(source, **options)
        assert not empty.mentions
        return document.mentions

    mentions = found(out=tmp_path / "found.tbf")
    assert [(m.text, m.type, m.realis) for m in mentions] == [
        ("recalled", "Supply_Recall", "Actual"),
        ("flooded", "Weather_Flood", "Actual"),
    ]
    assert found(types=tmp_path / "types.txt") == mentions[1:]
    assert [m.hopper for m in found(nuggets=tmp_path / "found.tbf")] == ["H1", "H2"]
    confidences = {m.text: m.confidence for m in found(threshold=0)}
    assert 0 < confidences["ate"] < confidences["flooded"] < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"system": "linear"}, "learns from a corpus"),
        ({"model": "model", "ontology": "ace"}, "Leave out --model or --ontology"),
        ({"ontology": "acee"}, '"ace"'),
    ],
)
def test_a_mistaken_choice_is_refused(tmp_path, options, message):
    with pytest.raises(sluice.SluiceError, match=message):
        sluice.extract(tmp_path, **options)


def test_space_and_vector_are_settings():
    def variant(**keys):
        return resolve_system("own", {"own": {"base": "msep"} | {k.replace("_", "."): v for k, v in keys.items()}})

    assert "cluster" in variant(hoppers_space="Brown").decisions["hoppers"].needs
    with pytest.raises(sluice.SluiceError, match="word2vec"):
        variant(nuggets_space="word2vek")
    with pytest.raises(sluice.SluiceError, match=r"nuggets\.add"):
        variant(nuggets_add="window")


def test_nothing_of_a_corpus_reaches_a_dataless_decision():
    sample = labelled(None, label="sample")
    fold = graph.Fold(graph.split(sample, 2, 0), 1)
    msep, mixed, illinois = (graph.train(sample, SYSTEMS[n], 0, fold) for n in ("msep", "illinois-msep", "illinois"))
    calibration = graph.decode(sample, SYSTEMS["msep"], msep, fold).inputs["calibration"]
    assert sample.digest not in [stage.digest for stage in in_order(*msep.values(), calibration)]
    assert (mixed["nuggets"].digest, mixed["hoppers"].digest) == (illinois["nuggets"].digest, msep["hoppers"].digest)


def test_only_the_model_of_a_built_in_ontology_is_kept_with_the_resources(tmp_path):
    (tmp_path / "own.toml").write_text(ONTOLOGY)
    kept = [
        model_graph.fitted(replace(SYSTEMS["msep"], ontology=each)).derived_resource
        for each in ("ace", tmp_path / "own.toml")
    ]
    assert kept == [True, False]
