"""Which tokens carry meaning of their own."""

import numpy as np

from features.tokens import Tokens

AUXILIARIES = ("be", "have", "do")


def is_content(tokens: Tokens) -> np.ndarray:
    """Nouns and verbs, other than auxiliaries. Needs `tag` and `lemma`."""
    return tokens.tag.test(lambda tag: tag.startswith(("NN", "VB"))) & ~tokens.lemma.isin(AUXILIARIES)


def around(tokens: Tokens, reach: int = 30) -> Tokens:
    """Each token's sentence, as far as `reach` tokens on each side."""
    bounds = tokens.table.sentence_bounds
    starts, stops = bounds[tokens.sentence], np.where(tokens.exists, bounds[tokens.sentence + 1], 0)
    return tokens.between(np.maximum(starts, tokens.index - reach), np.minimum(stops, tokens.index + reach + 1))
