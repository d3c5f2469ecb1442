"""The stages that rebuild the shipped weights, from a folder of public corpora."""

from pathlib import Path

from pipeline.corpora import labelled
from pipeline.events.default.graph import annotated, own_texts, remembered
from pipeline.events.default.labels import labelled_sentences
from pipeline.events.system import System, method_module
from pipeline.families import identity_of
from pipeline.ontologies import BUILT_IN, ontology_corpus
from pipeline.runtime.stage import Files, Stage

PRACTICE = Path(__file__).with_name("practice")


def practice() -> Stage:
    files = Files(PRACTICE, sorted(PRACTICE.glob("*.toml")))
    return Stage("ingest", "practice", "pipeline.events.default.texts:ingest_practice", {"practice": files})


def nugget_trainings(system: System, corpora: Path) -> list[Stage]:
    """The network, and then the mends of each built-in ontology."""
    news = own_texts() | {"sentences": labelled_sentences(corpora)}
    inputs = annotated({"examples": ontology_corpus(BUILT_IN[0]), "practice": practice()} | news, system.network)
    stages = [network := Stage("train", system.name, "pipeline.events.default.training:train_network", inputs)]
    for name in BUILT_IN:
        inputs = annotated({"examples": ontology_corpus(name)} | news | remembered(), system.network)
        inputs["network"] = network
        function = "pipeline.events.default.training:train_mends"
        stages.append(Stage("train", f"{system.name} {name}", function, inputs, {"ontology": name}))
    return stages


def other_trainings(system: System, corpora: Path) -> list[Stage]:
    """Realis and hoppers. MEANTIME's realis is derived by a rule that knows no Generic, so it teaches only hoppers."""
    public = {name: labelled(corpora / "events" / name / "train", label=name) for name in ("ecbplus", "meantime-en")}
    stages = []
    for decision, further in {"realis": {"sentences": labelled_sentences(corpora)}, "hoppers": public}.items():
        families = system.families_by_decision[decision]
        settings = {"decision": decision, "families": families}
        modules = (*identity_of(families)["modules"], method_module(decision, "default"))
        function = "pipeline.events.default.fitting:train_decision"
        stages.append(
            Stage("train", f"default {decision}", function, annotated(own_texts() | further), settings, modules)
        )
    return stages
