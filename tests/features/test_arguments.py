import numpy as np
import pyarrow as pa

from features import Tokens
from features.arguments import SIBLINGS, Candidates


def parsed(words, heads, relations):
    columns = {"word": pa.array(words).dictionary_encode(), "relation": pa.array(relations).dictionary_encode()}
    return Tokens.of(pa.table(columns | {"head": np.array(heads) - np.arange(len(heads))}))


def test_candidates_are_dependents_ancestors_and_their_dependents():
    words = ["Rebels", "tried", "to", "land", "at", "dawn", "."]
    tokens = parsed(words, [1, 1, 3, 1, 3, 4, 1], ["nsubj", "ROOT", "aux", "xcomp", "prep", "pobj", "punct"])
    found = Candidates.of(tokens.at(np.array([3])))
    assert found.phrase.word.to_list() == ["Rebels", "tried", "to", "at"]
    assert found.content.word.to_list() == ["Rebels", "tried", "to", "dawn"]
    assert len(set(found.path)) == 4


def test_a_flat_sentence_gives_each_predicate_few_candidates():
    tokens = parsed(["run"] * 2000, [0] * 2000, ["ROOT"] + ["conj"] * 1999)
    assert np.bincount(Candidates.of(tokens).which).max() <= 2 * SIBLINGS + 1
