from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, family, feature

DEPTH = 12


@family(needs=("head", "relation", "lemma"))
def syntax_link(pairs: Pairs) -> Iterator[Feature]:
    """A dependency between the two triggers, one lying under the other, or a repeat of a sentence, as forums quote."""
    mention, antecedent = pairs.mention.head, pairs.antecedent.head
    both = mention.exists & antecedent.exists
    nested = np.zeros(len(pairs), bool)
    for lower, upper in ((mention, antecedent), (antecedent, mention)):
        yield feature("dependency", lower.relation, where=both & (lower.head == upper.index))
        for _ in range(DEPTH):
            lower = lower.at(lower.head)
            nested |= lower.index == upper.index
    yield feature("nested", where=both & nested)
    yield feature("same_token", where=both & (mention.index == antecedent.index))

    bounds = mention.table.sentence_bounds
    lemma_sums = np.append(np.uint64(0), np.cumsum(mention.everything.lemma.hashes))
    content = np.append(np.diff(lemma_sums[bounds]), np.uint64(0))
    same_place = mention.index - bounds[mention.sentence] == antecedent.index - bounds[antecedent.sentence]
    same_content = (content[mention.sentence] == content[antecedent.sentence]) & (
        mention.sentence != antecedent.sentence
    )
    yield feature("repeated_sentence", where=both & same_content & same_place)
