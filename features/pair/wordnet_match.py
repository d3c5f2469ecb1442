from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.similarity import shared


@family(needs=("synsets", "derived_forms", "lemma", "supersense"))
def wordnet_match(pairs: Pairs) -> Iterator[Feature]:
    """Whether two different triggers are synonyms, derive from each other, or have one supersense."""
    head = pairs.mention.everything.head
    mention, antecedent = pairs.mention.head, pairs.antecedent.head
    differ = mention.lemma != antecedent.lemma
    derived = shared(pairs, head.lemma, head.derived_forms) + shared(pairs, head.derived_forms, head.lemma)
    yield feature("synonyms", where=differ & (shared(pairs, head.synsets) > 0))
    yield feature("derived", where=differ & (derived > 0))
    yield feature(
        "same_supersense", where=differ & (mention.supersense == antecedent.supersense) & (mention.supersense != "")
    )
