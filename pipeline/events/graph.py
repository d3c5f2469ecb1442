"""The graph of the event systems, declared once: features -> train -> decode -> score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pipeline.annotation.layers import layers_for
from pipeline.encoders import stages as encoders
from pipeline.errors import SluiceError
from pipeline.events.default import graph as default
from pipeline.events.system import DECISIONS, Decision, System, method_module
from pipeline.families import identity_of, load_family
from pipeline.ontologies import ontology_corpus
from pipeline.runtime.stage import Shards, Stage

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


def method_layers(corpus: Stage, decision: Decision) -> dict[str, Stage]:
    return layers_for(corpus, decision.needs)


def system_layers(corpus: Stage, system: System) -> dict[str, Stage]:
    needs = (column for decision in system.decisions.values() for column in decision.needs)
    return layers(corpus, system.families) | layers_for(corpus, needs)


def identity(system: System) -> dict[str, Any]:
    """The code and files that a stage which runs the whole system finds by name."""
    families = identity_of(system.families)
    methods = tuple(
        method_module(name, each.method) for name, each in system.decisions.items() if each.method != "joint"
    )
    return families | {
        "modules": (*families["modules"], *methods, system.extractor.partition(":")[0]),
        "preload": methods,
    }


@cache
def merged(corpus: Stage, extra: Stage, test: Stage | None) -> Stage:
    """A corpus with an extra one to learn from."""
    inputs = {"corpus": corpus, "extra": extra} | ({"test": test} if test else {})
    return Stage("merge", f"{corpus.label}+{extra.label}", "pipeline.events.adaptation:merge", inputs)


@cache
def features(corpus: Stage, decision: str, family: str) -> Stage:
    """One family over a corpus's tokens, gold mentions or edges between them."""
    if (unit := load_family(family).unit.__name__) not in UNITS[decision]:
        raise SluiceError(
            f'The family "{family}" describes {unit}, but {decision} take {" or ".join(UNITS[decision])}.'
        )
    inputs: dict[str, Any] = {"layers": shards_of(layers(corpus, [family]))}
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


def decision_inputs(corpus: Stage, system: System, name: str) -> dict[str, Any]:
    """What a decision's method reads of a corpus."""
    return {
        "corpus": corpus,
        "layers": method_layers(corpus, system.decisions[name]),
        "matrix": matrix(corpus, system, name),
    }


def encoders_of(systems: Iterable[System]) -> list[Stage]:
    """To fetch before the slow work, since a name may be mistyped."""
    return [encoders.encoder(system.network) for system in systems if system.network]


def decoding_layers(corpus: Stage, system: System) -> dict[str, Stage]:
    """With the vectors of a frozen encoder, which all trainings and decodings of the corpus share."""
    found = system_layers(corpus, system)
    is_frozen = system.network and not system.network["tuned"]
    return found | ({"encoding": encoders.encoding(found["syntax"], system.network)} if is_frozen else {})


def train_jointly(corpus: Stage, system: System, seed: int, fold: Fold | None, dev: Stage | None) -> dict[str, Stage]:
    """A neural system's network, whose training also calibrates it, and its encoder."""
    fold_inputs, fold_settings = _fold_arguments(fold)
    encoder, settings = encoders.encoder(system.network), {k: v for k, v in system.network.items() if k != "encoder"}
    inputs: dict[str, Any] = {"encoder": encoder, "corpus": corpus, "layers": decoding_layers(corpus, system)}
    inputs |= {"matrix": matrix(corpus, system, "nuggets")} | fold_inputs
    if dev:
        inputs["dev"] = {"corpus": dev, "matrix": matrix(dev, system, "nuggets")}
        inputs["dev_layers"] = decoding_layers(dev, system)
    network = Stage(
        "train",
        f"{system.name}{_fold_label(fold)}",
        "pipeline.events.neural.training:train",
        inputs,
        {"families": system.families_by_decision, "settings": settings, "seed": seed} | fold_settings,
        resumable=True,
        **identity_of(system.families),
    )
    return {"network": network, "encoder": encoder}


def fit(system: System, name: str) -> Stage:
    """A dataless decision, from the examples of the system's ontology. One for nuggets also calibrates them."""
    if system.decisions[name].method == "default":
        return default.fit(system, name)
    decision, examples = system.decisions[name], ontology_corpus(system.ontology)
    return Stage(
        "fit",
        f"{decision.method} {name}",
        "pipeline.events.dataless.fitting:fit",
        {"corpus": examples, "layers": method_layers(examples, decision)},
        {"decision": name, "method": decision.method, "columns": decision.needs, "settings": dict(decision.settings)},
        modules=(method_module(name, decision.method),),
    )


