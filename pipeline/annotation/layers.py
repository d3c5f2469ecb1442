"""The annotation stages, and which of them gives each token column."""

from collections.abc import Iterable
from functools import cache

from pipeline.annotation.resources import NLTK_DATA, SPACY_ENGLISH
from pipeline.errors import unknown
from pipeline.runtime.stage import Input, Shards, Stage

COLUMNS = {
    "syntax": ("word", "lemma", "tag", "head", "relation", "begin", "end", "starts_sentence", "starts_passage"),
    "names": ("entity", "starts_entity"),
    "lexicon": ("supersense", "synsets", "synonyms", "derived_forms", "hypernyms"),
}
_LAYER_OF = {column: layer for layer, columns in COLUMNS.items() for column in columns}

WORDNET = Stage(
    "tables", "wordnet", "pipeline.annotation.wordnet_table:build", {"nltk_data": NLTK_DATA}, derived_resource=True
)


def layers_for(corpus: Stage, columns: Iterable[str]) -> dict[str, Stage]:
    """The layers that hold these columns, and no others but the syntax, which has the tokens."""
    names = {"syntax"}
    for column in columns:
        if column not in _LAYER_OF:
            raise unknown("token column", column, _LAYER_OF)
        names.add(_LAYER_OF[column])
    return {name: layer(corpus, name) for name in sorted(names)}


@cache
def layer(corpus: Stage, name: str) -> Stage:
    def stage(parallel_from: int, **inputs: Input) -> Stage:
        function = f"pipeline.annotation.{name}:annotate"
        return Stage("annotate", f"{corpus.label} {name}", function, inputs, parallel_from=parallel_from)

    if name == "syntax":
        return stage(2, documents=Shards(corpus, "documents"), spacy=SPACY_ENGLISH)
    syntax = Shards(layer(corpus, "syntax"))
    if name == "names":
        return stage(2, syntax=syntax, spacy=SPACY_ENGLISH)
    if name == "lexicon":
        return stage(64, syntax=syntax, wordnet=WORDNET)
    raise unknown("layer", name, COLUMNS)
