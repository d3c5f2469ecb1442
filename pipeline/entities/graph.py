"""The graph of the entity systems, declared once: features -> train -> find -> score."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from pipeline.annotation.layers import language_of, layer, layers_for
from pipeline.encoders import stages as encoders
from pipeline.entities.system import EntitySystem
from pipeline.entities.units import unit_layer, units
from pipeline.events.graph import Fold, shards_of
from pipeline.families import identity_of, load_family
from pipeline.runtime.digests import digest
from pipeline.runtime.stage import Files, Shards, Stage

Source = Files | Stage
"""A folder that the user names, or that a stage makes."""
LEXICONS = {"clusters": ("cluster",), "title_words": ("title_word", "title_pair")}
"""The token columns of each, whose module has the functions `learn` and `annotate`."""
CLASSES = 500


@dataclass(frozen=True)
class Reader:
    """How a system sees any corpus. It learns its `lexicons` from unlabelled data, and a model keeps them."""

    system: EntitySystem
    kb: Source | None
    lexicons: Mapping[str, Source]

    @classmethod
    def trained_on(cls, corpus: Stage, system: EntitySystem, kb: Source | None) -> "Reader":
        language, lexicons = language_of(corpus), {}
        if language != "en":  # which has clusters from a larger text
            syntax = units(corpus, by_word=system.by_word)
            lexicons["clusters"] = _lexicon("clusters", syntax.label, {"syntax": syntax}, {"classes": CLASSES})
        if kb and "title_words" in system.families:
            lexicons["title_words"] = _lexicon("title_words", language, {"kb": kb}, {"language": language})
        return cls(system, kb, lexicons)

    def layers(self, corpus: Stage, families: Iterable[str] | None = None) -> dict[str, Stage]:
        """Those that some families need, or else all the system's."""
        from pipeline.entities.kb import layer as kb_layers

        names = self.system.families if families is None else families
        columns, own = {column for name in names for column in load_family(name).needs}, self.units(corpus)
        found = {}
        if self.kb and not columns.isdisjoint(kb_layers.COLUMNS):
            found["kb"] = kb_layers.kb_layer(corpus, self.kb, own)
        for name, lexicon in self.lexicons.items():
            if not columns.isdisjoint(LEXICONS[name]):
                inputs: dict[str, Any] = {"syntax": Shards(own), name: lexicon}
                found[name] = Stage("annotate", f"{own.label} {name}", f"pipeline.entities.{name}:annotate", inputs)
                columns -= set(LEXICONS[name])
        usual = layers_for(corpus, columns - {*kb_layers.COLUMNS, "starts_word"})
        return {name: unit_layer(corpus, name, by_word=self.system.by_word) for name in usual} | found

    def units(self, corpus: Stage) -> Stage:
        return units(corpus, by_word=self.system.by_word)

    def vectors(self, corpus: Stage) -> dict[str, Stage]:
        """A frozen encoder's, which all trainings and findings of the corpus share."""
        network = self.system.network
        return {"encoding": encoders.encoding(self.units(corpus), network)} if network else {}

    def matrix(self, corpus: Stage) -> Stage:
        families = {
            name: Stage(
                "features",
                f"{corpus.label} names {name}",
                "pipeline.events.extraction:extract_family",
                {"layers": shards_of(self.layers(corpus, [name]))},
                {"family": name, "decision": "nuggets"},  # whose rows are tokens too
                **identity_of([name]),
            )
            for name in sorted(self.system.families)
        }
        label = f"{corpus.label} {self.system.name} names"
        return Stage("matrix", label, "pipeline.events.extraction:join_families", {"families": families})


@cache
def without_quotes(corpus: Stage) -> Stage:
    function = "pipeline.entities.forums:leave_out_quotes"
    return Stage("unquote", corpus.label, function, {"corpus": corpus})


@cache
def split(corpus: Stage, folds: int, seed: int) -> Stage:
    settings = {"folds": folds, "seed": seed, "table": "names"}
    return Stage("split", corpus.label, "pipeline.events.folds:split", {"corpus": corpus}, settings)


