from itertools import product

import numpy as np
import pytest

from pipeline.annotation.reading import read_tokens
from pipeline.annotation.resources import SPACY_ENGLISH
from pipeline.errors import SluiceError
from pipeline.lexicons.dependencies import learn_embeddings, pairs_in
from pipeline.lexicons.kinds import vector_format


def test_contexts_follow_the_parse_with_prepositions_collapsed(annotate):
    _, layers = annotate({"text": "Scientists {met|meet} in Paris."}, "syntax")
    assert set(pairs_in(read_tokens(layers, ["lemma", "relation"]))) == {
        ("meet", "scientist/nsubj"),
        ("scientist", "meet/nsubj-1"),
        ("meet", "paris/in"),
        ("paris", "meet/in-1"),
    }


def test_words_with_the_same_contexts_get_like_vectors(tmp_path):
    lines = [f"The {a} {b}." for a, b in product(("cat", "dog"), ("slept", "ate the meat"))]
    lines += [f"She drove a {a} {b}." for a, b in product(("red", "new"), ("car", "truck"))]
    learn_embeddings(lines * 2, out := tmp_path / "vectors.txt", spacy=SPACY_ENGLISH.path, dimensions=6, min_count=2)
    vectors = {word: np.array(rest, float) for word, *rest in map(str.split, out.read_text().splitlines()[1:])}
    assert not vector_format(out).binary
    assert vectors["cat"] @ vectors["dog"] > 2 * abs(vectors["cat"] @ vectors["car"])


@pytest.mark.parametrize("lines", [[], ["Hello."], ["Dogs bark."] * 20])
def test_too_little_text_is_refused(tmp_path, lines):
    with pytest.raises(SluiceError, match="too few words"):
        learn_embeddings(lines, tmp_path / "vectors.txt", spacy=SPACY_ENGLISH.path, dimensions=100, min_count=10)
