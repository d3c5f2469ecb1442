"""The graph of the slot systems, declared once: features and reading -> train -> judge -> score."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pipeline.encoders import stages as encoders
from pipeline.events.graph import layers, shards_of
from pipeline.families import identity_of
from pipeline.runtime.stage import Input, Shards, Stage
from pipeline.slots.system import SlotSystem, method_module


@cache
def features(corpus: Stage, family: str) -> Stage:
    inputs: dict[str, Any] = {"layers": shards_of(layers(corpus, [family])), "claims": Shards(corpus, "claims")}
    function = "pipeline.slots.extraction:extract_family"
    return Stage("features", f"{corpus.label} {family}", function, inputs, {"family": family}, **identity_of([family]))


def matrix(corpus: Stage, system: SlotSystem) -> Stage:
    families = {name: features(corpus, name) for name in sorted(system.families)}
    label = f"{corpus.label} {system.name}"
    return Stage("matrix", label, "pipeline.events.extraction:join_families", {"families": families})


def encoder(system: SlotSystem) -> Stage:
    return encoders.pretrained("encoder", system.network["encoder"], "fetch_answerer")


def encoders_of(systems: Sequence[SlotSystem]) -> list[Stage]:
    """To fetch before the slow work, since a name may be mistyped."""
    return [encoder(system) for system in systems if system.network]


def reading(corpus: Stage, system: SlotSystem, network: Input) -> Stage:
    return Stage(
        "read",
        corpus.label,
        "pipeline.slots.neural.reading:read",
        {"layers": shards_of(layers(corpus, [])), "claims": Shards(corpus, "claims"), "encoder": network},
        encoders.running(system.network),
        parallel_from=encoders.parallel_from(system.network),
    )


def examples(corpus: Stage, system: SlotSystem, network: Input | None = None) -> dict[str, Input]:
    """What a system reads of a corpus. A stored model brings its own `network`."""
    read = {"reading": reading(corpus, system, network or encoder(system))} if system.network else {}
    return {"corpus": corpus, "matrix": matrix(corpus, system), **read}


def held_out(corpus: Stage, test: Stage) -> Stage:
    inputs = {"corpus": corpus, "test": test}
    return Stage("check", f"{test.label} is held out", "pipeline.slots.checks:refuse_shared", inputs)


def enough_documents(corpus: Stage, folds: int) -> Stage:
    function = "pipeline.slots.checks:check_folds"
    return Stage("check", f"{corpus.label} has {folds} folds", function, {"corpus": corpus}, {"folds": folds})


def train(corpus: Stage, system: SlotSystem, seed: int, dev: Stage | None = None) -> Stage:
    inputs = {"claims": examples(corpus, system)} | ({"dev": examples(dev, system)} if dev else {})
    return _learning("train", "", "train", system, inputs, seed=seed)


def judge_fold(corpus: Stage, system: SlotSystem, seed: int, fold: int, folds: int) -> Stage:
    inputs = {"claims": examples(corpus, system)}
    return _learning("judge", f" fold {fold}", "judge_fold", system, inputs, seed=seed, fold=fold, folds=folds)


def judge_unseen(corpus: Stage, test: Stage, system: SlotSystem, seed: int, size: int) -> Stage:
    inputs = {"claims": examples(corpus, system), "test": examples(test, system)}
    return _learning("judge", " unseen slots", "judge_unseen", system, inputs, seed=seed, size=size)


def judge(corpus: Stage, system: SlotSystem, validator: Input, network: Input | None = None) -> Stage:
    inputs: dict[str, Any] = {"validator": validator, "claims": examples(corpus, system, network)}
    label, method = f"{system.name} {corpus.label}", method_module(system.method)
    return Stage("judge", label, "pipeline.slots.training:judge", inputs, modules=(method,))


def score(label: str, corpus: Stage, judged: Sequence[Stage], system: SlotSystem) -> Stage:
    inputs: dict[str, Any] = {"corpus": corpus, "judged": {str(at): stage for at, stage in enumerate(judged, 1)}}
    settings = {"only_conservative": system.only_conservative}
    return Stage("score", label, "pipeline.slots.assessment:assess", inputs, settings)


def _learning(
    kind: str, label: str, function: str, system: SlotSystem, inputs: dict[str, Any], **settings: int
) -> Stage:
    return Stage(
        kind,
        system.name + label,
        f"pipeline.slots.training:{function}",
        inputs,
        {"system": system.to_json(), **settings},
        modules=(method_module(system.method),),
        preload=("sklearn.svm", "scipy.optimize"),
    )
