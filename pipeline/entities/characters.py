"""Chinese by character: the layers of a text's words, with a row for each character."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from features.columns import ranges
from pipeline.annotation.syntax import SCHEMA as WORDS
from pipeline.runtime.parquet import read_table

SCHEMA = WORDS.append(pa.field("starts_word", pa.bool_()))


def split(*, syntax: Path, documents: Path) -> pa.Table:
    """A syntax layer whose `word` is a character, or a run of Latin letters and digits. The rest is its word's."""
    table, texts = read_table(syntax), read_table(documents, ["doc_id", "text"]).to_pydict()
    if not len(table):
        return SCHEMA.empty_table()
    tokens, text_of = Tokens.of(table), dict(zip(texts["doc_id"], texts["text"], strict=True))
    words = tokens.word.to_list()
    text, sizes = "".join(words), np.array(list(map(len, words)))
    offsets, word = ranges(tokens.begin, tokens.begin + sizes)
    for row in np.flatnonzero(tokens.end - tokens.begin != sizes):  # wrapped, or with markup inside
        source, at = text_of[table["doc_id"][row].as_py()], tokens.begin[row]
        for place, character in enumerate(words[row], int(np.searchsorted(word, row))):
            offsets[place] = max(source.find(character, at, tokens.end[row]), at)
            at = offsets[place] + 1
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    is_latin = np.array([chr(code).isalnum() for code in range(128)] + [False])[codes.clip(max=128)]
    starts_word = np.diff(word, prepend=-1) > 0
    firsts = np.flatnonzero(starts_word | ~is_latin | ~np.roll(is_latin, 1))
    stops, rows, starts_word = np.append(firsts[1:], len(text)), word[firsts], starts_word[firsts]
    governor = np.flatnonzero(starts_word)[rows + table["head"].to_numpy()[rows]]
    columns = {
        "begin": offsets[firsts],
        "end": offsets[stops - 1] + 1,
        "word": pa.array([text[a:b] for a, b in zip(firsts.tolist(), stops.tolist(), strict=True)]).dictionary_encode(),
        "head": np.where(table["head"].to_numpy()[rows] == 0, 0, governor - np.arange(len(rows))),
        "starts_word": starts_word,
    }
    return pa.table(_repeated(table, starts_word) | columns, SCHEMA)


def spread(*, layer: Path, characters: Path) -> pa.Table:
    """Another layer of the same words."""
    return pa.table(_repeated(read_table(layer), read_table(characters, ["starts_word"])["starts_word"].to_numpy()))


def _repeated(table: pa.Table, starts_word: np.ndarray) -> dict[str, pa.ChunkedArray | np.ndarray]:
    """What a word starts, its first character alone does."""
    table = table.take(np.cumsum(starts_word) - 1)
    return {
        name: table[name].to_numpy() & starts_word if name.startswith("starts_") else table[name]
        for name in table.column_names
    }
