from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("entity",))
def entity_window(tokens: Tokens) -> Iterator[Feature]:
    """The entity type of the trigger, of two words on each side, and of its governor and dependents."""
    others = {"head": tokens.at(tokens.head), "child": tokens.children}
    for place, word in ({str(distance): tokens.shift(distance) for distance in range(-2, 3)} | others).items():
        yield feature(f"entity[{place}]", word.entity, where=word.entity != "")
