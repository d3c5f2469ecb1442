import re
from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation

NOUN_PHRASE = r"(?:(?:DT|JJ\w?|NN\w*|CD|VBN|HYPH) )*"
CONSTRUCTIONS = {
    "premodifier": r"(?:(?:JJ\w?|NN\w*|HYPH) )*",  # "Acme chairman Ana Ruiz"
    "possessive": rf"POS {NOUN_PHRASE}(?:, )?",  # "Acme's founder, Ana Ruiz"
    "preposition": rf"(?:, )?{NOUN_PHRASE}(?:IN|TO) {NOUN_PHRASE}",  # "Ana Ruiz, the head of Acme"
    "formulaic": r"(?:,|:|SYM|-LRB-) ",  # "Ana Ruiz (Peru)"
}


@family(needs=("tag", "lemma"))
def claim_constructions(pairs: Pairs) -> Iterator[Feature]:
    """The four constructions of Chan and Roth (2011), told by the tags between the arguments, with their words."""
    claims = Relation(pairs)
    tags, between = claims.joined(claims.between.tag).map(lambda tags: f"{tags} ".lstrip()), claims.between
    for name, pattern in CONSTRUCTIONS.items():
        fits = tags.test(re.compile(pattern).fullmatch) & (claims.gap >= 0)
        yield feature(name, claims.subject_first, where=fits)
        yield feature(f"{name}+lemma", claims.subject_first[between.rows], between.lemma, where=fits[between.rows])
