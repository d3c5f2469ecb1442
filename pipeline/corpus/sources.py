"""Unlabelled documents: text files, LDC sources and JSON Lines."""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.folders import SOURCE_SUFFIXES, by_document_id, document_id, files_under, is_source, same_id
from pipeline.corpus.markup import genre_of, is_markup
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

MAX_NAMED_FILES = 20

logger = logging.getLogger(__name__)


def input_files(path: Path) -> list[Path]:
    """Exactly the files that `read_input` reads, sorted by id: this file, or the sources under this folder."""
    return _find_input(path)[0]


def read_input(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Iterator[Document]:
    """Unlabelled documents, one at a time. A warning names the files of a folder that are not text."""
    sources, others = _find_input(path)
    warn_of_skipped(others, "not named as text or LDC sources")
    return _read_files(sources, encoding, language)


def read_source(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Document:
    """One file of plain text or LDC markup, exactly as it is written."""
    text = read_text(path, encoding)
    if "\0" in text:
        problem = f"is not {encoding} text: it has NUL characters. Save it as text, or name its --encoding."
        raise FileError(path, problem, text.count("\n", 0, text.index("\0")) + 1)
    if path.suffix.lower() == ".xml" and text.lstrip().startswith("<") and not is_markup(text):
        raise FileError(path, "is XML, but not an LDC source, which opens with <DOC> or <post>. Save its text as .txt.")
    return Document(document_id(path), text, language, genre_of(text))


def warn_of_skipped(files: Sequence[Path], reason: str) -> None:
    if files:
        logger.warning("Skipped %d file%s %s: %s", len(files), "s" if files[1:] else "", reason, _list(files))


def _read_files(files: Sequence[Path], encoding: str, language: str) -> Iterator[Document]:
    origins: dict[str, Path] = {}
    for path in files:
        for document in _read_file(path, encoding, language):
            if origins.setdefault(document.id, path) != path:
                raise same_id(path, origins[document.id], document.id)
            yield document


def _read_file(path: Path, encoding: str, language: str) -> Iterator[Document]:
    if _is_json_lines(path):
        from pipeline.corpus.jsonl import read_jsonl

        yield from read_jsonl(path, encoding=encoding, language=language, labelled=False)
    else:
        yield read_source(path, encoding=encoding, language=language)


def _is_json_lines(path: Path) -> bool:
    return path.name.lower().endswith((".jsonl", ".ndjson"))


def _find_input(path: Path) -> tuple[list[Path], list[Path]]:
    """The files to read, and the others that lie among them."""
    if not path.exists():
        raise FileError(path, "does not exist. Check the path.")
    if not path.is_dir():
        return [path], []
    files = files_under(path)
    sources = by_document_id(filter(is_source, files))
    readable = [*(sources[name] for name in sorted(sources)), *filter(_is_json_lines, files)]
    others = [file for file in files if not is_source(file) and not _is_json_lines(file)]
    if not readable:
        problem = f"has no text, only {_list(others)}" if others else "is empty"
        raise FileError(path, f"{problem}. Name a folder of files that end in {', '.join(SOURCE_SUFFIXES)} or .jsonl.")
    return readable, others


def _list(files: Sequence[Path]) -> str:
    named = ", ".join(map(str, files[:MAX_NAMED_FILES]))
    return f"{named} and {len(files) - MAX_NAMED_FILES} more" if len(files) > MAX_NAMED_FILES else named
