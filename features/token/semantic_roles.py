from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.token.senses import SELECTED_SENSES


@family(needs=("roleset", "arguments", "argument_roles", "lemma", "entity", "hypernyms"))
def semantic_roles(tokens: Tokens) -> Iterator[Feature]:
    """The PropBank sense, and each argument's role with its head's lemma, entity type and selected WordNet sense."""
    role, head = tokens.argument_roles, tokens.follow("arguments")
    yield feature("roleset", tokens.roleset, where=tokens.roleset != "")
    yield feature("role", role)
    yield feature("role+lemma", role, head.lemma)
    yield feature("role+entity", role, head.entity, where=head.entity != "")
    for sense in SELECTED_SENSES:
        yield feature(f"role+{sense}", role, where=head.having("hypernyms", [sense]))
