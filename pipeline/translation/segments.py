"""A translation is a table of segments: stretches of a source, each with the English that takes its place."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from pipeline.corpus.document import Document
from pipeline.corpus.tables import document_table, documents_in
from pipeline.runtime.parquet import read_table, shard_files, write_table

SCHEMA = pa.schema({"doc_id": pa.string(), "begin": pa.int32(), "end": pa.int32(), "english": pa.string()})


class Segment(NamedTuple):
    doc_id: str
    begin: int
    end: int
    english: str = ""


def segment_table(segments: Iterable[Segment]) -> pa.Table:
    return pa.Table.from_pylist([segment._asdict() for segment in segments], SCHEMA)


def read_segments(path: Path) -> dict[str, list[Segment]]:
    segments = defaultdict(list)
    for row in read_table(path).to_pylist():
        segments[row["doc_id"]].append(Segment(**row))
    return segments


def assemble(out: Path, *, source: Path, translation: Path) -> None:
    """The English documents, in the source's shards, and as `segments` where each one lies in them."""
    for table in ("documents", "segments"):
        (out / table).mkdir()
    for shard in shard_files(source / "documents"):
        segments = read_segments(translation / shard.name)
        english = [in_english(document, segments[document.id]) for document in documents_in(read_table(shard))]
        write_table(out / "documents" / shard.name, document_table(document for document, _ in english))
        write_table(out / "segments" / shard.name, segment_table(each for _, placed in english for each in placed))


def in_english(document: Document, segments: Sequence[Segment]) -> tuple[Document, list[Segment]]:
    """All that lies between the segments is kept, so posts, quotes and paragraphs stay what they were."""
    parts, placed, done, size = list[str](), [], 0, 0
    for segment in segments:
        between = document.text[done : segment.begin] or " " * bool(parts)  # Chinese sentences touch
        parts += [between, segment.english]
        done, size = segment.end, size + len(between) + len(segment.english)
        placed.append(Segment(document.id, size - len(segment.english), size))
    text = "".join([*parts, document.text[done:]])
    before, after = (
        [0, *(offset for segment in side for offset in (segment.begin, segment.end)), len(whole)]
        for side, whole in ((segments, document.text), (placed, text))
    )
    hidden = np.interp(np.reshape(document.unannotated, (-1, 2)), before, after).round().astype(int).tolist()
    return replace(document, text=text, language="en", unannotated=tuple(map(tuple, hidden))), placed
