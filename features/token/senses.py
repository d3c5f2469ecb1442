from collections.abc import Iterator

from features import Feature, Tokens, family, feature

SELECTED_SENSES = (
    "leader.n.01",
    "worker.n.01",
    "body_part.n.01",
    "monetary_system.n.01",
    "possession.n.02",
    "government.n.01",
    "crime.n.01",
    "pathological_state.n.01",
)


@family(needs=("hypernyms",))
def senses(tokens: Tokens) -> Iterator[Feature]:
    """Whether a word of the sentence, within five of the trigger, falls under one of the CMU paper's eight senses."""
    for sense in SELECTED_SENSES:
        nearest = tokens.nearest(tokens.everything.having("hypernyms", [sense]))
        yield feature(f"near:{sense}", where=nearest.exists & (abs(nearest.index - tokens.index) <= 5))
