from collections.abc import Iterator

from features import Feature, Tokens, family, feature


@family(needs=("lemma", "tag"))
def verbs_around(tokens: Tokens) -> Iterator[Feature]:
    """The two verbs of the sentence before the trigger, and the two after."""
    is_verb = tokens.everything.tag.test(lambda tag: tag.startswith("VB"))
    for move in (Tokens.before, Tokens.after):
        verb = tokens
        for place in (1, 2):
            verb = move(verb, is_verb)
            yield feature(f"verb_{move.__name__}[{place}]", verb.lemma, where=verb.exists)
