from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature, unordered
from features.similarity import dice


@family(needs=("word", "lemma", "tag"))
def trigger_match(pairs: Pairs) -> Iterator[Feature]:
    """Exact and fuzzy matches of the two triggers' heads."""
    mention, antecedent = pairs.mention.head, pairs.antecedent.head
    yield feature("lemmas", *unordered(mention.lemma, antecedent.lemma))
    yield feature("tags", *unordered(mention.tag, antecedent.tag))
    yield feature("same_lemma", mention.lemma == antecedent.lemma)
    yield feature("same_word", where=mention.word.map(str.lower) == antecedent.word.map(str.lower))
    yield feature("spelling", binned(mention.lemma.compare(antecedent.lemma, dice), 0.3, 0.5, 0.7))
