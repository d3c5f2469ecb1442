"""The annotation stages, and which of them gives each token column."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pipeline.annotation.resources import NLTK_DATA, SPACY_ENGLISH
from pipeline.errors import unknown
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Files, Input, Shards, Stage


class Layer(NamedTuple):
    """The function `annotate` of the module of this name takes a shard of each layer `after`, and its `data`."""

    columns: tuple[str, ...]
    after: tuple[str, ...] = ("syntax",)
    data: str | None = None
    parallel_from: int = 64


LAYERS = {
    "syntax": Layer(
        ("word", "lemma", "tag", "head", "relation", "begin", "end", "starts_sentence", "starts_passage"),
        after=(),
        data="spacy",
        parallel_from=2,
    ),
    "names": Layer(("entity", "starts_entity"), data="spacy", parallel_from=2),
    "lexicon": Layer(("supersense", "synsets", "synonyms", "derived_forms", "hypernyms"), data="wordnet"),
    "roles": Layer(("roleset", "arguments", "argument_roles"), ("syntax", "lexicon"), "weights"),
    "frames": Layer(("frame", "frame_arguments", "frame_roles"), ("syntax", "lexicon"), "weights"),
    "chains": Layer(("chain", "chain_type"), ("syntax", "names", "lexicon")),
    "clusters": Layer(("cluster",), data="clusters"),
    "vectors": Layer(("vector",), data="vectors"),
    "concepts": Layer(("concepts", "concept_vector"), data="concepts"),
}
COLUMNS = {name: layer.columns for name, layer in LAYERS.items()}
_LAYER_OF = {column: name for name, columns in COLUMNS.items() for column in columns}

WEIGHTS = Path(__file__).with_name("weights")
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
    declared = LAYERS[name]
    inputs: dict[str, Input] = {each: Shards(layer(corpus, each)) for each in declared.after}
    inputs = inputs or {"documents": Shards(corpus, "documents")}
    if declared.data:
        inputs[declared.data] = data_of(name)
    function = f"pipeline.annotation.{name}:annotate"
    return Stage("annotate", f"{corpus.label} {name}", function, inputs, parallel_from=declared.parallel_from)


def data_of(name: str) -> Input:
    """What a layer reads besides tokens: a pinned resource, weights that ship with Sluice, or a lexicon."""
    match LAYERS[name].data:
        case "spacy":
            return SPACY_ENGLISH
        case "wordnet":
            return WORDNET
        case "weights":
            return Files(WEIGHTS / name, sorted((WEIGHTS / name).glob("[!.]*")))
    from pipeline.lexicons.choice import chosen

    return chosen(name)


def resources_of(names: Iterable[str]) -> set[str]:
    """What these layers and those before them read, under names that a model stores and that no release changes."""
    found = set()
    for name in names:
        if LAYERS[name].data == name:
            from pipeline.lexicons.choice import identity

            found.add(f"{name} {identity(name)}")
        elif LAYERS[name].data:
            data = NLTK_DATA if (data := data_of(name)) is WORDNET else data
            found.add(data.digest if isinstance(data, Resource) else f"{name} {data.digest}")
        found |= resources_of(LAYERS[name].after)
    return found
