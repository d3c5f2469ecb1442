"""Word2vec and GloVe files, read through gensim once and kept at one byte a dimension."""

import zlib
from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.errors import FileError
from pipeline.lexicons.kinds import vector_format
from pipeline.lexicons.table import write_lexicon

BATCH = 2**14


def convert_sample(out: Path, *, nltk_data: Path) -> None:
    convert(out, source=nltk_data / "word2vec_sample" / "pruned.word2vec.txt")


def convert(out: Path, *, source: Path) -> None:
    from gensim.models import KeyedVectors

    try:
        options = vector_format(source)._asdict()
        loaded = KeyedVectors.load_word2vec_format(str(source), unicode_errors="replace", **options)
    except (EOFError, ValueError, OSError, zlib.error):
        problem = "is cut short, or has a vector of another size than the rest. Copy or download it again."
        raise FileError(source, problem) from None
    except (MemoryError, OverflowError):
        raise FileError(source, "announces more vectors than fit in memory. Is its first line right?") from None
    packed = np.empty(loaded.vectors.shape, np.int8)
    for start in range(0, len(packed), BATCH):
        batch = loaded.vectors[start : start + BATCH]
        if not np.isfinite(batch).all():
            word = loaded.index_to_key[start + np.isfinite(batch).all(axis=1).argmin()]
            raise FileError(source, f'the vector of "{word}" has a value that is not a finite number. Remove it.')
        packed[start : start + BATCH] = quantised(batch)
    vectors = pa.Array.from_buffers(pa.binary(packed.shape[1]), len(packed), [None, pa.py_buffer(packed)])
    write_lexicon(out, loaded.index_to_key, pa.table({"vector": vectors}))


def quantised(vectors: np.ndarray) -> np.ndarray:
    """Only directions are kept, so each vector is scaled to fill the range of a byte."""
    largest = np.abs(vectors).max(axis=1, keepdims=True)
    return np.rint(vectors / np.where(largest > 0, largest, 1) * 127).astype(np.int8)
