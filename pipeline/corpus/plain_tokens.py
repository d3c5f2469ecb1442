"""Tokens for a token table, by a rule that needs no language model."""

import re
from itertools import pairwise

from pipeline.corpus.document import Document
from pipeline.corpus.token_tables import Token

_TOKEN = re.compile(r"[^\W\u3400-\u9fff]+|\S")  # a word, or any other character; each Chinese one stands alone


def plain_tokens(document: Document) -> list[Token]:
    """The tokens of the raw source, also split wherever a mention begins or ends."""
    edges = {edge for mention in document.mentions for span in mention.spans for edge in span}
    stretches = pairwise(sorted({0, len(document.text), *edges}))
    words = (word for begin, end in stretches for word in _TOKEN.finditer(document.text, begin, end))
    return [Token(f"t{number}", word[0], *word.span()) for number, word in enumerate(words, 1)]
