from collections.abc import Iterator

import numpy as np

from features import Feature, Mentions, binned, family, feature
from features.columns import running_count


@family(needs=("lemma", "tag"))
def mention_place(mentions: Mentions) -> Iterator[Feature]:
    """Where the mention stands in its document, how often its type and word came before, and its neighbours."""
    everything = mentions.everything
    document = everything.table.document
    yield feature("sentence_number", binned(mentions.head.sentence_in_document, 0, 1, 2, 4, 8, 16))
    for name, column in (("type", everything.type), ("lemma", everything.head.lemma)):
        yield feature(
            f"earlier_with_{name}", binned(running_count(document, column.hashes)[mentions.index], 0, 1, 2, 4, 8)
        )
    for step in (-1, 1):
        other = mentions.at(np.clip(mentions.index + step, 0, max(len(everything) - 1, 0)))
        beside = (other.index != mentions.index) & (document[other.index] == document[mentions.index])
        same_sentence = other.head.sentence == mentions.head.sentence
        yield feature(f"neighbour[{step}]", other.head.tag, other.type == mentions.type, same_sentence, where=beside)
