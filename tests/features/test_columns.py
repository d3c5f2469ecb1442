import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from features import Column, binned, feature, unordered
from features.columns import running_count, stable_hash
from features.matrix import FeatureMatrix, bounds_of, with_shared_columns
from features.mentions import MAX_ANTECEDENTS, candidate_edges

words = st.sampled_from(["a", "b", "", "é"])


def test_an_id_never_changes():
    """Stored models hold these numbers."""
    assert feature("lemma", Column.of(["raid"]), np.array([True])).ids().tolist() == [6531061525828789448]


@given(st.lists(st.tuples(words, words), min_size=1))
def test_unordered_is_the_same_either_way_round(pairs):
    first, second = (Column.of(side) for side in zip(*pairs, strict=True))
    assert feature("x", *unordered(first, second)).strings() == feature("x", *unordered(second, first)).strings()


@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1))
def test_running_count(rows):
    assert running_count(*np.array(rows).T).tolist() == [rows[:at].count(row) for at, row in enumerate(rows)]


def test_binned():
    assert binned(np.array([0, 1, 2, 3, 9]), 0, 1, 3).to_list() == ["<=0", "<=1", "<=3", "<=3", ">3"]


def test_values_that_cannot_be_features_are_refused():
    with pytest.raises(TypeError, match="binned"):
        feature("x", np.array([0.5]))
    with pytest.raises(ValueError, match="same rows"):
        feature("x", Column.of(["a"]), np.array([1, 2]))


@given(st.lists(st.lists(st.lists(st.integers(0, 9), max_size=4), max_size=4), min_size=1, max_size=3))
def test_a_matrix_sums_each_rows_weights_however_it_is_sharded(shards):
    def matrix(rows):
        entries = np.array([(at, id_) for at, ids in enumerate(rows) for id_ in ids], int).reshape(-1, 2)
        return FeatureMatrix.of(len(rows), [(entries[:, 0].astype(np.int32), entries[:, 1].astype(np.uint64))])

    rows, parts = [row for shard in shards for row in shard], list(with_shared_columns(map(matrix, shards)))
    indptr = bounds_of(np.concatenate([part.sizes for part in parts]))
    whole = FeatureMatrix(indptr, np.concatenate([part.indices for part in parts]), parts[-1].ids)
    assert whole.ids.tolist() == list(dict.fromkeys(id_ for row in rows for id_ in row))
    known = np.array([1, 2, 5], np.uint64)
    expected = [sum(10**id_ for id_ in set(row) & {1, 2, 5}) for row in rows]
    assert whole.scores(known, 10.0**known).tolist() == expected
    assert whole.take(np.arange(0, len(rows), 2)).scores(known, 10.0**known).tolist() == expected[::2]
    wider = whole.beside(matrix([[10] * (at % 2) for at in range(len(rows))]))
    added = [total + 0.5 * (at % 2) for at, total in enumerate(expected)]
    assert wider.scores(np.append(known, np.uint64(10)), np.append(10.0**known, 0.5)).tolist() == added


def test_edges_stay_within_a_document_and_the_nearest_mentions():
    antecedent, mention = candidate_edges(np.array([0, 0, 1, 1, 1]))
    assert antecedent.tolist() == [-1, -1, 0, -1, -1, 2, -1, 2, 3]
    assert mention.tolist() == [0, 1, 1, 2, 3, 3, 4, 4, 4]
    antecedent, mention = candidate_edges(np.zeros(MAX_ANTECEDENTS + 5, int))
    assert antecedent[mention == MAX_ANTECEDENTS + 4].tolist() == [-1, *range(4, MAX_ANTECEDENTS + 4)]


@given(st.lists(st.lists(st.integers(0, 3), max_size=6), max_size=4))
def test_a_hash_is_the_same_whichever_strings_were_hashed_before(choices):
    column = Column.of(["a", "b", "", "é"])
    for part in (column.take(np.array(rows, int)) for rows in choices):
        assert part.hashes.tolist() == list(map(stable_hash, part.to_list()))
