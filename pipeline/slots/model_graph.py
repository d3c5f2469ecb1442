"""The stages of a slot model's folder: making one from a corpus, and running it on claims."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import resources_of
from pipeline.encoders.settings import require_extra
from pipeline.events.graph import layers
from pipeline.events.manifest import MANIFEST, refuse_other_resources
from pipeline.families import identity_of
from pipeline.runtime.stage import Files, Stage
from pipeline.slots import graph
from pipeline.slots.corpora import in_notation
from pipeline.slots.system import ENCODER, SlotSystem

PROBE_TEXT = Path(__file__).with_name("probe")


def model(corpus: Stage, system: SlotSystem, seed: int, dev: Stage | None = None) -> Stage:
    """The system trained on the whole corpus, as a folder that `filter` takes."""
    inputs: dict[str, Any] = {"validator": graph.train(corpus, system, seed, dev), "probe": _probe()}
    inputs["layers"] = layers(_probe(), system.families)
    inputs |= {ENCODER: graph.encoder(system)} if system.network else {}
    facts, function = {"system": system.to_json(), "resources": _resources(system)}, "pipeline.slots.model:assemble"
    return Stage("model", system.name, function, inputs, {"facts": facts}, **identity_of(system.families))


def judge(claims: Stage, folder: Path, manifest: Mapping[str, Any]) -> Stage:
    system = SlotSystem.from_json(manifest["system"])
    refuse_other_resources(folder, manifest["resources"], _resources(system))
    if system.network:
        require_extra(f"The model {folder}")
    validator, network = (Files(part, [folder / MANIFEST]) for part in (folder, folder / ENCODER))  # by its checksums
    return graph.judge(claims, system, validator, network)


@cache
def _probe() -> Stage:
    return replace(in_notation(PROBE_TEXT), label="probe")


def _resources(system: SlotSystem) -> list[str]:
    return sorted(resources_of(layers(_probe(), system.families), "en"))
