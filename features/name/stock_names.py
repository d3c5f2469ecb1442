from collections.abc import Iterator

from features import Column, Feature, Tokens, family, feature
from features.shapes import commonest, kin_of, place_in


@family(needs=("word", "tag", "entity", "starts_entity"))
def stock_names(tokens: Tokens) -> Iterator[Feature]:
    """The names that spaCy finds at and beside the token, and what it takes the word for in the document."""

    def place(some: Tokens) -> Column:
        following = some.shift(1)
        return place_in(some.starts_entity, following.starts_entity | (following.entity == ""))

    for distance in (-1, 0, 1):
        near = tokens.shift(distance)
        yield feature(f"stock[{distance}]", near.entity, place(near), where=near.entity != "")
    yield feature("stock+tag", tokens.entity, place(tokens), tokens.tag)
    yield feature("stock+word", tokens.entity, tokens.word)
    yield feature("stock_types", tokens.shift(-1).entity, tokens.entity, tokens.shift(1).entity)
    every = tokens.everything
    usual = tokens.at(commonest(kin_of(every), every.entity.codes, every.entity != "")[tokens.index])
    yield feature("stock_elsewhere", usual.entity, tokens.tag == "NNP", where=usual.exists)
