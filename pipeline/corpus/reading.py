"""Documents from the files that a user has: a labelled corpus in any format, or unlabelled input."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.entries import read_entry
from pipeline.corpus.findings import noting, refuse
from pipeline.corpus.folders import same_id
from pipeline.corpus.layout import CASIE, ECBPLUS, JSON_LINES, TBF, Part, choose, find_parts
from pipeline.corpus.markup import quotes
from pipeline.corpus.releases import Role
from pipeline.corpus.soundness import sound
from pipeline.corpus.sources import input_files, read_input, read_source, warn_of_skipped
from pipeline.corpus.tbf_corpus import read_tbf_corpus, sources_named_in
from pipeline.errors import FileError

__all__ = ["corpus_files", "input_files", "read_corpus", "read_input", "read_source"]

logger = logging.getLogger(__name__)


def read_corpus(
    path: Path, *, encoding: str = "utf-8", language: str = "en", sources: Path | None = None, role: Role = "training"
) -> list[Document]:
    """The labelled documents of a folder or file, sorted by id. Of a release with both roles, those of `role`."""
    parts = find_parts(path, sources=sources, language=language)
    chosen = choose(parts, role)
    if others := [str(part.division) or part.format for part in parts if part not in chosen]:
        logger.warning("%s: read the %s data, and not: %s.", path, chosen[0].division, ", ".join(others))
    return read_parts(chosen, encoding=encoding, language=language)


def corpus_files(
    path: Path, *, encoding: str = "utf-8", language: str = "en", sources: Path | None = None, role: Role = "training"
) -> list[Path]:
    """The files that `read_corpus` reads."""
    return files_of(choose(find_parts(path, sources=sources, language=language), role), encoding)


def files_of(parts: Sequence[Part], encoding: str) -> list[Path]:
    refuse([fault for part in parts for fault in part.faults])
    files: list[Path] = []
    for part in parts:
        for entry in part.entries:
            files += [entry.source, *(annotation.path for annotation in entry.annotations)]
        files += [*part.files, *part.tables]
        if part.sources:
            files += (source for file in part.files for source in sources_named_in(file, part.sources, encoding))
    return files


def read_parts(parts: Sequence[Part], *, encoding: str, language: str) -> list[Document]:
    faults: list[FileError] = []
    found = (each for part in parts for each in read_part(part, faults, encoding=encoding, language=language))
    documents = distinct(found, faults)
    refuse(faults)
    return documents


def read_part(part: Part, faults: list[FileError], *, encoding: str, language: str) -> Iterator[tuple[Path, Document]]:
    """Each document that can be read, with its file. The faults of the others are added to `faults`."""
    faults += part.faults
    hides_quotes, names, flaws = not part.annotates_quotes, [], list[FileError]()
    for path, document in _documents(part, faults, encoding, language):
        if hides_quotes and document.genre == "forum":
            document = replace(document, unannotated=tuple(sorted([*document.unannotated, *quotes(document.text)])))
        names.append(document.id)
        with noting(flaws):
            yield path, sound(document, path)
    faults += [] if faults else flaws  # which may only repeat what a reader has said, with its line
    if part.sources and not faults:
        warn_of_skipped(part.sources.beside(names), "with no annotation")


def distinct(found: Iterable[tuple[Path, Document]], faults: list[FileError]) -> list[Document]:
    """The documents sorted by id. One that repeats an id is a fault."""
    kept: dict[str, tuple[Path, Document]] = {}
    for path, document in found:
        if document.id in kept:
            faults.append(same_id(path, kept[document.id][0], document.id))
        kept.setdefault(document.id, (path, document))
    return [kept[name][1] for name in sorted(kept)]


def _documents(part: Part, faults: list[FileError], encoding: str, language: str) -> Iterator[tuple[Path, Document]]:
    for entry in part.entries:
        with noting(faults):
            yield entry.annotations[0].path, read_entry(entry, encoding=encoding, language=language)
    if part.format == ECBPLUS:
        yield from _ecbplus(part, faults, language)
        return
    for path in part.files:
        with noting(faults):
            yield from ((path, document) for document in _read_file(path, part, faults, encoding, language))


def _read_file(path: Path, part: Part, faults: list[FileError], encoding: str, language: str) -> Iterable[Document]:
    """Each reader is imported when it is needed, so that listing files does not wait for any."""
    if part.format == TBF and part.sources:
        tables = part.tables[0].parent if part.tables else None
        return read_tbf_corpus(path, part.sources, tables, faults, encoding=encoding, language=language)
    if part.format == CASIE:
        from pipeline.corpus.casie import read_casie

        return [replace(read_casie(path), language=language)]
    if part.format == JSON_LINES:
        from pipeline.corpus.jsonl import read_jsonl

        return read_jsonl(path, encoding=encoding, language=language, labelled=True)
    from pipeline.corpus.parquet_corpus import read_parquet

    return read_parquet(path, language)


def _ecbplus(part: Part, faults: list[FileError], language: str) -> Iterator[tuple[Path, Document]]:
    from pipeline.corpus.ecbplus import read_ecbplus

    with noting(faults):
        if part.tables[1:]:
            raise FileError(part.tables[1], f"is a second sentence table, beside {part.tables[0]}. Keep one.")
        paths = {path.stem: path for path in part.files}
        for document in read_ecbplus(part.files, next(iter(part.tables), None)):
            yield paths[document.id], replace(document, language=language)
