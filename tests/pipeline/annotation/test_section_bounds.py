from itertools import pairwise
from unittest.mock import patch

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from features import Tokens
from pipeline.annotation import sections


def bounds_of(documents):
    names = [str(number) for number, sentences in enumerate(documents) for _ in range(sum(sentences))]
    starts = [place == 0 for sentences in documents for size in sentences for place in range(size)]
    columns = {"doc_id": pa.array(names, pa.string()).dictionary_encode(), "starts_sentence": np.array(starts, bool)}
    with patch.object(sections, "MOST_TOKENS", 10):
        return sections.section_bounds(Tokens.of(pa.table(columns))), [*starts, True]


@given(st.lists(st.lists(st.integers(1, 4), min_size=1, max_size=12), max_size=6))
def test_sections_are_small_and_cut_a_document_alike_in_any_company(documents):
    bounds, starts_sentence = bounds_of(documents)
    assert (bounds[0], bounds[-1]) == (0, sum(map(sum, documents)))
    assert all(starts_sentence[stop] and 0 <= stop - start < 10 + 4 for start, stop in pairwise(bounds))
    for document, (start, stop) in zip(documents, pairwise(np.cumsum([0, *map(sum, documents)])), strict=True):
        assert [cut - start for cut in bounds if start < cut < stop] == bounds_of([document])[0][1:-1]
