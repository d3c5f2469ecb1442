from itertools import combinations

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from pipeline.corpus.document import Mention
from pipeline.translation.affinity import AFFINITIES, Words, in_order
from pipeline.translation.options import PROJECTIONS
from pipeline.translation.projection import project


def words(text, vectors):
    spellings, classes = zip(*(word.split("/") for word in text.split()), strict=True)
    return Words(np.array(classes), np.array(spellings), np.array(vectors))


def test_each_projection_follows_its_own_evidence():
    english = words("invasion/noun of/preposition it/pronoun", [[1, 0], [0, 1], [0, 1]])
    spanish = words("fue/verb fin/noun ataque/noun invasion/noun", [[0, 1], [0, 1], [1, 0], [0, 1]])
    chosen = [spanish.spellings[AFFINITIES[name](english, spanish)[0].argmax()] for name in PROJECTIONS]
    assert chosen == ["fin", "invasion", "ataque"]


@given(arrays(float, st.tuples(st.integers(1, 4), st.integers(1, 4)), elements=st.integers(0, 5)))
def test_order_is_scored_as_by_trying_every_matching(gains):
    best = np.zeros(gains.shape)
    for size in range(1, min(gains.shape) + 1):
        for rows in combinations(range(gains.shape[0]), size):
            for columns in combinations(range(gains.shape[1]), size):
                best[rows, columns] = np.maximum(best[rows, columns], gains[rows, columns].sum())
    assert np.array_equal(in_order(gains), best - best.max())


def word(at, kind, partners):
    found = [{"begin": other, "end": other + 1, "affinity": affinity} for other, affinity in partners]
    return {"begin": at, "end": at + 1, "class": kind, "partners": found}


def test_the_surest_nugget_chooses_first_by_its_main_word():
    linked = [word(0, "noun", [(0, 1), (1, 0)]), word(1, "verb", [(0, 2)]), word(2, "noun", [(2, 9)])]
    linked.append(word(3, "verb", [(0, 1)]))
    mentions = [Mention("", (span,), "", "Attack") for span in [(0, 1), (1, 3), (1, 3), (3, 4), (7, 8)]]
    assert [each.text for each in project(mentions, linked, "abc")] == ["b", "a", "a", "", ""]


@given(
    st.lists(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), max_size=3), min_size=4, max_size=4),
    st.lists(st.integers(0, 4), max_size=6),
)
def test_labels_are_kept_and_only_a_double_tag_shares_a_word(partners, places):
    linked = [word(at, "verb", own) for at, own in enumerate(partners)]
    mentions = [Mention(f"E{n}", ((at, at + 1),), "", f"T{n}", "Other", "h", n / 9) for n, at in enumerate(places)]
    projected = project(mentions, linked, "abcd")
    assert [new._replace(spans=old.spans, text="") for old, new in zip(mentions, projected, strict=True)] == mentions
    pairs = {(old.spans, new.spans) for old, new in zip(mentions, projected, strict=True) if new.spans}
    assert len(pairs) == len({old for old, _ in pairs}) == len({new for _, new in pairs})
