from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, Tokens, binned, family, feature
from features.content import around, is_content
from features.relations import Relation


@family(needs=("lemma", "tag", "relation", "entity", "starts_entity"))
def claim_cues(pairs: Pairs) -> Iterator[Feature]:
    """The sentence's common words by where they stand, and how much parts the arguments."""
    claims, earlier, later = Relation(pairs), pairs.antecedent, pairs.mention
    order, between, words = claims.subject_first, claims.between, _cues(earlier.head, 25)
    names = np.cumsum(words.everything.starts_entity)
    passed = sum(words.index > each.last.index[words.rows] for each in (earlier, later))
    yield feature("cue", words.lemma, np.asarray(passed), order[words.rows])
    for least in (1, 2, 4, 6, 9, 14, 20):
        yield feature(f"gap>{least}", where=claims.gap > least)
    for least in (2, 3, 4, 5, 7):
        yield feature(f"path>{least}", where=claims.short_path.length > least)
    opened, closed = (claims.count(between, between.lemma.isin(brackets)) for brackets in ("([", ")]"))
    yield feature("brackets", order, opened > closed, closed > 0)
    yield feature("verbs_between", binned(claims.count(between, between.tag.prefix(2) == "VB"), 0, 1, 2))
    is_common = is_content(between) & (between.entity == "")
    yield feature("common_between", binned(claims.count(between, is_common), 0, 1, 2, 4))
    bare = between.only((between.entity == "") & ~between.tag.isin((",", "CC", "DT")))
    yield feature("skeleton", order, claims.joined(bare.lemma))
    for role, argument in claims.arguments.items():
        yield feature(f"{role}:edges", argument.first.starts_entity, argument.last.shift(1).entity != "")
        yield feature(f"{role}:last", argument.last.lemma)
        yield feature(f"{role}:ending", argument.last.lemma.map(lambda lemma: lemma[-3:]))
        near = _cues(argument.head, 10)
        own = argument.head.index[near.rows]
        no_name_between = names[near.index] - names[own] == np.where(near.index > own, 0, -1)
        yield feature(f"{role}:own_cue", near.lemma, near.index > own, order[near.rows], where=no_name_between)


def _cues(heads: Tokens, reach: int) -> Tokens:
    words = around(heads, reach)
    return words.only((words.entity == "") & words.tag.prefix(2).isin(("NN", "VB", "JJ")))
