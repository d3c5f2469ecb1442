from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import window_of


@family(needs=("word", "lemma", "tag"))
def tags_around(tokens: Tokens) -> Iterator[Feature]:
    """The parts of speech around the token, its lemma with its neighbours', and the nearest verbs and noun."""
    tags, everything = window_of(tokens, "tag"), tokens.everything
    yield feature("lemma", tokens.lemma)
    for distance in (-2, -1, 0, 1):
        yield feature(f"tags[{distance}]", tags[distance], tags[distance + 1])
    yield feature("tags_before+word_before", tags[0], tags[-2], tokens.shift(-1).lemma)
    yield feature("tags_after+word_after", tags[0], tags[2], tokens.shift(1).lemma)
    is_noun, is_verb = (everything.tag.prefix(2) == word_class for word_class in ("NN", "VB"))
    is_common, own = is_noun & (everything.tag.prefix(3) != "NNP"), is_noun[tokens.index]
    yield feature("verb_before", tokens.before(is_verb).lemma, where=own)
    yield feature("verb_after", tokens.after(is_verb).lemma, where=own)
    yield feature("noun_before", tokens.before(is_common).lemma, where=own)
