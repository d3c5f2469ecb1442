"""Practice for the network: many small ontologies drawn from labelled text, each judging text that it has not seen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pipeline.events.default.marking import RIGHT, Marking, anchors_of, definition_stems
from pipeline.events.default.memory import Pairs
from pipeline.events.default.profiles import is_meaningful, taken

SIZES = (2, 5, 10, 10, 10, 20, 1000)  # examples of each type
ASKED = 1_500  # words, at most


class Episode(NamedTuple):
    features: np.ndarray
    is_right: np.ndarray
    counts: np.ndarray  # whether a row counts in a score, where a trigger counts once
    gold: int
    examples: int  # of each type


def episodes(
    text: Marking, definitions: Mapping[str, str], kinds: np.ndarray, count: int, random: np.random.Generator
) -> Iterator[Episode]:
    """The ontologies have some of the types `kinds`, with examples from some documents. The rest are asked about.

    An ontology's own sentences are never asked about, since they are much denser in events than text is.
    """
    whole, rows = text.memory(definition_stems(definitions, text.background["rarity"]))
    words = text.tokens.at(text.rows)
    is_written, is_counter = (words.doc_id.test(lambda name, p=part: p in name) for part in ("example.", ".counter"))
    is_anchor = np.isin(text.rows, anchors_of(text.triggers))
    parents = np.array([name.partition("_")[0] for name in text.types])
    for _ in range(count):
        size, has_negatives = random.choice(SIZES), random.random() < 0.4
        groups = np.unique(parents[kinds])
        chosen = kinds[np.isin(parents[kinds], random.permutation(groups)[: random.choice([1, 1, 2, len(groups)])])]
        is_source = is_written | (random.random(text.documents.max() + 1) < 0.6)[text.documents]
        if is_written.any() and size < SIZES[-1] and random.random() < 0.7:
            is_source = is_written
        kept = np.zeros(len(rows), bool)
        for kind in chosen:
            kept[
                random.permutation(np.flatnonzero((whole.type == kind) & whole.is_example & is_source[rows]))[:size]
            ] = 1
        is_read = np.isin(words.sentence, words.sentence[rows[kept]])
        if has_negatives or size == SIZES[-1]:
            is_read |= is_source & (is_counter | (size == SIZES[-1]) | ~is_written.any())
        kept |= ~whole.is_example & np.isin(whole.type, chosen) & is_read[rows]
        is_chosen = np.isin(np.arange(whole.size), chosen)
        memory = replace(whole.only(kept), definitions=whole.definitions.multiply(is_chosen[:, None]).tocsr())
        free = np.flatnonzero(~is_source & is_meaningful(words))
        asked = np.sort(random.permutation(free)[:ASKED])
        profiles, is_right = taken(text.profiles, asked), (text.labels[asked] == RIGHT) & is_chosen
        affinities = memory.affinities(profiles)
        if len((pairs := Pairs(*np.nonzero(memory.shortlist(affinities).T)[::-1])).word):
            counts, gold = is_anchor[asked[pairs.word]] | ~is_right[pairs], int(is_right[is_anchor[asked]].sum())
            yield Episode(memory.compare(profiles, pairs, affinities), is_right[pairs], counts, gold, int(size))
