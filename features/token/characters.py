from collections.abc import Iterator
from operator import itemgetter

from features import Feature, Tokens, family, feature

MOST = 4


@family(needs=("lemma", "tag"))
def characters(tokens: Tokens) -> Iterator[Feature]:
    """The characters of the trigger and those that touch it, for a script in which each has a meaning."""
    for place in range(MOST):
        character = tokens.lemma.map(itemgetter(slice(place, place + 1)))
        yield feature("character", character, where=character != "")
    first, last = tokens.lemma.prefix(1), tokens.lemma.map(lambda lemma: lemma[-1:])
    yield feature("first_character", first)
    yield feature("last_character", last)
    yield feature("first_character+tag", first, tokens.tag)
    yield feature("last_character+tag", last, tokens.tag)
    yield feature("character_before", tokens.shift(-1).lemma.map(lambda lemma: lemma[-1:]))
    yield feature("character_after", tokens.shift(1).lemma.prefix(1))
