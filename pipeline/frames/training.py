"""Learning the frame parser from FrameNet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from features.arguments import Candidates
from features.columns import ranges, running_count
from learners.ranker import Ranker
from pipeline.annotation.spans import heads_of
from pipeline.frames.framenet import UNITS
from pipeline.frames.gold import Gold, numbered
from pipeline.frames.lexicon import Entry, Lexicon, Options, split_words, word_class
from pipeline.frames.parser import FrameParser, all_candidates, usage
from pipeline.runtime.parquet import read_table

PATH_SHARE, PATH_COUNT = 0.04, 3  # how often a path must lead to an element
SILENT_SHARE, SILENT_COUNT = 0.15, 10  # a usage is silent if it is this common, and a target less often than this


def train(out: Path, *, corpus: Path, layers: Mapping[str, Path], parts: Sequence[str]) -> None:
    gold, units = Gold.read(corpus, layers, parts), read_table(corpus / UNITS).to_pylist()
    names = sorted({*(unit["frame"] for unit in units), *gold.frames.vocabulary.strings})
    frames = numbered(gold.frames, names)
    parser = FrameParser(names, ["", *sorted(gold.roles.vocabulary.strings)], _lexicon(units, gold, names))
    options = parser.lexicon.options(gold.tokens)
    parser.silent = _silent_usages(gold, options)
    question = parser.ask_frames(gold.targets, options, gold.is_example)
    parser.rankers["frames"] = Ranker(bits=22, epochs=10, rate=0.1, dropout=0.3).fit(*question, frames)

    roles = numbered(gold.roles, parser.roles)
    parser.frame_roles = [[0, *np.unique(roles[frames[gold.which] == frame]).tolist()] for frame in range(len(names))]
    candidates = all_candidates(gold.targets)
    parser.paths = _fruitful_paths(candidates.path, _labels(candidates, gold, roles) > 0)
    candidates = parser.candidates(gold.targets)
    question = parser.ask_roles(candidates, frames, gold.is_example)
    parser.rankers["roles"] = Ranker(bits=23, epochs=6, prune=0.08).fit(*question, _labels(candidates, gold, roles))
    parser.save(out)


def _lexicon(units: list[dict[str, Any]], gold: Gold, frames: list[str]) -> Lexicon:
    """The lexical units, and what our lemmatiser and tagger make of the full texts' targets."""
    examples: Counter[tuple[str, str, str]] = Counter()
    for unit in units:
        examples[split_words(unit["words"]), unit["name"].rpartition(".")[2], unit["frame"]] += unit["examples"]
    seen = np.flatnonzero(gold.is_one_word & ~gold.is_example)
    columns = (gold.targets.lemma, word_class(gold.targets), gold.frames)
    examples.update(dict.fromkeys(zip(*(column.take(seen).to_list() for column in columns), strict=True), 0))
    numbers = {frame: number for number, frame in enumerate(frames)}
    return Lexicon(sorted(Entry(words, kind, numbers[frame], n) for (words, kind, frame), n in examples.items()))


def _silent_usages(gold: Gold, options: Options) -> list[str]:
    listed = gold.tokens.at(np.flatnonzero(options.exact & gold.annotated))
    usages = usage(listed)
    counts, hits = Counter(usages.to_list()), Counter(usages.take(np.isin(listed.index, gold.targets.index)).to_list())
    return sorted(name for name, count in counts.items() if count >= SILENT_COUNT and hits[name] < SILENT_SHARE * count)


def _labels(candidates: Candidates, gold: Gold, roles: np.ndarray) -> np.ndarray:
    """Each element's role goes to its head, or where the parse is wrong to the first candidate in its span."""
    rows, element = ranges(*(np.searchsorted(candidates.which, gold.which, side) for side in ("left", "right")))
    phrase, content = candidates.phrase.index[rows], candidates.content.index[rows]
    inside = np.flatnonzero((gold.starts[element] <= content) & (content < gold.stops[element]))
    is_head = phrase == heads_of(gold.tokens, gold.starts, gold.stops)[element]
    inside = inside[np.argsort(~is_head[inside], kind="stable")]
    best = inside[running_count(element[inside]) == 0]
    labels = np.zeros(len(candidates), np.int64)
    labels[rows[best]] = roles[element[best]]
    return labels


def _fruitful_paths(paths: np.ndarray, is_element: np.ndarray) -> list[int]:
    distinct, kinds, counts = np.unique(paths, return_inverse=True, return_counts=True)
    hits = np.bincount(kinds, is_element)
    return distinct[(hits >= PATH_COUNT) & (hits >= PATH_SHARE * counts)].tolist()
