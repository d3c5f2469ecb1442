"""The graph of the event systems, declared once: features -> train -> decode -> score, and model -> extract."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import layers_for
from pipeline.corpora import in_notation
from pipeline.errors import FileError, SluiceError
from pipeline.events.manifest import MANIFEST, read_manifest
from pipeline.events.system import DECISIONS, System
from pipeline.families import identity_of, load_family
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Files, Shards, Stage, in_order

PROBE = Path(__file__).with_name("probe")
UNITS = {"nuggets": ("Tokens",), "realis": ("Tokens", "Mentions"), "hoppers": ("Tokens", "Mentions", "Pairs")}


@dataclass(frozen=True)
class Fold:
    """Some documents of a corpus, which a training leaves out and a decoding takes."""

    split: Stage
    number: int


@cache
def split(corpus: Stage, folds: int, seed: int) -> Stage:
    return Stage(
        "split", corpus.label, "pipeline.events.folds:split", {"corpus": corpus}, {"folds": folds, "seed": seed}
    )


def layers(corpus: Stage, families: Iterable[str]) -> dict[str, Stage]:
    return layers_for(corpus, (column for name in families for column in load_family(name).needs))


@cache
def features(corpus: Stage, decision: str, family: str) -> Stage:
    """One family over a corpus's tokens, gold mentions or edges between them."""
    if (unit := load_family(family).unit.__name__) not in UNITS[decision]:
        raise SluiceError(
            f'The family "{family}" describes {unit}, but {decision} take {" or ".join(UNITS[decision])}.'
        )
    inputs: dict[str, Any] = {"layers": _shards(layers(corpus, [family]))}
    if decision != "nuggets":
        inputs["mentions"] = Shards(corpus, "mentions")
    return Stage(
        "features",
        f"{corpus.label} {decision} {family}",
        "pipeline.events.extraction:extract_family",
        inputs,
        {"family": family, "decision": decision},
        **identity_of([family]),
    )


def first_decision(family: str) -> str:
    """The first decision that can use the family."""
    return next(decision for decision in DECISIONS if load_family(family).unit.__name__ in UNITS[decision])


def matrix(corpus: Stage, system: System, decision: str) -> Stage:
    families = {name: features(corpus, decision, name) for name in sorted(system.decisions[decision].families)}
    label = f"{corpus.label} {system.name} {decision}"
    return Stage("matrix", label, "pipeline.events.extraction:join_families", {"families": families})


def train(corpus: Stage, system: System, seed: int, fold: Fold | None = None) -> dict[str, Stage]:
    """The training of each decision, on all the corpus or all but a fold."""
    fold_inputs, fold_settings = _fold_arguments(fold)
    return {
        decision: Stage(
            "train",
            f"{system.name} {decision}{_fold_label(fold)}",
            f"pipeline.events.{decision}:train",
            {"matrix": matrix(corpus, system, decision), "corpus": corpus}
            | ({"layers": layers(corpus, [])} if decision == "nuggets" else {})
            | fold_inputs,
            {"seed": seed, "settings": dict(system.decisions[decision].settings)} | fold_settings,
            preload=("sklearn.svm",) if decision == "realis" else (),
        )
        for decision in DECISIONS
    }


def decode(corpus: Stage, system: System, weights: dict[str, Stage], fold: Fold | None = None) -> Stage:
    fold_inputs, fold_settings = _fold_arguments(fold)
    inputs: dict[str, Any] = {"corpus": corpus, "layers": layers(corpus, system.families), "weights": weights}
    return Stage(
        "decode",
        f"{system.name}{_fold_label(fold) or ' ' + corpus.label}",
        "pipeline.events.decoding:decode",
        inputs | {"matrix": matrix(corpus, system, "nuggets")} | fold_inputs,
        {"families": {name: sorted(each.families) for name, each in system.decisions.items()}} | fold_settings,
        **identity_of(system.families),
    )


def score(label: str, decoded: dict[str, Stage]) -> Stage:
    """A corpus that is decoded whole may bring the gold that was released with it."""
    first = next(iter(decoded.values()))
    inputs: dict[str, Any] = {"decoded": decoded} | (
        {} if "folds" in first.inputs else {"corpus": first.inputs["corpus"]}
    )
    return Stage("score", label, "pipeline.events.assessment:assess", inputs)


def model(corpus: Stage, system: System, seed: int, dev: Stage | None = None) -> Stage:
    """The system trained on the whole corpus, as a folder that `extract` takes. `dev` sets its nugget threshold."""
    probe, weights = in_notation(PROBE), train(corpus, system, seed)
    if dev:
        inputs: dict[str, Any] = {"corpus": dev, "layers": layers(dev, []), "matrix": matrix(dev, system, "nuggets")}
        inputs["weights"] = weights["nuggets"]
        weights["nuggets"] = Stage("threshold", system.name, "pipeline.events.threshold:tune", inputs)
    return Stage(
        "model",
        system.name,
        "pipeline.events.model:assemble",
        {"weights": weights, "probe": probe, "layers": layers(probe, system.families)},
        {
            "system": system.to_json(),
            "language": corpus.settings.get("language", "en"),
            "resources": _resources(system),
        },
        **identity_of(system.families),
    )


def extract(documents: Stage, folder: Path) -> Stage:
    """A stored model on a user's documents."""
    manifest = read_manifest(folder)
    system = System.from_json(manifest["system"])
    if missing := sorted(set(manifest["resources"]) - set(_resources(system))):
        raise FileError(
            folder, f"was trained with {', '.join(missing)}, which this release does not use. Train it again."
        )
    files = Files(folder, [folder / MANIFEST])  # which holds the checksums of the rest
    inputs: dict[str, Any] = {
        "model": files,
        "documents": Shards(documents, "documents"),
        "layers": _shards(layers(documents, system.families)),
    }
    if "nuggets" in documents.inputs:
        inputs["nuggets"] = Shards(documents, "mentions")
    function, settings = "pipeline.events.application:extract", {"version": files.digest}
    return Stage("extract", system.name, function, inputs, settings, parallel_from=8, **identity_of(system.families))


def _resources(system: System) -> list[str]:
    needed = in_order(*layers(in_notation(PROBE), system.families).values())
    return sorted(node.digest for node in needed if isinstance(node, Resource))


def _shards(stages: dict[str, Stage]) -> dict[str, Shards]:
    return {name: Shards(stage) for name, stage in stages.items()}


def _fold_arguments(fold: Fold | None) -> tuple[dict[str, Any], dict[str, Any]]:
    return ({"folds": fold.split}, {"fold": fold.number}) if fold else ({}, {})


def _fold_label(fold: Fold | None) -> str:
    return f" fold {fold.number}" if fold else ""
