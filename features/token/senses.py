from collections.abc import Iterator

import numpy as np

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
DISTANCES = (-5, -4, -3, -2, -1, 1, 2, 3, 4, 5)


@family(needs=("hypernyms",))
def senses(tokens: Tokens) -> Iterator[Feature]:
    """Whether a word of the sentence, within five of the trigger, falls under one of the CMU paper's eight senses."""
    for sense in SELECTED_SENSES:
        members = np.flatnonzero(tokens.everything.having("hypernyms", [sense]))
        near = tokens.everything.at(members.repeat(len(DISTANCES))).shift(np.tile(DISTANCES, len(members)))
        yield feature(f"near:{sense}", where=np.isin(tokens.index, near.index[near.exists], kind="table"))
