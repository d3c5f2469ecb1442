"""Training and judging as the command line runs them: the same stages as Luigi's, in a straight line."""

import logging
from collections import Counter
from pathlib import Path
from typing import Any

from pipeline.events.jobs import check_model_target, check_seed
from pipeline.events.manifest import read_manifest
from pipeline.models import copy_model
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage
from pipeline.slots import graph, model_graph
from pipeline.slots.system import SEEN, SlotSystem

logger = logging.getLogger(__name__)


def train_model(
    corpus: Stage, system: SlotSystem, folder: Path, cache: Cache, *, dev: Stage | None = None, seed: int = 0
) -> None:
    from pipeline.slots.validator import Validator

    check_seed(seed)
    model = model_graph.model(corpus, system, seed, dev)
    cache.build_all(*graph.encoders_of([system]), corpus, *([graph.held_out(corpus, dev)] if dev else []), model)
    check_model_target(folder)
    copy_model(cache.path(model), folder.resolve())
    if not system.network and not (facts := Validator.load(folder).classifiers[SEEN].facts)["trusted"]:
        logger.warning(
            "%s will reject nothing: no slot has %d examples and %d%% precision on its rejections. "
            "Add assessments, or train linear or neural, which need fewer.",
            folder,
            *facts["sweep"][0][:2],
        )


def open_model(folder: Path) -> dict[str, Any]:
    """The manifest of a model that is whole, and whose features are still what they were."""
    from pipeline.slots.model import check_features

    check_features(folder, manifest := read_manifest(folder, "slots"))
    return manifest


def judge(claims: Stage, model: Path, cache: Cache) -> dict[str, tuple[bool, float | None]]:
    """Whether to keep each claim, and the probability that it is correct, which needs a classifier for its slot."""
    from pipeline.slots.claims import read_claims
    from pipeline.slots.verdicts import read_verdicts

    cache.build_all(claims, stage := model_graph.judge(claims, model, open_model(model)))
    verdicts = read_verdicts(cache.path(stage))
    if spared := Counter(claim.slot for claim in read_claims(cache.path(claims)) if not verdicts[claim.id].trusted):
        counts = ", ".join(f"{slot} ({count:,})" for slot, count in sorted(spared.items()))
        logger.warning(
            "%s has no classifier that it trusts for these slots, so their claims are kept: %s.", model, counts
        )
    return {name: (verdict.keep, verdict.score) for name, verdict in verdicts.items()}
