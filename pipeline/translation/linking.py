"""The link stage: for each word of a text, its likeliest partners in the translation. All systems share it."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spans import covering
from pipeline.encoders.layer import COLUMN, stored_vectors
from pipeline.runtime.parquet import read_table
from pipeline.translation.affinity import AFFINITIES, COLUMNS, TRIGGER_CLASSES, Words

PARTNERS = 3  # for when other nuggets have taken the best
MAX_WORDS = 400  # a longer segment is cut into equal parts, since each word is held against each other one
PARTNER = pa.struct([("begin", pa.int32()), ("end", pa.int32()), ("affinity", pa.float64())])
SCHEMA = pa.schema(
    {"doc_id": pa.string(), "begin": pa.int32(), "end": pa.int32(), "class": pa.string(), "partners": pa.list_(PARTNER)}
)


def link(*, origin: Mapping[str, Path], target: Mapping[str, Path], projection: str) -> pa.Table:
    """A side has its `segments`, `syntax` and perhaps `encoding`. A partner is a word that can be a trigger."""
    (tokens, words, segments), (other_tokens, others, other_segments) = _read(origin), _read(target)
    begins, ends = other_tokens.begin.tolist(), other_tokens.end.tolist()
    partners: list[list[tuple[int, int, float]]] = [[] for _ in range(len(tokens))]
    for segment, other_segment in zip(segments, other_segments, strict=True):
        for rows, other_rows in _parts(tokens, segment, other_tokens, other_segment):
            own, other = words.take(rows), others.take(other_rows)
            allowed = np.flatnonzero(np.isin(other.classes, TRIGGER_CLASSES))
            affinities = AFFINITIES[projection](own, other)[:, allowed].round(6)
            for row, scores in zip(rows, affinities, strict=True):
                best = np.argsort(-scores, kind="stable")[:PARTNERS]
                found = zip(other_rows.start + allowed[best], scores[best].tolist(), strict=True)
                partners[row] = [(begins[at], ends[at], score) for at, score in found]
    return pa.table(
        [tokens.doc_id.to_list(), tokens.begin, tokens.end, words.classes.tolist(), partners], schema=SCHEMA
    )


def _read(side: Mapping[str, Path]) -> tuple[Tokens, Words, list[range]]:
    tokens = read_tokens({name: path for name, path in side.items() if name != "segments"}, [*COLUMNS, COLUMN])
    if (vectors := stored_vectors(tokens)) is not None and len(tokens):
        vectors = vectors.astype(np.float32)
        for start, stop in pairwise(tokens.table.document_bounds.tolist()):
            vectors[start:stop] -= vectors[start:stop].mean(0)  # which is mostly the language
    segments = read_table(side["segments"]).to_pydict()
    first, stop = covering(tokens, segments["doc_id"], segments["begin"], segments["end"])
    return tokens, Words.of(tokens, vectors), list(map(range, first, stop))


def _parts(tokens: Tokens, rows: range, others: Tokens, other_rows: range) -> Iterator[tuple[range, range]]:
    """A segment and its translation by sentence, where they have as many."""
    own, other = _sentences(tokens, rows), _sentences(others, other_rows)
    for pair in zip(own, other, strict=True) if len(own) == len(other) else [(rows, other_rows)]:
        count = -(-max(map(len, pair)) // MAX_WORDS)
        for part in range(count):
            first, second = (side[len(side) * part // count : len(side) * (part + 1) // count] for side in pair)
            if first and second:
                yield first, second


def _sentences(tokens: Tokens, rows: range) -> list[range]:
    bounds = tokens.table.sentence_bounds
    inner = bounds[np.searchsorted(bounds, rows.start, "right") : np.searchsorted(bounds, rows.stop)]
    return [range(*each) for each in pairwise([rows.start, *inner.tolist(), rows.stop])]
