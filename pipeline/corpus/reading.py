"""Documents from the files that a user has: a labelled corpus, or unlabelled input."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document, Mention, Span
from pipeline.corpus.folders import SOURCE_SUFFIXES, by_document_id, document_id, files_under, is_source
from pipeline.corpus.layout import Entry, find_layout
from pipeline.corpus.markup import genre_of, is_markup
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

MAX_NAMED_FILES = 20

logger = logging.getLogger(__name__)


def corpus_files(path: Path) -> list[Path]:
    """Exactly the files that `read_corpus` reads, found without opening any."""
    return [
        file
        for entry in find_layout(path).entries
        for file in (entry.source, *(annotation.path for annotation in entry.annotations))
    ]


def read_corpus(path: Path, *, encoding: str = "utf-8", language: str = "en") -> list[Document]:
    """The labelled documents under a folder, sorted by id. `encoding` is that of the sources."""
    layout = find_layout(path)
    _warn_of_skipped(layout.unpaired_sources, "with no annotation")
    return [_read_entry(entry, encoding, language) for entry in layout.entries]


def input_files(path: Path) -> list[Path]:
    """Exactly the files that `read_input` reads, sorted by id: this file, or the sources under this folder."""
    return _find_input(path)[0]


def read_input(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Iterator[Document]:
    """Unlabelled documents, one at a time. A warning names the files of a folder that are not text."""
    sources, others = _find_input(path)
    _warn_of_skipped(others, "not named as text or LDC sources")
    return (read_source(source, encoding=encoding, language=language) for source in sources)


def read_source(path: Path, *, encoding: str = "utf-8", language: str = "en") -> Document:
    """One file of plain text or LDC markup, exactly as it is written."""
    text = read_text(path, encoding)
    if "\0" in text:
        problem = f"is not {encoding} text: it has NUL characters. Save it as text, or name its --encoding."
        raise FileError(path, problem, text.count("\n", 0, text.index("\0")) + 1)
    if path.suffix.lower() == ".xml" and text.lstrip().startswith("<") and not is_markup(text):
        raise FileError(path, "is XML, but not an LDC source, which opens with <DOC> or <post>. Save its text as .txt.")
    return Document(document_id(path), text, language, genre_of(text))


def _find_input(path: Path) -> tuple[list[Path], list[Path]]:
    """The sources, and the other files that lie among them."""
    if not path.exists():
        raise FileError(path, "does not exist. Check the path.")
    if not path.is_dir():
        return [path], []
    files = files_under(path)
    sources = by_document_id(filter(is_source, files))
    others = [file for file in files if not is_source(file)]
    if not sources:
        problem = f"has no text, only {_list(others)}" if others else "is empty"
        raise FileError(path, f"{problem}. Name a folder of files that end in {', '.join(SOURCE_SUFFIXES)}.")
    return [sources[name] for name in sorted(sources)], others


def _read_entry(entry: Entry, encoding: str, language: str) -> Document:
    from pipeline.corpus.rich_ere import read_rich_ere  # listing files does not wait for lxml

    document = read_source(entry.source, encoding=encoding, language=language)
    mentions: list[Mention] = []
    for number, annotation in enumerate(entry.annotations, start=1):
        part = read_rich_ere(annotation.path, document.text, entry.source)
        mentions += [_of_part(mention, number) for mention in part] if entry.annotations[1:] else part
    regions = [annotation.region or (0, len(document.text)) for annotation in entry.annotations]
    return replace(document, mentions=tuple(mentions), unannotated=tuple(_gaps(regions, len(document.text))))


def _of_part(mention: Mention, number: int) -> Mention:
    """The mention with ids that no other annotation file of its source can share."""
    return mention._replace(id=f"p{number}-{mention.id}", hopper=mention.hopper and f"p{number}-{mention.hopper}")


def _gaps(regions: list[Span], length: int) -> Iterator[Span]:
    covered = 0
    for begin, end in sorted([*regions, (length, length)]):
        if covered < begin <= length:
            yield covered, begin
        covered = max(covered, end)


def _warn_of_skipped(files: Sequence[Path], reason: str) -> None:
    if files:
        logger.warning("Skipped %d file%s %s: %s", len(files), "s" if files[1:] else "", reason, _list(files))


def _list(files: Sequence[Path]) -> str:
    named = ", ".join(map(str, files[:MAX_NAMED_FILES]))
    return f"{named} and {len(files) - MAX_NAMED_FILES} more" if len(files) > MAX_NAMED_FILES else named
