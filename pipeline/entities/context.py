"""What a second pass knows of the first: the spans around a token, and the labels of its word in the document."""

from collections.abc import Iterator

import numpy as np

from features import Feature, Tokens, binned, feature
from features.columns import ranges
from features.shapes import commonest, kin_of


def first_pass_features(tokens: Tokens, spans: np.ndarray, is_name: np.ndarray) -> Iterator[Feature]:
    """`is_name` says which labels are of names. Here labels count from 1, and a token that is not there has 0."""
    first, last, label = spans[np.argsort(spans[:, 0] - spans[:, 1], kind="stable")[::-1]].T
    members, span = ranges(first, last + 1)
    own, place = np.zeros((2, len(tokens) + 1), np.intp)
    own[members], place[members] = label[span] + 1, (members == first[span]) + 2 * (members == last[span])
    named, kin = np.append(False, is_name)[own], kin_of(tokens)
    for distance in range(-2, 3):
        at = tokens.shift(distance).index
        yield feature(f"first[{distance}]", own[at], place[at], where=own[at] > 0)

    own, uses = own[:-1], np.bincount(kin)[kin]
    for name, among in (("word", own > 0), ("in_longer", (own > 0) & (place[:-1] != 3))):
        usual = commonest(kin, own, among)
        share = np.bincount(kin, among & (own == own[usual]))[kin] / uses
        values = own[usual], binned(share, 0.34, 0.67, 0.99), own == own[usual]
        yield feature(f"first_{name}", *values, where=(usual >= 0) & (uses > 1))

    is_noun = tokens.tag.prefix(2) == "NN"
    for side, near in (("before", tokens.before(named[:-1])), ("after", tokens.after(named[:-1]))):
        kind, gap = (
            np.append(own, 0)[near.index],
            binned(abs(near.index - tokens.index) * near.exists, 0, 1, 2, 3, 5, 9),
        )
        between = near.shift(1 if side == "before" else -1).lemma
        yield feature(f"name_{side}", kind, gap, between, where=is_noun)
        yield feature(f"name_{side}+lemma", kind, tokens.lemma, where=is_noun)