def train(corpus: Stage, system: System, seed: int, fold: Fold | None = None) -> dict[str, Stage]:
    """The training of each decision, on all the corpus or all but a fold."""
    fold_inputs, fold_settings = _fold_arguments(fold)
    stages = {"encoder": encoders.encoder(system.network)} if system.network else {}
    stages |= train_jointly(corpus, system, seed, fold, None) if system.is_joint else {}
    for name, decision in system.decisions.items():
        if decision.method == "joint":
            continue
        if decision.is_dataless:
            stages[name] = fit(system, name)
            continue
        settings = {"decision": name, "method": decision.method, "seed": seed, "settings": dict(decision.settings)}
        module = method_module(name, decision.method)
        stages[name] = Stage(
            "train",
            f"{system.name} {name}{_fold_label(fold)}",
            "pipeline.events.training:train",
            decision_inputs(corpus, system, name) | fold_inputs,
            settings | fold_settings,
            modules=(module,),
            preload=(module, "sklearn.svm") if "svm" in decision.method else (module,),
        )
    return stages


def calibration(training: Stage) -> Stage:
    """For the nugget weights of a whole corpus: the same training less a slice, calibrated on that slice."""
    if training.kind == "fit":
        return training
    corpus, seed = {"corpus": training.inputs["corpus"]}, {"seed": training.settings["seed"]}
    cut = Stage("slice", training.label, "pipeline.events.calibrating:cut_slice", corpus, seed)
    fold_inputs, fold_settings = _fold_arguments(Fold(cut, 1))
    inputs, settings = {**training.inputs, **fold_inputs}, {**training.settings, **fold_settings}
    weights = replace(training, label=f"{training.label} less a slice", inputs=inputs, settings=settings)
    return calibrate(training, inputs | {"weights": weights}, fold_settings)


def calibrate(training: Stage, inputs: dict[str, Any], settings: dict[str, Any]) -> Stage:
    function = "pipeline.events.calibrating:calibrate"
    return Stage("calibrate", training.label, function, inputs, settings, training.modules, preload=training.modules)


def decode(corpus: Stage, system: System, weights: dict[str, Stage], fold: Fold | None = None) -> Stage:
    fold_inputs, fold_settings = _fold_arguments(fold)
    inputs: dict[str, Any] = {"corpus": corpus, "layers": decoding_layers(corpus, system), "weights": weights}
    is_dataless = system.decisions["nuggets"].is_dataless  # then no label of the corpus may calibrate them
    if is_dataless or not fold:
        inputs["calibration"] = weights.get("network") or calibration(weights["nuggets"])
    on_gold = fold and not system.is_joint  # a corpus that is trained on has the matrices of its gold already
    extracted = (
        name for name in DECISIONS if (name == "nuggets" or on_gold) and not system.decisions[name].is_dataless
    )
    inputs["matrices"] = {name: matrix(corpus, system, name) for name in extracted}
    return Stage(
        "decode",
        f"{system.name}{_fold_label(fold) or ' ' + corpus.label}",
        "pipeline.events.decoding:decode",
        inputs | fold_inputs,
        {"kind": system.extractor, "families": system.families_by_decision} | fold_settings,
        **identity(system),
    )


def score(label: str, decoded: dict[str, Stage], tac_types: Sequence[str] = ()) -> Stage:
    """A corpus that is decoded whole may bring the gold that was released with it, whose scorer has no type list."""
    first, inputs = next(iter(decoded.values())), dict[str, Any](decoded=decoded)
    if "folds" not in first.inputs and not tac_types:
        inputs["corpus"] = first.inputs["corpus"]
    return Stage("score", label, "pipeline.events.assessment:assess", inputs, {"tac_types": list(tac_types) or None})


def shards_of(stages: dict[str, Stage]) -> dict[str, Shards]:
    return {name: Shards(stage) for name, stage in stages.items()}


def _fold_arguments(fold: Fold | None) -> tuple[dict[str, Any], dict[str, Any]]:
    return ({"folds": fold.split}, {"fold": fold.number}) if fold else ({}, {})


def _fold_label(fold: Fold | None) -> str:
    return f" fold {fold.number}" if fold else ""
