from collections.abc import Iterator

from features import Feature, Mentions, family, feature


@family(needs=("word", "tag", "lemma"))
def mention_words(mentions: Mentions) -> Iterator[Feature]:
    """The mention's own words, and those just outside it."""
    yield feature("in_mention", mentions.words.word.map(str.lower))
    yield feature("first_word", mentions.first.word.map(str.lower))
    yield feature("edge_tags", mentions.first.tag, mentions.last.tag)
    yield feature("before_mention", mentions.first.shift(-1).word.map(str.lower))
    yield feature("after_mention", mentions.last.shift(1).lemma)
    yield feature("type+tag", mentions.type, mentions.head.tag)
