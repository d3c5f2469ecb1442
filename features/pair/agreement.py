from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, binned, family, feature, unordered
from features.columns import running_count


@family(needs=("lemma", "tag", "head", "relation"))
def agreement(pairs: Pairs) -> Iterator[Feature]:
    """Distance, determiners and number, each joined with whether the labels and the triggers agree."""
    mention, antecedent = pairs.mention, pairs.antecedent
    same_type, same_realis = mention.type == antecedent.type, mention.realis == antecedent.realis
    same_lemma = mention.head.lemma == antecedent.head.lemma
    everything = mention.everything
    rank = running_count(everything.table.document, everything.type.hashes)
    sentences = binned(mention.head.sentence - antecedent.head.sentence, 0, 1, 2, 4, 8, 16)
    determiners = [each.head.child("det", "poss").lemma for each in (mention, antecedent)]
    yield feature("labels", same_type, same_realis, same_lemma)
    yield feature("type+realis", mention.type, mention.realis, antecedent.realis, where=same_type)
    for name, values in {
        "sentences": [sentences],
        "of_type_between": [binned(np.abs(rank[mention.index] - rank[antecedent.index]), 1, 2, 3, 5)],
        "first_of_type": [rank[antecedent.index] == 0],
        "determiner": determiners[:1],
        "antecedent_determiner": determiners[1:],
        "ordered_tags": [mention.head.tag, antecedent.head.tag],
        "relations": unordered(mention.head.relation, antecedent.head.relation),
        "lemma": [mention.head.lemma],
        "antecedent_lemma": [antecedent.head.lemma],
    }.items():
        yield feature(f"{name}+labels", *values, same_type, same_realis)
    yield feature("sentences+lemma", sentences, same_lemma, same_type)
