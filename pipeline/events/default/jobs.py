"""Learning from a corrected sheet, as the command line runs it."""

from pathlib import Path

from pipeline.errors import SluiceError
from pipeline.events import graph, model_graph
from pipeline.events.default.graph import corrected
from pipeline.events.jobs import check_model_target, dataless_variant
from pipeline.events.system import DECISIONS
from pipeline.models import copy_model
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import Stage


def train_from_corrections(
    corrections: Stage, system_name: str | None, ontology: str | Path | None, folder: Path, cache: Cache
) -> None:
    """Store a model that starts as the default extractor of the ontology, and learns from the marked rows alone."""
    system = dataless_variant(system_name, ontology)
    if any(decision.method != "default" for decision in system.decisions.values()):
        raise SluiceError(f'"{system.name}" does not learn from a sheet. Leave out --system, or use --system neural.')
    cache.build_all(corrections)  # a faulty sheet is refused before the slow work
    start = model_graph.fitted(system)
    untaught = graph.train(corrections, system, 0)  # which has the calibration, and any encoder
    weights = untaught | {name: corrected(corrections, system, name, start) for name in DECISIONS}
    cache.build_all(model := model_graph.assembled(system, weights, untaught["nuggets"], "en"))
    check_model_target(folder)
    copy_model(cache.path(model), folder.resolve())
