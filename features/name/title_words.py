from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import is_capitalised


@family(needs=("word", "title_word", "title_pair"))
def title_words(tokens: Tokens) -> Iterator[Feature]:
    """The kinds of title that the token and its neighbours are found in, alone and in pairs."""
    for distance in (-1, 0, 1):
        near = tokens.shift(distance)
        roles = near.title_word
        is_small = near.word.test(str.islower)[roles.owner]
        yield feature(f"title_word[{distance}]", roles, is_capitalised(tokens)[roles.owner], where=~is_small)
    for distance in (-1, 0):
        pairs = tokens.shift(distance).title_pair
        yield feature(f"title_pair[{distance}]", pairs, where=tokens.shift(distance + 1).exists[pairs.owner])
