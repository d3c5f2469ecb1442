"""Unlabelled documents: text files, LDC sources, JSON Lines and CSV, each perhaps packed as `.gz`."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.corpus import csv_rows
from pipeline.corpus.articles import Article, Counts, has_texts, scan_csv
from pipeline.corpus.document import Document
from pipeline.corpus.findings import leniently, strictly
from pipeline.corpus.folders import SOURCE_SUFFIXES, by_document_id, document_id, files_under, is_source, same_id
from pipeline.corpus.markup import genre_of, is_markup
from pipeline.errors import FileError
from pipeline.runtime.files import read_text, unzipped
from pipeline.runtime.spool import Spool

MAX_NAMED_FILES = 20

logger = logging.getLogger(__name__)


def input_files(path: Path) -> list[Path]:
    """Exactly the files that `read_input` reads, sorted by id: this file, or the sources under this folder."""
    return _find_input(path)[0]


def read_input(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Iterator[Document]:
    return (article.document for article in read_articles(path, encoding=encoding, language=language))


def read_articles(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Iterator[Article]:
    """Unlabelled documents, one at a time. Any fault refuses the input."""
    return strictly(scan_articles(path, encoding=encoding, language=language))


def scan_articles(path: Path, *, encoding: str, language: str) -> Iterator[Article | FileError]:
    """Each document, or the fault in its place. A warning names the files of a folder that are not text."""
    sources, others = _find_input(path)
    warn_of_skipped(others, "not named as text or LDC sources")
    return _scan_files(sources, encoding, language)


def read_source(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Document:
    """One file of plain text or LDC markup, exactly as it is written."""
    text = read_text(path, encoding)
    if "\0" in text:
        problem = f"is not {encoding} text: it has NUL characters. Save it as text, or name its --encoding."
        raise FileError(path, problem, text.count("\n", 0, text.index("\0")) + 1)
    if unzipped(path).suffix.lower() == ".xml" and text.lstrip().startswith("<") and not is_markup(text):
        raise FileError(path, "is XML, but not an LDC source, which opens with <DOC> or <post>. Save its text as .txt.")
    return Document(document_id(path), text, language, genre_of(text))


def warn_of_skipped(files: Sequence[Path], reason: str) -> None:
    if files:
        logger.warning("Skipped %d file%s %s: %s", len(files), "s" if files[1:] else "", reason, _list(files))


def _scan_files(files: Sequence[Path], encoding: str, language: str) -> Iterator[Article | FileError]:
    with Spool[int]() as first_files, Spool[int]() as text_ids:
        for number, path in enumerate(files):
            for item in leniently(_scan_file(path, text_ids, encoding, language)):
                if isinstance(item, FileError) or len(files) == 1:
                    yield item
                else:
                    first = first_files.setdefault(item.document.id, number)
                    yield item if first == number else same_id(path, files[first], item.document.id)


def _scan_file(path: Path, text_ids: Counts, encoding: str, language: str) -> Iterator[Article | FileError]:
    if _is_json_lines(path):
        from pipeline.corpus.jsonl import scan_records
        from pipeline.corpus.records import own_fields

        for item in scan_records(path, encoding=encoding, language=language, labelled=False):
            yield item if isinstance(item, FileError) else Article(item[0], path, own_fields(item[1]))
    elif _is_csv(path):
        yield from scan_csv(path, text_ids, encoding=encoding, language=language)
    else:
        yield Article(read_source(path, encoding=encoding, language=language), path, {})


def _is_csv(path: Path) -> bool:
    return unzipped(path).suffix.lower() in csv_rows.SUFFIXES


def _is_json_lines(path: Path) -> bool:
    return unzipped(path).name.lower().endswith((".jsonl", ".ndjson"))


def _find_input(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, and the others that lie among them."""
    if not path.exists():
        raise FileError(path, "does not exist. Check the path.")
    if not path.is_dir():
        csv_rows.refuse_workbook(path)
        return [path], []
    texts, collections, others = list[Path](), list[Path](), list[Path]()
    for file in files_under(path):
        is_collection = _is_json_lines(file) or (_is_csv(file) and has_texts(file))
        (collections if is_collection else texts if is_source(unzipped(file)) else others).append(file)
    sources = by_document_id(texts)
    readable = [*(sources[name] for name in sorted(sources)), *collections]
    if not readable:
        problem = f"has no text, only {_list(others)}" if others else "is empty"
        wanted = f'end in {", ".join(SOURCE_SUFFIXES)} or .jsonl, or in .csv with a column "text"'
        raise FileError(path, f"{problem}. Name a folder of files that {wanted}.")
    return readable, others


def _list(files: Sequence[Path]) -> str:
    named = ", ".join(map(str, files[:MAX_NAMED_FILES]))
    return f"{named} and {len(files) - MAX_NAMED_FILES} more" if len(files) > MAX_NAMED_FILES else named
