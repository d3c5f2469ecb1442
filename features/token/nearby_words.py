from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.content import is_content

EACH_SIDE = 4


@family(needs=("lemma", "tag"))
def nearby_words(tokens: Tokens) -> Iterator[Feature]:
    """The nearest nouns and verbs of the sentence, wherever they stand."""
    wanted = is_content(tokens.everything)
    for move in (Tokens.before, Tokens.after):
        word = tokens
        for _ in range(EACH_SIDE):
            word = move(word, wanted)
            yield feature("nearby", word.lemma, where=word.exists)
