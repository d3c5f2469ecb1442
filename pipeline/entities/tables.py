"""Entity mentions as an Arrow table, which is how they pass between stages."""

from collections.abc import Sequence

import pyarrow as pa

from pipeline.entities.mention import Named

NAMED = pa.schema(
    {
        "doc_id": pa.string(),
        "begin": pa.int32(),
        "end": pa.int32(),
        "text": pa.string(),
        "type": pa.string(),
        "kind": pa.string(),
        "link": pa.string(),
        "confidence": pa.float64(),
    }
)


def named_table(mentions: Sequence[Named]) -> pa.Table:
    return pa.table(list(zip(*mentions, strict=True)), schema=NAMED) if mentions else NAMED.empty_table()


def named_in(table: pa.Table) -> list[Named]:
    return list(map(Named, *(table[name].to_pylist() for name in Named._fields)))
