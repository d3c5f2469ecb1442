"""The frame parser's scores on full texts that it was not trained on."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from evaluation.counts import Counts
from features.columns import ranges
from learners.ranker import NO_LABEL, Menus
from pipeline.frames.framenet import EXAMPLES
from pipeline.frames.gold import Gold, numbered
from pipeline.frames.lexicon import word_class
from pipeline.frames.parser import FrameParser

SCORES = "scores.json"


def score(
    out: Path, *, corpus: Path, layers: Mapping[str, Path], weights: Path, parts: Sequence[str], held_out: str
) -> None:
    """`parts` are those that were trained on."""
    parser, gold = FrameParser.load(weights), Gold.read(corpus, layers, [held_out])
    options, frames = parser.lexicon.options(gold.tokens), numbered(gold.frames, parser.frames)
    chosen = parser.choose_frames(gold.targets, options)
    trained_on = Gold.read(corpus, layers, [part for part in parts if part != EXAMPLES])
    commonest = _most_frequent_frames(parser, trained_on, gold, options.menus)
    ambiguous = np.diff(options.menus.bounds)[gold.targets.index] > 1
    found = parser.targets(gold.tokens, options).index
    found, wanted = found[gold.annotated[found]], np.unique(gold.targets.index)
    hits = int(np.isin(found, wanted).sum())
    shares = {
        "frame accuracy": (chosen == frames).mean(),
        "most frequent frame": (commonest == frames).mean(),
        "frame accuracy, ambiguous targets": (chosen == frames)[ambiguous].sum() / max(ambiguous.sum(), 1),
        "most frequent frame, ambiguous targets": (commonest == frames)[ambiguous].sum() / max(ambiguous.sum(), 1),
        "role F1, gold frames": _role_counts(parser, gold, frames, frames).score().f1,
        "role F1, chosen frames": _role_counts(parser, gold, chosen, frames).score().f1,
        "target precision": hits / len(found),
        "target recall": hits / len(wanted),
    }
    sizes = {"documents": len(gold.tokens.table.document_bounds) - 1, "targets": len(frames)}
    (out / SCORES).write_text(json.dumps(sizes | {name: 100 * share for name, share in shares.items()}))


def _most_frequent_frames(parser: FrameParser, trained_on: Gold, gold: Gold, menus: Menus) -> np.ndarray:
    """Of each target's menu, the frame that its lemma and class have most often in full texts, or else the first."""

    def words(of: Gold) -> list[tuple[str, str]]:
        return list(zip(of.targets.lemma.to_list(), word_class(of.targets).to_list(), strict=True))

    counts = Counter(zip(words(trained_on), numbered(trained_on.frames, parser.frames).tolist(), strict=True))
    allowed = (menus.labels[menus.bounds[row] : menus.bounds[row + 1]].tolist() for row in gold.targets.index)
    pairs = zip(words(gold), allowed, strict=True)
    return np.array([max(menu, key=lambda frame: counts[word, frame], default=NO_LABEL) for word, menu in pairs])


def _role_counts(parser: FrameParser, gold: Gold, chosen: np.ndarray, frames: np.ndarray) -> Counts:
    """An element is right if its frame and role are, and its head lies in the gold span."""
    known = np.flatnonzero((chosen != NO_LABEL) & (chosen < len(parser.frames)))
    which, heads, roles = parser.find_elements(gold.targets.at(gold.targets.index[known]), chosen[known])
    rows, element = ranges(*(np.searchsorted(known[which], gold.which, side) for side in ("left", "right")))
    right = (roles[rows] == numbered(gold.roles, parser.roles)[element]) & (chosen == frames)[gold.which[element]]
    hits = len(np.unique(rows[right & (gold.starts[element] <= heads[rows]) & (heads[rows] < gold.stops[element])]))
    return Counts(hits, len(which), hits, len(gold.which))
