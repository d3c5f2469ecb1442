"""The annotation stages, and which of them gives each token column."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pipeline.annotation.resources import NLTK_DATA, SPACY_CHINESE, SPACY_ENGLISH
from pipeline.errors import SluiceError, unknown
from pipeline.languages import LANGUAGES, spelled
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Files, Input, Shards, Stage


class Layer(NamedTuple):
    """The function `annotate` of the module of this name takes a shard of each layer `after`, and its `data`."""

    columns: tuple[str, ...]
    after: tuple[str, ...] = ("syntax",)
    data: str | None = None
    parallel_from: int = 64
    languages: tuple[str, ...] = ("en",)


LAYERS = {
    "syntax": Layer(
        ("word", "lemma", "tag", "head", "relation", "begin", "end", "starts_sentence", "starts_passage"),
        after=(),
        data="spacy",
        parallel_from=2,
        languages=tuple(LANGUAGES),
    ),
    "names": Layer(("entity", "starts_entity"), data="spacy", parallel_from=2, languages=("en", "zh")),
    "lexicon": Layer(("supersense", "synsets", "synonyms", "derived_forms", "hypernyms"), data="wordnet"),
    "roles": Layer(("roleset", "arguments", "argument_roles"), ("syntax", "lexicon"), "weights"),
    "frames": Layer(("frame", "frame_arguments", "frame_roles"), ("syntax", "lexicon"), "weights"),
    "chains": Layer(("chain", "chain_type"), ("syntax", "names", "lexicon")),
    "clusters": Layer(("cluster",), data="clusters"),
    "vectors": Layer(("vector",), data="vectors"),
    "concepts": Layer(("concepts", "concept_vector"), data="concepts"),
    "dependency_vectors": Layer(("dependency_vector",), data="dependency_vectors"),
}
LOOKED_UP = ("lexicon", "clusters", "vectors", "concepts", "dependency_vectors")
"""The layers that only look words up. They are about as quickly made as read, and would take most of the disk."""
COLUMNS = {name: layer.columns for name, layer in LAYERS.items()}
_LAYER_OF = {column: name for name, columns in COLUMNS.items() for column in columns}
EMPTY_COLUMNS = {"es": ("head", "relation")}  # which are in the table, so that all languages have one schema

WEIGHTS = Path(__file__).with_name("weights")
WORDNET = Stage(
    "tables", "wordnet", "pipeline.annotation.wordnet_table:build", {"nltk_data": NLTK_DATA}, derived_resource=True
)


def language_of(corpus: Stage) -> str:
    """As the corpus's settings say, or else those of the corpus that it is made from."""
    if "language" not in corpus.settings and isinstance(origin := corpus.inputs.get("corpus"), Stage):
        return language_of(origin)
    return corpus.settings.get("language", "en")


def missing_columns(columns: Iterable[str], language: str) -> list[str]:
    """Those that the language has no layer for, or that are empty in it."""
    empty = EMPTY_COLUMNS.get(language, ())
    return [column for column in columns if column in empty or language not in LAYERS[_layer_of(column)].languages]


def layers_for(corpus: Stage, columns: Iterable[str]) -> dict[str, Stage]:
    """The layers that hold these columns, and no others but the syntax, which has the tokens."""
    return {name: layer(corpus, name) for name in sorted({"syntax", *map(_layer_of, columns)})}


@cache
def layer(corpus: Stage, name: str) -> Stage:
    declared, language = LAYERS[name], language_of(corpus)
    if language not in declared.languages:
        those = " and ".join(LANGUAGES[code] for code in declared.languages)
        raise SluiceError(f'The layer "{name}" exists for {those}, but the language is {spelled(language)}.')
    inputs: dict[str, Input] = {each: Shards(layer(corpus, each)) for each in declared.after}
    inputs = inputs or {"documents": Shards(corpus, "documents")}
    if kind := _data_kind(name, language):
        inputs[kind] = data_of(name, language)
    module = f"syntax_{language}" if name == "syntax" and language != "en" else name
    function = f"pipeline.annotation.{module}:annotate"
    return Stage("annotate", f"{corpus.label} {name}", function, inputs, parallel_from=declared.parallel_from)


def data_of(name: str, language: str) -> Input:
    """What a layer reads besides tokens: a pinned resource, weights that ship with Sluice, or a lexicon."""
    match _data_kind(name, language):
        case "spacy":
            return SPACY_CHINESE if language == "zh" else SPACY_ENGLISH
        case "wordnet":
            return WORDNET
        case "weights":
            return _shipped(name)
        case "spanish":
            return _shipped("spanish")
    from pipeline.lexicons.choice import chosen

    return chosen(name)


def resources_of(names: Iterable[str], language: str) -> set[str]:
    """What these layers and those before them read, under names that a model stores and that no release changes."""
    found = set()
    for name in names:
        if LAYERS[name].data == name:
            from pipeline.lexicons.choice import identity

            found.add(f"{name} {identity(name)}")
        elif LAYERS[name].data:
            data = NLTK_DATA if (data := data_of(name, language)) is WORDNET else data
            found.add(data.digest if isinstance(data, Resource) else f"{name} {data.digest}")
        found |= resources_of(LAYERS[name].after, language)
    return found


def _layer_of(column: str) -> str:
    if column not in _LAYER_OF:
        raise unknown("token column", column, _LAYER_OF)
    return _LAYER_OF[column]


def _data_kind(name: str, language: str) -> str | None:
    return "spanish" if (name, language) == ("syntax", "es") else LAYERS[name].data


def _shipped(name: str) -> Files:
    return Files(WEIGHTS / name, sorted((WEIGHTS / name).glob("[!.]*")))
