from collections.abc import Iterator

import numpy as np

from features import Column, Feature, Pairs, Tokens, family, feature
from features.relations import Relation

CHUNKS = {"NN": "NP", "PR": "NP", "CD": "NP", "WP": "NP", "VB": "VP", "IN": "PP", "JJ": "ADJP", "RB": "ADVP"}
WITHIN = ("det", "amod", "compound", "nummod", "nmod", "poss", "case", "quantmod", "aux", "auxpass", "neg", "prt")


@family(needs=("relation", "tag"))
def claim_chunks(pairs: Pairs) -> Iterator[Feature]:
    """The chunks between the arguments. A chunk is a word of the parse with its close modifiers."""
    claims = Relation(pairs)
    heads = claims.between.only(~claims.between.relation.isin(WITHIN) & (_chunk(claims.between) != ""))
    chunks, is_first = _chunk(heads), np.diff(heads.rows, prepend=-1) != 0
    yield feature("chunks", claims.subject_first, claims.joined(chunks))
    yield feature("chunk", chunks)
    yield feature("first_chunk", chunks, where=is_first)
    yield feature("last_chunk", chunks, where=np.roll(is_first, -1))


def _chunk(heads: Tokens) -> Column:
    return heads.tag.map(lambda tag: CHUNKS.get(tag[:2], ""))
