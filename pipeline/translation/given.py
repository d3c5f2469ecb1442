"""A user's own translations: one file for each document, with one line for each of its lines."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.folders import document_id, files_under, is_source
from pipeline.corpus.markup import is_markup, passages
from pipeline.corpus.sources import read_source
from pipeline.corpus.tables import documents_in
from pipeline.errors import FileError
from pipeline.runtime.parquet import read_table, shard_files, write_table
from pipeline.translation.segments import Segment, segment_table

LANGUAGE_MARKS = {"en", "eng", "english", "es", "spa", "spanish", "zh", "zho", "cmn", "chinese"}

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_TAG = re.compile(r"</?[a-z][^<>]*+>", re.IGNORECASE)

logger = logging.getLogger(__name__)


def read_translations(out: Path, *, source: Path, translations: Path, encoding: str) -> None:
    shards = {shard.name: documents_in(read_table(shard)) for shard in shard_files(source / "documents")}
    files = files_for((document.id for documents in shards.values() for document in documents), translations)
    for name, documents in shards.items():
        segments = (each for document in documents for each in segments_of(document, files[document.id], encoding))
        write_table(out / name, segment_table(segments))


def files_for(doc_ids: Iterable[str], folder: Path) -> dict[str, Path]:
    """The file that is named as the document is, or else the one whose name differs by a language, as `ENG_7` does."""
    exact, unmarked = defaultdict(list), defaultdict(list)
    for path in filter(is_source, files_under(folder) if folder.is_dir() else [folder]):
        exact[document_id(path)].append(path)
        unmarked[_unmarked(document_id(path))].append(path)
    owners: dict[Path, str] = {}
    matches = {doc_id: exact[doc_id] or unmarked[_unmarked(doc_id)] for doc_id in sorted(doc_ids)}
    if missing := [doc_id for doc_id, found in matches.items() if not found]:
        problem = f'has no translation of {len(missing)} of the {len(matches)} documents, such as "{missing[0]}".'
        raise FileError(folder, f"{problem} Add {missing[0]}.txt.")
    for doc_id, (path, *others) in matches.items():
        if others:
            names = ", ".join(str(each.relative_to(folder)) for each in (path, *others))
            raise FileError(folder, f'has {len(others) + 1} translations of "{doc_id}": {names}. Keep one.')
        if owners.setdefault(path, doc_id) != doc_id:
            raise FileError(path, f'could translate "{owners[path]}" or "{doc_id}". Name each file as its document.')
    return {doc_id: path for path, doc_id in owners.items()}


def segments_of(document: Document, path: Path, encoding: str) -> Iterator[Segment]:
    """A line of markup alone stays the source's. A line of prose gets the source's tags unless it has its own."""
    lines = _lines(document.text)
    translated = [line[1].strip() for line in _lines(read_source(path, encoding=encoding).text)]
    prose, marked_up, untranslated = _prose(document), is_markup(document.text), []
    if marked_up and lines[len(translated) :] and not prose[lines[len(translated)].start() :].strip():
        lines = lines[: len(translated)]  # the closing tags were left empty
    if len(lines) != len(translated):
        problem = f'has {len(translated)} lines, but its source "{document.id}" has {len(lines)}.'
        raise FileError(path, f"{problem} Give one line for each source line, empty lines and markup included.")
    if len(prose.split()) > 1 and translated == [line[1].strip() for line in lines]:
        logger.warning("%s is the same as its source. Is it a translation into English?", path)
    for number, (line, english) in enumerate(zip(lines, translated, strict=True), 1):
        begin, end = line.span(1)
        words = prose[begin:end]
        if not words.strip() and (line[1].strip() or not english):
            continue
        if not english:
            untranslated.append(number)
        if marked_up and words.strip() and not _TAG.search(english):
            begin, end = end - len(words.lstrip()), begin + len(words.rstrip())
        yield Segment(document.id, begin, end, english)
    if untranslated:
        problem = f"is empty, so no event is found in its source. The file has {len(untranslated)} such."
        logger.warning("%s", FileError(path, problem, untranslated[0]))


def _lines(text: str) -> list[re.Match[str]]:
    """Less any empty ones at the end."""
    return list(_LINE.finditer(text.rstrip()))[:-1]


def _prose(document: Document) -> str:
    """The text with spaces for its markup and for what is not annotated."""
    parts, done = [], 0
    for begin, passage in passages(document):
        parts += [" " * (begin - done), passage]
        done = begin + len(passage)
    return "".join(parts).ljust(len(document.text))


def _unmarked(name: str) -> tuple[str, ...]:
    return tuple(part for part in re.split(r"[\W_]+", name.casefold()) if part not in LANGUAGE_MARKS)
