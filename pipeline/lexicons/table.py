"""A lexicon on disk: words, and the entries that they point to. Both are memory-mapped, so opening one is free."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.errors import FileError
from pipeline.lexicons.kinds import ENTRIES, WORDS

PACKED = pa.dictionary(pa.int32(), pa.binary())
"""The type of a column of vectors, each of which a shard stores once. `features.vectors` reads them."""


def write_lexicon(folder: Path, words: Sequence[str], entries: pa.Table, rows: np.ndarray | None = None) -> None:
    """`rows` gives each word's entry, where words share them."""
    rows = np.arange(len(words)) if rows is None else rows
    index = pa.table({"word": pa.array(words, pa.string()), "row": pa.array(rows, pa.int32())})
    for name, table in ((WORDS, index), (ENTRIES, entries)):
        with pa.ipc.new_file(str(folder / name), table.schema) as file:
            file.write_table(table.combine_chunks())


def look_up(folder: Path, spellings: Sequence[pa.Array], schema: pa.Schema) -> pa.Table:
    """For each token, the entry of the first of its spellings that has one, or else empty values."""
    words = _mapped(folder / WORDS)
    words = words.filter(pc.is_in(words["word"], pc.unique(pa.concat_arrays(spellings))))  # millions, perhaps
    places = pc.coalesce(*(pc.index_in(spelling, words["word"]) for spelling in spellings))
    rows = words["row"].take(places).combine_chunks().dictionary_encode(null_encoding="encode")
    entries = _mapped(folder / ENTRIES).take(rows.dictionary)
    return pa.table([_encoded(entries[field.name], field.type).take(rows.indices) for field in schema], schema=schema)


def strings(tokens: pa.Table, column: str) -> pa.Array:
    return tokens[column].cast(pa.string()).combine_chunks()


def _encoded(values: pa.ChunkedArray, kind: pa.DataType) -> pa.ChunkedArray:
    if pa.types.is_list(kind):
        return values.fill_null([]).cast(kind)
    return values.cast(kind.value_type).fill_null("").dictionary_encode()


def _mapped(path: Path) -> pa.Table:
    try:
        return pa.ipc.open_file(pa.memory_map(str(path))).read_all()
    except (pa.ArrowInvalid, OSError):
        raise FileError(path, "is damaged. Delete its folder, and build or copy it again.") from None
