"""The stages that make the default extractor's weights for an ontology, and that teach them further."""

from collections.abc import Mapping
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from learners.calibration import Calibration
from pipeline.events.alignment import Found, rows_of
from pipeline.events.confidence import save_calibration
from pipeline.events.default import shipped
from pipeline.events.default.detector import Detector
from pipeline.events.default.marked import stored
from pipeline.events.default.mending import NOTHING
from pipeline.events.default.realis import UNTAUGHT
from pipeline.events.default.texts import Texts
from pipeline.events.examples import Question
from pipeline.events.extraction import matrix_of
from pipeline.events.system import METHOD_NEEDS, method_module
from pipeline.events.weights import Weights
from pipeline.ontologies.ingest import COUNTEREXAMPLES

METHOD = {"method": "default", "columns": METHOD_NEEDS["default"]}


def fit_nuggets(
    out: Path,
    *,
    corpora: Mapping[str, Path],
    layers: Mapping[str, Path],
    weights: Path,
    built_in: str | None,
    running: Mapping[str, Any] | None,
) -> None:
    """A built-in ontology also remembers the other corpora, and has mends, a cut-off and a calibration of its own."""
    texts, decided = Texts(corpora, layers), shipped.load(weights / "network")
    arrays, types = decided.arrays, list(definitions := texts.definitions("examples"))
    with threadpool_limits(1):
        examples = texts.marking(["examples"], types, arrays)
        detector = Detector.of(arrays, definitions, examples)
        if built_in:
            decided, own = shipped.load(weights / built_in), [name for name in corpora if name != "examples"]
            detector = replace(detector, mends=decided).warned(examples, texts.marking(["senses"], types, arrays))
            detector = detector.remembering(texts.marking(own, types, arrays))
        else:
            detector = detector.warned(examples)
    save_calibration(Calibration(**decided.facts["calibration"]), out)
    _save(detector.to_weights(), out, cut=decided.facts["cut"], running=running)


def copy_shipped(out: Path, *, weights: Path, decision: str) -> None:
    _save(shipped.load(weights / decision), out)


def train_decision(
    out: Path, *, corpora: Mapping[str, Path], layers: Mapping[str, Path], decision: str, families: list[str]
) -> None:
    """The shipped realis or hoppers, from corpora in which a mention without a hopper is alone."""
    texts = Texts(corpora, layers)
    found = [(doc_id, m._replace(hopper=m.hopper or f"alone {m.id}")) for doc_id, m in texts.mentions(*corpora)]
    untaught = UNTAUGHT if decision == "realis" else NOTHING
    shipped.save(_learned(untaught, texts, found, decision, families), out / decision)


def correct(
    out: Path,
    *,
    corpora: Mapping[str, Path],
    layers: Mapping[str, Path],
    start: Path,
    decision: str,
    families: list[str],
) -> None:
    """One decision's weights, after the marked rows of a sheet. Nothing else in the documents is taken as gold."""
    texts, weights = Texts(corpora, layers), Weights.load(start / decision)
    found = texts.mentions(*corpora)
    with threadpool_limits(1):
        if decision == "nuggets":
            marked = [*found, *texts.mentions(*corpora, table=COUNTEREXAMPLES)]
            detector = Detector.from_weights(weights).with_types(sorted({mention.type for _, mention in marked}))
            text = texts.marking(corpora, detector.types, detector.shipped, is_complete=False)
            cut, running = weights.facts["cut"], weights.facts["running"]
            right, wrong = stored(text.tokens, text.examples), stored(text.tokens, text.counterexamples)
            _save(detector.corrected(text, cut).to_weights(), out, cut=cut, running=running, right=right, wrong=wrong)
        else:
            held = {"right": stored(texts.tokens(*corpora), found)} if decision == "realis" else {}
            _save(_learned(weights, texts, found, decision, families) if found else weights, out, **held)


def _learned(weights: Weights, texts: Texts, found: Found, decision: str, families: list[str]) -> Weights:
    tokens = texts.tokens(*texts.corpora)
    question = Question(tokens, found, matrix_of(families, rows_of(decision, tokens, found)), {})
    return import_module(method_module(decision, "default")).learn(weights, question)


def _save(weights: Weights, out: Path, **facts: Any) -> None:
    Weights(weights.arrays, weights.facts | METHOD | facts).save(out)
