from collections.abc import Iterator

from features import Feature, Mentions, family, feature

LEVELS = 3
MARKERS = ("aux", "auxpass", "neg", "mark", "det", "advmod", "poss", "nummod")


@family(needs=("word", "lemma", "tag", "head", "relation"))
def modality(mentions: Mentions) -> Iterator[Feature]:
    """Tense, modals, negation and determiners, on the trigger and on the words above it."""
    word = mentions.head
    for level in range(LEVELS):
        child = word.children
        marker = child.only(child.relation.isin(MARKERS))
        yield feature(f"marker[{level}]", marker.word.map(str.lower))
        yield feature("marker_above", marker.word.map(str.lower))
        yield feature(f"tag[^{level}]", word.tag, word.relation)
        yield feature(
            f"tense[{level}]",
            word.tag,
            word.child("aux").word.map(str.lower),
            word.child("auxpass").word.map(str.lower),
        )
        yield feature("lemma_above", word.lemma)
        for role in (("nsubj", "nsubjpass"), ("dobj",)):
            argument = word.child(*role)
            yield feature(f"{role[0]}[{level}]", argument.tag, argument.child("det", "poss").lemma)
        word = word.at(word.head)