def train(
    corpus: Stage, reader: Reader, seed: int, fold: Fold | None = None, dev: Stage | None = None
) -> dict[str, Stage]:
    """The parts of a system, trained on all the corpus or all but a fold."""
    system, syntax = reader.system, {"syntax": reader.units(corpus)}

    def training(part: str, function: str, inputs: dict[str, Any], settings: dict[str, Any], **more: Any) -> Stage:
        label = f"{corpus.label} {system.name} {part}{f' fold {fold.number}' if fold else ''}"
        inputs = {"corpus": corpus, **inputs} | ({"folds": fold.split} if fold else {})
        settings = settings | ({"fold": fold.number} if fold else {})
        return Stage("train", label, f"pipeline.entities.{function}", inputs, settings, **more)

    inputs: dict[str, Any] = {"layers": syntax | reader.vectors(corpus), "matrix": reader.matrix(corpus)}
    if dev:
        inputs["dev"] = {"corpus": dev, "matrix": reader.matrix(dev)}
        inputs["dev_layers"] = {"syntax": reader.units(dev)} | reader.vectors(dev)
    if system.network:
        parts = {"encoder": encoders.encoder(system.network)}
        settings = {"seed": seed, "settings": {key: value for key, value in system.network.items() if key != "encoder"}}
        parts["network"] = training("network", "neural.training:train", inputs | parts, settings, resumable=True)
    else:
        settings = {"seed": seed, "settings": dict(system.tagger)}
        parts = {"tagger": training("tagger", "training:train_tagger", inputs, settings)}
    if system.method == "linear":
        parts["ties"] = training(
            "ties", "training:train_ties", {"layers": syntax}, {"seed": seed}, preload=("sklearn.svm",)
        )
    inputs = {"syntax": layer(corpus, "syntax")} | ({"kb": reader.kb} if reader.kb else {})
    linking = {"method": system.method, "language": language_of(corpus)}
    return parts | {"linker": training("linker", "linking.training:train", inputs, linking)}


def find(
    corpus: Stage, reader: Reader, parts: Mapping[str, Source], fold: Fold | None = None, *, given: bool = False
) -> Stage:
    """A trained system on a corpus, or on one fold. With `given` it only links the corpus's own mentions.

    Parts that are files are a stored model's, whose encoder reads each shard without leaving its vectors.
    """
    system, is_stored = reader.system, isinstance(parts["linker"], Files)
    families = [] if given else sorted(system.families)
    inputs: dict[str, Any] = {
        "documents": Shards(corpus, "documents"),
        "words": Shards(layer(corpus, "syntax")),
        "layers": shards_of(reader.layers(corpus, families) | ({} if is_stored else reader.vectors(corpus))),
        "parts": parts,
    }
    further = {"kb": reader.kb, "given": Shards(corpus, "names") if given else None, "folds": fold and fold.split}
    settings = {"families": families, "version": digest([part.digest for part in (*parts.values(), reader.kb) if part])}
    identity = identity_of(families)
    return Stage(
        "find",
        f"{corpus.label} {system.name}{f' fold {fold.number}' if fold else ''}",
        "pipeline.entities.finding:find",
        inputs | {name: value for name, value in further.items() if value},
        settings | ({"fold": fold.number} if fold else {}),
        (*identity["modules"], *(["pipeline.entities.neural.tagger"] if system.network else [])),
        identity["reads"],
        parallel_from=None if not is_stored else encoders.parallel_from(system.network) if system.network else 8,
    )


def score(label: str, corpus: Stage, system: EntitySystem, found: Iterable[Stage]) -> Stage:
    inputs: dict[str, Any] = {"corpus": corpus, "found": {str(at): stage for at, stage in enumerate(found)}}
    return Stage("score", label, "pipeline.entities.assessment:assess", inputs, {"method": system.method})


def _lexicon(name: str, label: str, inputs: dict[str, Any], settings: dict[str, Any]) -> Stage:
    return Stage("lexicon", f"{label} {name}", f"pipeline.entities.{name}:learn", inputs, settings)
