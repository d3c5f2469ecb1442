"""An encoder's vectors as a column of the tokens. What only reads them does not depend on the extra `neural`."""

import numpy as np
import pyarrow as pa

from features import Tokens

COLUMN = "encoding"


def packed(vectors: np.ndarray) -> pa.Array:
    kind = pa.binary(vectors.shape[1] * vectors.itemsize)
    return pa.Array.from_buffers(kind, len(vectors), [None, pa.py_buffer(vectors)])


def stored_vectors(tokens: Tokens) -> np.ndarray | None:
    """Those of the layer, if it was read."""
    if COLUMN not in tokens.table.arrow.column_names:
        return None
    column = tokens.table.arrow[COLUMN]
    size = column.type.byte_width
    parts = [np.frombuffer(c.buffers()[1], np.float16, len(c) * size // 2, c.offset * size) for c in column.chunks if c]
    return np.concatenate([np.empty(0, np.float16), *parts]).reshape(-1, size // 2)
