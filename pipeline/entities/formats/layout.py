"""The format of an entity corpus, recognised from its files, and which of them are read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pipeline.corpus.folders import files_under
from pipeline.corpus.layout import Part, choose, find_parts
from pipeline.corpus.pairing import Sources, format_of
from pipeline.corpus.reading import files_of
from pipeline.corpus.releases import data_files
from pipeline.entities.formats import conll
from pipeline.entities.formats.identifiers import language_in
from pipeline.entities.formats.tab import mentions_by_line
from pipeline.entities.mention import Named
from pipeline.errors import FileError
from pipeline.languages import spelled

TAC, RICH_ERE, CONLL = "TAC table", "Rich ERE", "CoNLL"

_QUOTE_LIST = re.compile(r".*quoted?[_ -]?regions?.*\.(tsv|tab)", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    format: str
    files: Sequence[Path]  # the table, or the files of columns, or all those of `parts`
    quote_lists: Sequence[Path]
    parts: Sequence[Part] = ()
    lines: dict[int, Named] = field(default_factory=dict)  # the table's mentions in the language
    sources: Sequence[Path] = ()  # the table's documents
    skipped: Sequence[Path] = ()  # sources that were evidently not annotated

    @property
    def members(self) -> list[Path]:
        return [*self.files, *self.quote_lists, *self.sources]


def find_layout(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Layout:
    """`path` is a folder, or one file of annotations, whose sources are sought in its folder."""
    root = path.parent if path.is_file() else path
    everything = files_under(root)
    quote_lists = [file for file in everything if _QUOTE_LIST.fullmatch(file.name)]
    data = [file for file in data_files(root, everything) if not _QUOTE_LIST.fullmatch(file.name)]
    files = data if path == root else [path]

    def ending(*suffixes: str) -> list[Path]:
        return [file for file in files if file.name.lower().endswith(suffixes)]

    tables = [file for file in ending(".tab", ".tsv") if not conll.looks_like_conll(file)]
    gold = [file for file in tables if "gold" in file.name.lower()]
    if not gold and any(map(format_of, files)):
        parts = choose(find_parts(path, language=language), "training")
        return Layout(RICH_ERE, files_of(parts, encoding), quote_lists, parts)
    if not gold and (columns := ending(*conll.SUFFIXES)):
        return Layout(CONLL, columns, quote_lists)
    if tables := gold or tables:
        if tables[1:]:
            raise FileError(path, f"has {len(tables)} tables, such as {tables[0]} and {tables[1]}. Name one of them.")
        return _of_table(tables[0], Sources(root, data), quote_lists, encoding, language)
    if columns := list(filter(conll.looks_like_conll, files)):
        return Layout(CONLL, columns, quote_lists)
    advice = "Name a folder that holds a TAC table (*.tab) with its sources, Rich ERE, or CoNLL columns."
    raise FileError(path, f"{'has no entity annotations' if files else 'is empty'}. {advice}")


def _of_table(table: Path, sources: Sources, quote_lists: list[Path], encoding: str, language: str) -> Layout:
    """A table may cover three languages. A source that it does not name has no mentions, unless most are such."""

    def is_wanted(doc_id: str) -> bool:
        return language_in(doc_id) in (language, None)

    every = mentions_by_line(table, encoding)
    lines = {number: mention for number, mention in every.items() if is_wanted(mention.doc_id)}
    if every and not lines:
        others = sorted({language_in(mention.doc_id) or "" for mention in every.values()})
        problem = f"has no documents in {spelled(language)}: their ids mark them as {', '.join(map(spelled, others))}."
        raise FileError(table, f"{problem} Read it with --language {' or '.join(others)}.")
    first_lines = {mention.doc_id: number for number, mention in reversed(lines.items())}
    for name in sorted(first_lines.keys() - sources.by_id.keys(), key=first_lines.__getitem__):
        problem = f'the document "{name}" has no source: there is no {name}.txt or {name}.xml under {sources.folder}.'
        raise FileError(table, f"{problem} Add it, in a folder source/ beside the table.", first_lines[name])
    named = [sources.nearest(name, table) for name in first_lines]
    folders = {file.parent for file in named}
    unnamed = (files for name, files in sources.by_id.items() if name not in first_lines and is_wanted(name))
    rest = [file for files in unnamed for file in files if file.parent in folders]
    quiet, skipped = (rest, []) if len(rest) <= len(named) else ([], rest)
    return Layout(TAC, [table], quote_lists, lines=lines, sources=named + quiet, skipped=skipped)
