"""The stages of an entity model's folder: making one from a corpus, and running it on documents."""

import logging
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import LAYERS, language_of, resources_of
from pipeline.corpora import in_notation
from pipeline.encoders.settings import require_extra
from pipeline.entities import graph
from pipeline.entities.graph import Reader
from pipeline.entities.system import EntitySystem
from pipeline.entities.systems import without_kb
from pipeline.events.manifest import MANIFEST, PROBE, refuse_other_resources
from pipeline.events.model_graph import PROBES
from pipeline.families import identity_of
from pipeline.runtime.stage import Files, Stage

logger = logging.getLogger(__name__)


def model(corpus: Stage, reader: Reader, seed: int, dev: Stage | None = None) -> Stage:
    """The system trained on the whole corpus, as a folder that `extract` takes."""
    language, system = language_of(corpus), reader.system
    parts = {**graph.train(corpus, reader, seed, dev=dev), **reader.lexicons}
    facts = {"system": system.to_json(), "language": language, "resources": _resources(reader, language)}
    inputs: dict[str, Any] = {"parts": parts, "probe": reader.layers(_probe(language))}
    label, function = f"{corpus.label} {system.name}", "pipeline.entities.model:assemble"
    return Stage("model", label, function, inputs, {"facts": facts}, **identity_of(system.families))


def extract(documents: Stage, folder: Path, manifest: dict[str, Any], kb: Files | None, *, given: bool) -> Stage:
    """A stored model on a user's documents. With `given` it only links their mentions."""
    system, names = EntitySystem.from_json(manifest["system"]), {file.partition("/")[0] for file in manifest["files"]}
    parts = {name: Files(folder / name, [folder / MANIFEST]) for name in sorted(names - {PROBE})}  # by its checksums
    if system.network and not given:
        require_extra(f"The model {folder}")
    if not kb and (plain := without_kb(system)) != system:
        system = plain
        if not given:
            logger.warning("%s was trained with a knowledge base, and finds fewer names without one. Add --kb.", folder)
    reader = Reader(system, kb, {name: parts.pop(name) for name in graph.LEXICONS if name in parts})
    refuse_other_resources(folder, manifest["resources"], _resources(reader, manifest["language"]))
    return graph.find(documents, reader, parts, given=given)


def _probe(language: str) -> Stage:
    return in_notation(PROBES / language, language)


def _resources(reader: Reader, language: str) -> list[str]:
    """What the layers read, apart from a knowledge base and the model's own lexicons."""
    names = reader.layers(_probe(language)).keys() & LAYERS.keys()
    return sorted(resources_of(names - reader.lexicons.keys(), language))
