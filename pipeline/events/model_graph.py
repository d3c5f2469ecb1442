"""The stages of a model folder: making one, from a corpus or from an ontology, and running it on documents."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import LOOKED_UP, data_of, language_of, resources_of
from pipeline.corpora import in_notation
from pipeline.encoders import stages as encoders
from pipeline.encoders.settings import require_extra
from pipeline.errors import FileError
from pipeline.events import graph
from pipeline.events.languages import narrowed
from pipeline.events.manifest import MANIFEST, has_confidences, read_manifest, refuse_other_resources
from pipeline.events.system import System
from pipeline.families import identity_of
from pipeline.ontologies import ontology_corpus
from pipeline.runtime.digests import file_digest
from pipeline.runtime.stage import Files, Shards, Stage

PROBES = Path(__file__).with_name("probes")


def model(corpus: Stage, system: System, seed: int, dev: Stage | None = None) -> Stage:
    """The system trained on the whole corpus, as a folder that `extract` takes.

    `dev` sets its nugget threshold, and takes the place of a slice in calibrating it.
    """
    weights = graph.train(corpus, system, seed)
    if system.is_joint:
        weights |= graph.train_jointly(corpus, system, seed, None, dev)
        calibrated = weights["network"]
    elif dev:
        inputs = graph.decision_inputs(dev, system, "nuggets") | {"weights": weights["nuggets"]}
        tuned = Stage("threshold", system.name, "pipeline.events.threshold:tune", inputs)
        calibrated, weights["nuggets"] = graph.calibrate(weights["nuggets"], inputs | {"weights": tuned}, {}), tuned
    else:
        calibrated = graph.calibration(weights["nuggets"])
    return assembled(system, weights, calibrated, language_of(corpus))


def assembled(system: System, weights: dict[str, Stage], calibrated: Stage, language: str) -> Stage:
    probe = _probe(language)
    return Stage(
        "model",
        system.name,
        "pipeline.events.model:assemble",
        {"weights": weights, "calibration": calibrated, "probe": probe, "layers": graph.system_layers(probe, system)},
        {"system": system.to_json(), "language": language, "resources": _resources(system, language)},
        **graph.identity(system),
    )


def fitted(system: System) -> Stage:
    """The model of a dataless system. That of a built-in ontology is kept with the resources, and so is made once."""
    examples = ontology_corpus(system.ontology)
    return replace(model(examples, system, 0), derived_resource=not examples.inputs)  # a user's file is an input


def extract(documents: Stage, folder: Path, threshold: float | None = None) -> Stage:
    """A stored model on a user's documents."""
    manifest = read_manifest(folder)
    system = System.from_json(manifest["system"])
    refuse_other_resources(folder, manifest["resources"], _resources(system, manifest["language"]))
    if threshold is not None and not has_confidences(manifest):
        raise FileError(
            folder,
            "gives no confidences, which --threshold needs: it is from an earlier release, or its corpus was too "
            "small to hold some out. Train it again, with --dev or on two or more documents with events.",
        )
    if system.network:
        require_extra(f"The model {folder}")
    files = Files(folder, [folder / MANIFEST])  # which holds the checksums of the rest
    system = narrowed(system, language_of(documents))
    layers, identity = graph.system_layers(documents, system), graph.identity(system)
    looked_up = {name: layers.pop(name) for name in LOOKED_UP if name in layers}
    identity["modules"] += tuple(stage.module for stage in looked_up.values())
    inputs: dict[str, Any] = {
        "model": files,
        "documents": Shards(documents, "documents"),
        "layers": graph.shards_of(layers),
        "lexicons": {name: data_of(name, language_of(documents)) for name in looked_up},
    }
    if "nuggets" in documents.inputs:
        inputs["nuggets"] = Shards(documents, "mentions")
    return Stage(
        "extract",
        system.name,
        "pipeline.events.application:extract",
        inputs,
        {"version": files.digest, "threshold": threshold, "families": system.families_by_decision},
        parallel_from=encoders.parallel_from(system.network) if system.network else 8,
        **identity,
    )


def _probe(language: str) -> Stage:
    return in_notation(PROBES / language, language)


def _resources(system: System, language: str) -> list[str]:
    """What a model's features rest on besides code: what the layers read, and its families' own files."""
    files = (f"{name} {file_digest(path)}" for name, path in identity_of(system.families)["reads"].items())
    return sorted([*resources_of(graph.system_layers(_probe(language), system), language), *files])
