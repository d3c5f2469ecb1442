from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("word", "lemma"))
def spelling(tokens: Tokens) -> Iterator[Feature]:
    """The stem, ending and capitals of the trigger, which hold for words that training never met."""
    yield feature("stem", tokens.lemma.map(lambda lemma: lemma[:5]))
    yield feature("ending", tokens.word.map(lambda word: word[-3:].lower()))
    yield feature("capital", tokens.starts_sentence, where=tokens.word.test(lambda word: word[:1].isupper()))
