from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("synonyms", "derived_forms"))
def synonyms(tokens: Tokens) -> Iterator[Feature]:
    """WordNet's synonyms and derived forms of the trigger."""
    yield feature("synonym", tokens.synonyms)
    yield feature("derived_form", tokens.derived_forms)
