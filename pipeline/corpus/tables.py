"""Documents and mentions as Arrow tables, which is how they pass between stages."""

from collections.abc import Iterable, Mapping, Sequence

import pyarrow as pa

from pipeline.corpus.document import Document, Mention, Span

SPANS = pa.list_(pa.struct([("begin", pa.int32()), ("end", pa.int32())]))
DOCUMENTS = pa.schema(
    {"doc_id": pa.string(), "text": pa.string(), "language": pa.string(), "genre": pa.string(), "unannotated": SPANS}
)
MENTIONS = pa.schema(
    {
        "doc_id": pa.string(),
        "id": pa.string(),
        "spans": SPANS,
        "text": pa.string(),
        "type": pa.string(),
        "realis": pa.string(),
        "hopper": pa.string(),
        "confidence": pa.float64(),
    }
)


def document_table(documents: Iterable[Document]) -> pa.Table:
    """The documents without their mentions: what a system may see."""
    fields = DOCUMENTS.names[1:]
    rows = [{"doc_id": document.id} | {name: getattr(document, name) for name in fields} for document in documents]
    return pa.Table.from_pylist(rows, DOCUMENTS)


def documents_in(table: pa.Table) -> list[Document]:
    return [
        Document(row["doc_id"], row["text"], row["language"], row["genre"], unannotated=_spans(row["unannotated"]))
        for row in table.to_pylist()
    ]


def mention_table(mentions: Mapping[str, Sequence[Mention]]) -> pa.Table:
    rows = [{"doc_id": doc_id, **mention._asdict()} for doc_id, found in mentions.items() for mention in found]
    return pa.Table.from_pylist(rows, MENTIONS)


def mentions_in(table: pa.Table, doc_ids: Iterable[str]) -> dict[str, list[Mention]]:
    """The mentions of these documents in the table's order, with an empty list for a document that has none."""
    mentions: dict[str, list[Mention]] = {doc_id: [] for doc_id in doc_ids}
    for row in table.select(MENTIONS.names).to_pylist():
        if (doc_id := row.pop("doc_id")) in mentions:
            mentions[doc_id].append(Mention(**{**row, "spans": _spans(row["spans"])}))
    return mentions


def _spans(spans: list[dict[str, int]]) -> tuple[Span, ...]:
    return tuple((span["begin"], span["end"]) for span in spans)
