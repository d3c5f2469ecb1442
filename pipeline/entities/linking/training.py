"""Training a linker on the names of a corpus, or of all but one fold."""

from pathlib import Path

from pipeline.annotation.reading import read_tokens
from pipeline.entities.kb.index import KnowledgeBase
from pipeline.entities.linking.linker import Linker
from pipeline.entities.tables import named_in
from pipeline.events.folds import documents_of
from pipeline.runtime.parquet import read_table


def train(
    out: Path,
    *,
    corpus: Path,
    syntax: Path,
    method: str,
    language: str,
    kb: Path | None = None,
    folds: Path | None = None,
    fold: int | None = None,
) -> None:
    held_out = set(documents_of(folds, fold))
    names = [name for name in named_in(read_table(corpus / "names")) if name.doc_id not in held_out]
    linker = Linker(method, language, KnowledgeBase.open(kb) if kb else None)
    linker.fit(read_tokens({"syntax": syntax}, ["word"]), names).save(out)
