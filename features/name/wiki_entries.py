from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import shape_of


@family(needs=("word", "tag", "wiki_type", "wiki_class", "wiki_fame"))
def wiki_entries(tokens: Tokens) -> Iterator[Feature]:
    """The class and fame of the entry that the token most likely names, and its type with how the token is written."""
    is_known, shape = tokens.wiki_type != "", tokens.word.map(shape_of)
    yield feature("wiki_class", tokens.wiki_class, shape, where=is_known)
    yield feature("wiki_type+fame", tokens.wiki_type, tokens.wiki_fame, shape, where=is_known)
    yield feature("wiki_type+tag", tokens.wiki_type, tokens.tag)
    yield feature("wiki_type+word_before", tokens.wiki_type, tokens.shift(-1).word, where=is_known)
