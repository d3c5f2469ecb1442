"""The units that names are made of: words, or in Chinese characters."""

from functools import cache

from pipeline.annotation.layers import language_of, layer
from pipeline.runtime.stage import Shards, Stage


@cache
def units(corpus: Stage, *, by_word: bool = False) -> Stage:
    """A layer with the columns of `syntax`."""
    syntax = layer(corpus, "syntax")
    if by_word or language_of(corpus) != "zh":
        return syntax
    inputs = {"syntax": Shards(syntax), "documents": Shards(corpus, "documents")}
    return Stage("annotate", f"{corpus.label} characters", "pipeline.entities.characters:split", inputs)


@cache
def unit_layer(corpus: Stage, name: str, *, by_word: bool = False) -> Stage:
    """An annotation layer with a row for each unit."""
    own, words = units(corpus, by_word=by_word), layer(corpus, name)
    if name == "syntax":
        return own
    if own is layer(corpus, "syntax"):
        return words
    inputs = {"layer": Shards(words), "characters": Shards(own)}
    return Stage("annotate", f"{words.label} by character", "pipeline.entities.characters:spread", inputs)
