import numpy as np
import pytest

from features import vectors
from features.columns import Column
from features.vectors import CONCEPT, concept_cosine, cosine, matrix


def as_words(rows):
    return Column.of([row.tobytes().decode("latin-1") if row.any() else "" for row in rows])


def as_concepts(rows):
    entries = (np.array([(at * 1000, row[at]) for at in np.flatnonzero(row)], CONCEPT) for row in rows)
    return Column.of([each.tobytes().decode("latin-1") for each in entries])


def unit(rows):
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1)


@pytest.fixture
def rows():
    random = np.random.default_rng(0)
    distinct = random.integers(-127, 128, (9, 12), np.int8) * (random.random((9, 12)) < 0.6)
    distinct[0] = 0
    return distinct[random.integers(9, size=(2, 100))]


@pytest.mark.parametrize(("similarity", "column"), [(cosine, as_words), (concept_cosine, as_concepts)])
def test_cosines_are_the_obvious_ones(similarity, column, rows, monkeypatch):
    monkeypatch.setattr(vectors, "BATCH", 7)
    a, b = rows
    assert similarity(column(a), column(b)) == pytest.approx((unit(a) * unit(b)).sum(axis=1))
    assert similarity(column(a[:3]), column(b[:3])).tolist() == similarity(column(a), column(b))[:3].tolist()
    assert similarity(column(a[:0]), column(b[:0])).tolist() == []
    assert similarity(column(a * 0), column(b * 0)).tolist() == [0] * len(a)


def test_a_matrix_has_unit_rows_and_zeros_for_missing_ones(rows):
    assert matrix(as_words(rows[0])) == pytest.approx(unit(rows[0]), abs=1e-6)
