from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.entities import MEASURES
from pipeline.corpus.document import Document
from pipeline.entities.mention import Named
from pipeline.entities.scoring import entity_counts, score_entities, score_groups
from pipeline.errors import SluiceError


def named(doc_id, begin, link, type="PER", kind="NAM", confidence=1.0):
    return Named(doc_id, begin, begin + 4, "name", type, kind, link, confidence)


GOLD = [
    named("SPA_NW_1", 0, "m.01"),
    named("SPA_NW_1", 10, "m.01", kind="NOM"),
    named("SPA_NW_1", 20, "NIL1", "ORG"),
    named("SPA_NW_2", 0, "NIL1", "ORG"),
]
SYSTEM = [
    named("SPA_NW_1", 0, "m.01"),
    named("SPA_NW_1", 10, "m.01"),
    named("SPA_NW_1", 20, "NIL7", "ORG"),
    named("SPA_NW_2", 0, "m.02", "ORG"),
    named("SPA_NW_2", 9, "NIL8", "GPE"),
]
tables = st.lists(
    st.builds(
        named,
        st.sampled_from("ab"),
        st.integers(0, 4),
        st.sampled_from(["m.1", "m.2", "NIL", "NIL1", "NIL2"]),
        st.sampled_from(["PER", "PER", "ORG"]),
        st.sampled_from(["NAM", "NAM", "NOM"]),
        st.sampled_from([0.5, 1.0]),
    ),
    min_size=6,
    max_size=20,
)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [
        ("strong_mention_match", (80, 100, 88.9)),
        ("strong_typed_mention_match", (60, 75, 66.7)),
        ("strong_typed_all_match", (40, 50, 44.4)),
        ("mention_ceaf", (60, 75, 66.7)),
        ("typed_mention_ceaf", (40, 50, 44.4)),
    ],
)
def test_an_example_as_neleval_scores_it(measure, expected):
    assert tuple(score_entities(GOLD, SYSTEM)[measure].values()) == pytest.approx(expected, abs=0.05)


def obvious_counts(measure, gold, system):
    def key(mention):
        entry = "NIL" if mention.link.startswith("NIL") else mention.link
        if measure == "entity_match":
            return mention.doc_id, entry
        by_entry = any(word in measure for word in ("_all_", "_link_", "_plus"))
        return mention[:3], "typed" in measure and (mention.type, mention.kind), by_entry and entry

    def clusters(mentions):
        ranked = sorted(mentions, key=lambda each: -each.confidence)
        best = {each[:3]: each for each in reversed(ranked)}
        links = ["m.1", "m.2"] * ("nil" not in measure)
        links += ["NIL", "NIL1", "NIL2"] * ("link" not in measure and measure != "entity_match")
        return [{key(each) for each in best.values() if each.link == link} for link in links]

    ours, theirs = clusters(gold), clusters(system)
    wanted, found = set().union(*ours), set().union(*theirs)
    right = len(wanted & found)
    if "ceaf" in measure:
        right = max(sum(len(a & b) for a, b in zip(ours, order, strict=True)) for order in permutations(theirs))
    return right, len(found), right, len(wanted)


@given(tables, tables)
def test_every_measure_equals_its_definition(gold, system):
    assert entity_counts(gold, system) == {measure: obvious_counts(measure, gold, system) for measure in MEASURES}


def test_an_empty_system_scores_zero_and_undecided_links_are_singletons():
    assert {x for score in score_entities(GOLD, []).values() for x in score.values()} == {0}
    assert score_entities(GOLD, [each._replace(link="") for each in GOLD])["mention_ceaf"]["f1"] == 50


@pytest.mark.parametrize(("region", "kept"), [((13, 14), 3), ((9, 11), 3), ((11, 13), 4), ((14, 20), 4)])
def test_a_mention_is_excluded_by_its_first_or_last_character(region, kept):
    counts = entity_counts(GOLD, SYSTEM, excluded={"SPA_NW_1": [region]})["strong_mention_match"]
    assert (counts.r_den, counts.p_den) == (kept, kept + 1)


def test_groups_filter_both_sides_first():
    groups = score_groups(GOLD, SYSTEM, ["kind"])
    assert groups["NAM"]["strong_mention_match"] == pytest.approx({"p": 60, "r": 100, "f1": 75})
    assert groups["NOM"]["strong_mention_match"]["r"] == 0


def test_language_and_genre_come_from_documents_or_else_ids():
    mentions = [named(doc_id, 0, "m.1") for doc_id in ("CMN_DF_1", "NYT_ENG_20130501.0001", "story", "other")]
    groups = score_groups(mentions, [], ["language", "genre"], documents=[Document("story", "", "es", "forum")])
    assert list(groups) == ["en newswire", "es forum", "unknown unknown", "zh forum"]
    with pytest.raises(SluiceError, match='Did you mean "genre"'):
        score_groups(mentions, [], ["gender"])
