"""The default extractor's stages: fitting an ontology, learning from corrections, and rebuilding what is shipped."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.annotation.layers import layers_for
from pipeline.corpora import in_notation
from pipeline.corpus.sample import SAMPLE
from pipeline.encoders import stages as encoders
from pipeline.events.system import METHOD_NEEDS, System, method_module
from pipeline.families import identity_of
from pipeline.ontologies import ontology_corpus
from pipeline.runtime.stage import Files, Stage

WEIGHTS = Path(__file__).with_name("weights")
ARTICLES = Path(__file__).with_name("labelled") / "articles"


def own_texts() -> dict[str, Stage]:
    """The model-labelled documents that come with Sluice."""
    return {"sample": in_notation(SAMPLE), "articles": in_notation(ARTICLES)}


def remembered() -> dict[str, Stage]:
    """What a built-in ontology knows besides its examples: those documents, and triggers in their other senses."""
    return own_texts() | {"senses": in_notation(Path(__file__).with_name("senses"))}


def annotated(corpora: Mapping[str, Stage], network: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The inputs that `texts.Texts` reads."""
    layers: dict[str, Stage] = {}
    for name, corpus in corpora.items():
        own = layers_for(corpus, METHOD_NEEDS["default"])
        own |= {"encoding": encoders.encoding(own["syntax"], network)} if network else {}
        layers |= {f"{name} {layer}": stage for layer, stage in own.items()}
    return {"corpora": dict(corpora), "layers": layers}


def folder_of(system: System, decision: str) -> str:
    """Within the shipped weights. Realis and hoppers are the same with an encoder."""
    return "neural" if system.network and decision == "nuggets" else "plain"


def fit(system: System, decision: str) -> Stage:
    folder = WEIGHTS / folder_of(system, decision)
    weights, label = {"weights": Files(folder, sorted(folder.glob("[!.]*")))}, f"{system.name} {decision}"
    if decision != "nuggets":
        return Stage("fit", label, "pipeline.events.default.fitting:copy_shipped", weights, {"decision": decision})
    examples = ontology_corpus(system.ontology)
    built_in = examples.settings.get("ontology")
    inputs = annotated({"examples": examples} | (remembered() if built_in else {}), system.network) | weights
    settings = {"built_in": built_in, "running": encoders.running(system.network) if system.network else None}
    return Stage("fit", label, "pipeline.events.default.fitting:fit_nuggets", inputs, settings)


def corrected(corrections: Stage, system: System, decision: str, start: Stage) -> Stage:
    """`start` is the model that the system's ontology gives."""
    families = system.families_by_decision[decision]
    code = identity_of(families)
    return Stage(
        "correct",
        f"{system.name} {decision}",
        "pipeline.events.default.fitting:correct",
        annotated({"corrections": corrections}, system.network if decision == "nuggets" else None) | {"start": start},
        {"decision": decision, "families": families},
        (*code["modules"], method_module(decision, "default")),
    )
