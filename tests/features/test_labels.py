import numpy as np
import pytest

from pipeline.corpus.document import Mention
from pipeline.events.alignment import align, in_text_order
from pipeline.events.nuggets import memory
from pipeline.events.nuggets.labels import decode, encode, tagged_spans
from pipeline.events.nuggets.ranked_crf import merged, paths_to_merge


def test_labels_give_back_the_nuggets(annotated):
    tokens, gold = annotated()
    spans = tagged_spans(tokens, gold)
    types = sorted(set(spans.values()))
    assert ("Conflict_Attack", "Life_Die") in types
    nuggets = decode(encode(len(tokens), spans, types), tokens.starts_sentence)
    found = [(((tokens.begin[a], tokens.end[b]),), name) for a, b, kind in nuggets for name in types[kind]]
    assert found == [(mention.spans, mention.type) for _, mention in gold]


def test_adjacent_stray_and_sentence_crossing_labels():
    labels, starts = np.array([1, 1, 2, 4, 0, 2, 2]), np.array([1, 0, 0, 0, 0, 0, 1], bool)
    assert decode(labels, starts) == [(0, 0, 0), (1, 2, 0), (3, 3, 1), (5, 5, 0), (6, 6, 0)]


def test_part_of_a_word_takes_the_word_and_the_longer_of_two_nuggets_is_learned(annotated):
    tokens, _ = annotated()
    gold = [("a", Mention("", ((7, 11),), "raid", "A")), ("a", Mention("", ((7, 19),), "raided Paris", "B"))]
    assert align(tokens, gold).head.word.to_list() == ["raided", "raided"]
    assert tagged_spans(tokens, gold) == {(1, 2): ("B",)}


def test_file_order_says_nothing(annotated):
    mentions = [mention for doc_id, mention in annotated()[1] if doc_id == "a"]
    assert in_text_order({"a": mentions[::-1]}) == in_text_order({"a": mentions})


@pytest.mark.parametrize(
    ("totals", "kept"),
    [
        ([9, 2, 1, 0, 0], 1),
        ([9, 8.9, 1, 0, 0], 2),
        ([9, 8.5, 8, 1, 0.9], 3),
        ([3, 3, 3, 3, 3], 5),
        ([4], 1),
        ([4, 3], 1),
    ],
)
def test_algorithm_3_stops_at_a_gap_of_a_quarter_deviation(totals, kept):
    assert paths_to_merge(totals, scale=0.4, gap=0.1) == kept


def test_merging_makes_double_tags_but_repeats_no_type():
    assert merged(np.array([[1, 0, 0], [3, 0, 0], [1, 2, 0], [0, 0, 1]])) == [(0, 0, 0), (0, 0, 1), (2, 2, 0)]


def test_a_gazetteer_never_vouches_for_a_document_by_its_own_triggers(annotated):
    tokens, gold = annotated()
    lemmas, features = memory.learn_gazetteer(tokens, tagged_spans(tokens, gold))
    assert lemmas["Life_Die"] == ["kill"]
    assert not any(len(each.rows) for each in features)
    marked = {
        word for each in memory.gazetteer_features(tokens, lemmas) for word in tokens.at(each.rows).word.to_list()
    }
    assert {"killed", "bought"} <= marked


def test_history_is_of_earlier_sentences_of_the_same_document(annotated):
    tokens, gold = annotated()
    last, before = (each.strings() for each in memory.history_features(tokens, tagged_spans(tokens, gold), 2))
    at = {word: row for row, word in enumerate(tokens.word.to_list())}
    assert (last[at["Monday"]], last[at["bought"]]) == ("event[-1]=", "event[-1]=")
    assert (last[at["workers"]], before[at["workers"]]) == ("event[-1]=Conflict_Attack", "event[-2]=")
    assert (last[at["assault"]], before[at["assault"]]) == ("event[-1]=Life_Die", "event[-2]=Conflict_Attack")
