"""The files of a slot corpus, and the documents that they cite."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.folders import by_document_id, document_id, files_under, is_source, is_stray
from pipeline.errors import FileError
from pipeline.slots.formats.runs import Response

QUERIES, ASSESSMENTS, RUNS, SOURCE = "queries.xml", "assessments.tsv", "runs", "source"


class Layout(NamedTuple):
    queries: Path
    assessments: Path
    runs: dict[str, Path]
    source: Path


def find_layout(folder: Path) -> Layout:
    """Each part is the one entry of the folder with its word in its name. The runs are optional."""
    if not folder.is_dir():
        problem = "is no folder" if folder.exists() else "does not exist"
        raise FileError(folder, f"{problem}. Name a folder with {QUERIES}, {ASSESSMENTS}, {SOURCE}/ and {RUNS}/.")
    entries = sorted(path for path in folder.iterdir() if not is_stray(path.name))

    def named(word: str, usual: str, *, is_folder: bool = False) -> list[Path]:
        found = [path for path in entries if word in path.name.lower() and path.is_dir() == is_folder]
        found = [path for path in found if path.name.lower() == usual] or found
        if len(found) > 1:
            raise FileError(folder, f"has both {found[0].name} and {found[1].name}. Call the right one {usual}.")
        if not found and usual != RUNS:
            raise FileError(folder, f"has no {usual}. A slot corpus has {QUERIES}, {ASSESSMENTS} and {SOURCE}/.")
        return found

    (queries,), (assessments,) = named("queries", QUERIES), named("assess", ASSESSMENTS)
    runs = [file for each in named("run", RUNS, is_folder=True) for file in files_under(each)]
    return Layout(queries, assessments, by_run_name(runs), *named("source", SOURCE, is_folder=True))


def by_run_name(files: Sequence[Path]) -> dict[str, Path]:
    """A run is called after its file, less a usual suffix."""
    runs: dict[str, Path] = {}
    for file in files:
        name = file.stem if file.suffix.lower() in (".tsv", ".tab", ".txt") else file.name
        if runs.setdefault(name, file) != file:
            raise FileError(file, f'and {runs[name]} would both be the run "{name}". Rename one of them.')
    return runs


def cited_documents(source: Path, responses: Iterable[Response]) -> dict[str, Path]:
    """The files of those that the folder holds, found by their names alone."""
    cited = {span.doc_id for response in responses for span in response.cited}
    found = by_document_id(file for file in files_under(source) if document_id(file) in cited and is_source(file))
    if cited and not found:
        problem = f'holds none of the cited documents, such as "{min(cited)}".'
        raise FileError(source, f"{problem} Name the folder that has a file for each, called by its id.")
    return found
