from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, binned, family, feature
from features.content import around, is_content
from features.similarity import shared


@family(needs=("lemma", "tag", "head", "relation"))
def context_match(pairs: Pairs) -> Iterator[Feature]:
    """How many words, names and numbers the two mentions, their dependents and their sentences share."""
    mentions = pairs.mention.everything
    head, sentence = mentions.head, around(mentions.head)
    same_type = pairs.mention.type == pairs.antecedent.type
    same_sentence = pairs.mention.head.sentence == pairs.antecedent.head.sentence
    same_lemma = pairs.mention.head.lemma == pairs.antecedent.head.lemma
    below = (head.children, head.children.children, head.children.children.children)
    bags = {
        "words": mentions.words,
        "sentence": sentence.only(is_content(sentence)),
        "names": sentence.only(sentence.tag.isin(("NNP", "NNPS"))),
        "numbers": sentence.only(sentence.tag == "CD"),
        **{
            f"depth{depth}": words.only(is_content(words) | (words.tag == "CD")) for depth, words in enumerate(below, 1)
        },
    }
    for name, words in bags.items():
        sizes = np.bincount(words.rows, minlength=len(mentions))
        both = (sizes[pairs.mention.index] > 0) & (sizes[pairs.antecedent.index] > 0)
        common = binned(shared(pairs, words.lemma), 0, 1, 2, 4)
        yield feature(f"shared_{name}", common, same_sentence, same_type, where=both)
        yield feature(f"shared_{name}+lemma", common, where=both & same_lemma & ~same_sentence)
    yield feature(
        "same_governor",
        pairs.mention.head.at(pairs.mention.head.head).lemma
        == pairs.antecedent.head.at(pairs.antecedent.head.head).lemma,
        same_type,
    )
