"""What is special to forums: a post's author is a mention, and quotes can be left out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.markup import is_markup, quotes
from pipeline.corpus.tables import document_table, documents_in
from pipeline.entities.formats.regions import outside
from pipeline.entities.mention import NAME, NIL, Named
from pipeline.entities.tables import named_in, named_table
from pipeline.runtime.parquet import read_table, shard_files, write_table

_AUTHOR = re.compile(r"""<post(?=\s)[^<>]*?\sauthor\s*=\s*(["'])((?:(?!\1)[^<>])*+)\1""", re.IGNORECASE)


def authors(document: Document) -> list[Named]:
    """They lie in the markup, where no tagger looks. A user's name is no entry of a knowledge base."""
    return outside(_authors(document), {document.id: document.unannotated}) if is_markup(document.text) else []


def leave_out_quotes(out: Path, *, corpus: Path) -> None:
    """The same corpus, whose quotes are neither read nor scored."""
    for table in ("documents", "names"):
        (out / table).mkdir()
    for shard in shard_files(corpus / "documents"):
        documents = documents_in(read_table(shard))
        quoted = {each.id: tuple(quotes(each.text)) if is_markup(each.text) else () for each in documents}
        hidden = [replace(each, unannotated=tuple(sorted(each.unannotated + quoted[each.id]))) for each in documents]
        write_table(out / "documents" / shard.name, document_table(hidden))
        names = outside(named_in(read_table(corpus / "names" / shard.name)), quoted)
        write_table(out / "names" / shard.name, named_table(names))


def _authors(document: Document) -> Iterator[Named]:
    for post in _AUTHOR.finditer(document.text):
        if name := post[2].strip():
            begin = post.start(2) + post[2].index(name)
            yield Named(document.id, begin, begin + len(name), name, "PER", NAME, NIL)
