import numpy as np

from pipeline.corpus.document import Mention
from pipeline.events.alignment import align, in_text_order
from pipeline.events.nuggets import decode, encode


def test_labels_give_back_the_nuggets(annotated):
    tokens, gold = annotated()
    types, labels = encode(tokens, gold)
    assert ("Conflict_Attack", "Life_Die") in types
    first, last = decode(labels, tokens.starts_sentence)
    found = [
        (((tokens.begin[a], tokens.end[b]),), name)
        for a, b in zip(first, last, strict=True)
        for name in types[(labels[a] - 1) // 2]
    ]
    assert found == [(mention.spans, mention.type) for _, mention in gold]


def test_adjacent_stray_and_sentence_crossing_labels():
    labels, starts = np.array([1, 1, 2, 4, 0, 2, 2]), np.array([1, 0, 0, 0, 0, 0, 1], bool)
    assert [bounds.tolist() for bounds in decode(labels, starts)] == [[0, 1, 3, 5, 6], [0, 2, 3, 5, 6]]


def test_part_of_a_word_takes_the_word_and_the_longer_of_two_nuggets_is_learned(annotated):
    tokens, _ = annotated()
    gold = [("a", Mention("", ((7, 11),), "raid", "A")), ("a", Mention("", ((7, 19),), "raided Paris", "B"))]
    assert align(tokens, gold).head.word.to_list() == ["raided", "raided"]
    assert encode(tokens, gold)[1][:4].tolist() == [0, 3, 4, 0]


def test_file_order_says_nothing(annotated):
    mentions = [mention for doc_id, mention in annotated()[1] if doc_id == "a"]
    assert in_text_order({"a": mentions[::-1]}) == in_text_order({"a": mentions})
