from collections.abc import Iterator

import numpy as np

from features import Feature, Tokens, family, feature
from features.shapes import place_in


@family(needs=("word", "lemma", "tag", "starts_word"))
def segments(tokens: Tokens) -> Iterator[Feature]:
    """The word that the segmenter puts a character in, the character's place there, and the words beside it."""
    starts, following = tokens.everything.starts_word, tokens.shift(1)
    place = place_in(tokens.starts_word, following.starts_word | ~following.exists)
    first = tokens.at(np.where(tokens.starts_word, tokens.index, tokens.before(starts).index))
    before, after = first.before(starts), tokens.after(starts)
    initial, final = (lambda lemma: lemma[:1]), (lambda lemma: lemma[-1:])
    yield feature("place+character", place, tokens.word)
    yield feature("place+word", place, tokens.lemma)
    yield feature("place+tag+size", place, tokens.tag, tokens.lemma.map(lambda lemma: str(min(len(lemma), 5))))
    yield feature("place+initial", place, tokens.lemma.map(initial))
    yield feature("place+final", place, tokens.lemma.map(final))
    yield feature("word_before", place, before.lemma)
    yield feature("word_after", place, after.lemma)
    yield feature("final_after", tokens.tag, after.lemma.map(final))
    yield feature("final_two_after", tokens.tag, after.after(starts).lemma.map(final))
    yield feature("tag_before", place, before.tag, tokens.tag)
    yield feature("tag_after", place, tokens.tag, after.tag)
    yield feature("characters_around", tokens.shift(-1).word, following.word)
