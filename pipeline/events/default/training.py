"""The stages that train the shipped weights for nuggets."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from features import Tokens
from features.vectors import matrix
from learners.calibration import Calibration
from learners.small_network import SmallNetwork, log_odds
from pipeline.encoders.layer import stored_vectors
from pipeline.events.default import shipped
from pipeline.events.default.detector import Detector
from pipeline.events.default.episodes import Episode, episodes
from pipeline.events.default.marking import RIGHT, Background
from pipeline.events.default.profiles import WIDTH, stems
from pipeline.events.default.texts import Texts
from pipeline.events.weights import Weights

EPISODES = {"news": 50, "practice": 90}  # for each half of the types
USUAL_SIZE = 10
ABOUT_THE_BEST = 0.98
SLIGHT = 0.01  # a weight that is not worth its bytes


def train_network(out: Path, *, corpora: Mapping[str, Path], layers: Mapping[str, Path]) -> None:
    """The cut-off and the calibration come from networks that judge the half of the types that they have not met."""
    texts, random = Texts(corpora, layers), np.random.default_rng(0)
    running = [name for name in corpora if name not in ("examples", "practice")]
    background = background_of(texts.tokens(*running))
    halves: dict[str, list[list[Episode]]] = {}
    for field, names in {"news": ["examples", *running], "practice": ["practice"]}.items():
        definitions = texts.definitions(names[0])
        text = texts.marking(names, list(definitions), background)
        half = np.unique([name.partition("_")[0] for name in definitions], return_inverse=True)[1] % 2
        drawn = (episodes(text, definitions, np.flatnonzero(half == side), EPISODES[field], random) for side in (0, 1))
        halves[field] = list(map(list, drawn))
    networks = [_network([e for each in halves.values() for e in each[side]], members=1) for side in (1, 0)]
    judged = {field: _judged(networks, each) for field, each in halves.items()}
    odds, is_right, golds = zip(*judged.values(), strict=True)
    facts = decided(np.concatenate(odds), np.concatenate(is_right), sum(golds))
    facts["held_out_f1"] = {field: _f1(*each, facts["cut"]) for field, each in judged.items()}
    network = _network([episode for each in halves.values() for side in each for episode in side], members=4)
    shipped.save(Weights({**network, **background}, facts), out / "network")


def train_mends(
    out: Path, *, corpora: Mapping[str, Path], layers: Mapping[str, Path], network: Path, ontology: str
) -> None:
    """What labelled text teaches a built-in ontology. The sentences' own words are not remembered, and so not shipped.

    They are learned in two parts, and the second is first judged, for the cut-off and the calibration.
    """
    texts, arrays = Texts(corpora, layers), shipped.load(network / "network").arrays
    types = list(definitions := texts.definitions("examples"))
    detector = Detector.of(arrays, definitions, texts.marking(["examples"], types, arrays))
    own = [name for name in corpora if name not in ("examples", "sentences")]
    detector = detector.taught(texts.marking(own, types, arrays))
    sentences = texts.marking(["sentences"], types, arrays)
    doc_ids = sentences.tokens.doc_id
    is_held = doc_ids.test(lambda name: name.startswith("random")) | (doc_ids.hashes % np.uint64(4) == 0)
    held = sentences.part(is_held)
    pairs, odds = detector.mended(sentences.part(~is_held)).scores(held.tokens.at(held.rows), held.profiles)
    judged = odds, held.labels[pairs] == RIGHT, int((held.labels == RIGHT).sum())
    facts = decided(*judged)
    mends = detector.mended(sentences).mends.arrays
    kept = Weights.of(mends["ids"], mends["weights"] * (abs(mends["weights"]) > SLIGHT), facts, dense=mends["dense"])
    shipped.save(replace(kept, facts=facts | {"held_out_f1": _f1(*judged, facts["cut"])}), out / ontology)


def background_of(tokens: Tokens) -> Background:
    """A stem's rarity runs from near 0 for the commonest to 1 for one that the text lacks."""
    counts = np.bincount(stems(tokens.lemma), minlength=WIDTH)
    found = {"rarity": (1 - np.log1p(counts) / np.log1p(len(tokens) / 10)).clip(0.05).astype(np.float32)}
    found["vector_width"] = np.array([matrix(tokens.vector).shape[1]])
    if (encoded := stored_vectors(tokens)) is not None:
        values = encoded.astype(np.float32)
        found |= {"encoding_mean": values.mean(axis=0), "encoding_scale": values.std(axis=0).clip(1e-3)}
    return found


def decided(odds: np.ndarray, is_right: np.ndarray, gold: int) -> dict[str, Any]:
    """The calibration, and the highest cut-off whose F1 is about the best, since a reader pays for each wrong row."""
    order = np.argsort(-odds, kind="stable")
    f1 = np.cumsum(is_right[order]) / (np.arange(len(order)) + 1 + gold)
    cut, likely = odds[order][np.argmax(f1 >= ABOUT_THE_BEST * f1.max())], odds > -4
    return {"cut": float(cut), "calibration": asdict(Calibration.fit(odds[likely], is_right[likely]))}


def _network(drawn: list[Episode], *, members: int) -> dict[str, np.ndarray]:
    features, labels = np.vstack([e.features for e in drawn]), np.concatenate([e.is_right for e in drawn])
    return SmallNetwork(members=members).fit(features, labels)


def _judged(networks: list[dict[str, np.ndarray]], halves: list[list[Episode]]) -> tuple[np.ndarray, np.ndarray, int]:
    usual = [(net, e) for net, half in zip(networks, halves, strict=True) for e in half if e.examples == USUAL_SIZE]
    odds = np.concatenate([log_odds(network, e.features[e.counts]) for network, e in usual])
    return odds, np.concatenate([e.is_right[e.counts] for _, e in usual]), sum(e.gold for _, e in usual)


def _f1(odds: np.ndarray, is_right: np.ndarray, gold: int, cut: float) -> float:
    return round(float(200 * is_right[odds >= cut].sum() / ((odds >= cut).sum() + gold)), 2)
