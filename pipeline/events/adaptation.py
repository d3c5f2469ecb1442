"""The merge stage of domain adaptation: an extra corpus joins the training data, in the target's types."""

import json
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.ontology import type_key
from pipeline.corpus.tables import document_table, documents_in, mention_table, mentions_in
from pipeline.errors import SluiceError
from pipeline.events.extra import EXTRA, SUMMARY, describe_extra
from pipeline.runtime.parquet import read_table, shard_files, write_table


def merge(out: Path, *, corpus: Path, extra: Path, test: Path | None = None) -> None:
    """The corpus's shards as they are, so that none is annotated again, and after them the extra corpus's.

    A type that the corpus lacks is left out, and so is a document whose text is scored. Both are counted.
    """
    for table in ("documents", "mentions"):
        shutil.copytree(corpus / table, out / table)
    types = {type_key(name): name for name in read_table(corpus / "mentions", ["type"])["type"].to_pylist()}
    scored = {
        " ".join(text.split())
        for folder in filter(None, (corpus, test))
        for text in read_table(folder / "documents", ["text"])["text"].to_pylist()
    }
    unmapped, counts = Counter[str](), Counter(documents=0, nuggets=0, scored_documents=0)
    for shard in shard_files(extra / "documents"):
        documents = documents_in(read_table(shard))
        kept = [document for document in documents if " ".join(document.text.split()) not in scored]
        mapped = {}
        for doc_id, found in mentions_in(read_table(extra / "mentions" / shard.name), (d.id for d in kept)).items():
            unmapped.update(mention.type for mention in found if type_key(mention.type) not in types)
            mapped[EXTRA + doc_id] = [
                m._replace(type=types[type_key(m.type)]) for m in found if type_key(m.type) in types
            ]
        counts.update(
            documents=len(kept), nuggets=sum(map(len, mapped.values())), scored_documents=len(documents) - len(kept)
        )
        write_table(out / "documents" / f"with-{shard.name}", document_table(replace(d, id=EXTRA + d.id) for d in kept))
        write_table(out / "mentions" / f"with-{shard.name}", mention_table(mapped))
    summary = {**counts, "unmapped": dict(unmapped.most_common())}
    if not counts["nuggets"]:
        raise SluiceError(f"The extra corpus adds nothing. {describe_extra(summary)} Name one that shares some types.")
    (out / SUMMARY).write_text(json.dumps(summary))
