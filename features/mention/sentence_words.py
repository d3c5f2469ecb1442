from collections.abc import Iterator

from features import Feature, Mentions, family, feature
from features.content import around


@family(needs=("word", "tag"))
def sentence_words(mentions: Mentions) -> Iterator[Feature]:
    """The words of the sentence, and its tags, which show its tense and whether it names anything."""
    words = around(mentions.head)
    yield feature("in_sentence", words.word.map(str.lower))
    yield feature("tag_in_sentence", words.tag)
