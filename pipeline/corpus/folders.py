"""The files of a folder, and what their names say about them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.errors import FileError
from pipeline.runtime.files import unzipped

RICH_ERE_SUFFIX = ".rich_ere.xml"
# Longest first, where one ends in another.
ANNOTATION_SUFFIXES = (RICH_ERE_SUFFIX, ".ere.xml", ".event_hoppers.xml", ".event_nuggets.xml", ".apf.xml", ".ann")
SOURCE_SUFFIXES = (".cmp.txt", ".mp.txt", ".tkn.txt", ".mpdf.xml", ".txt", ".text", ".md", ".xml", ".sgm")
MAX_FOLDER_DEPTH = 64

_STRAY = re.compile(r"\..*|.*~|__MACOSX|LICEN[CS]E(\.\w+)?|(?i:readme(\.\w+)?|thumbs\.db|desktop\.ini)")
_FILE_TYPE = re.compile(r"\.\d?[a-z][a-z\d]*$")


def files_under(folder: Path) -> list[Path]:
    """Every file at any depth but the stray ones, sorted by name within each folder."""
    return list(_walk(folder, set(), 0))


def _walk(folder: Path, visited: set[Path], depth: int) -> Iterator[Path]:
    if depth > MAX_FOLDER_DEPTH:
        raise FileError(folder, f"lies over {MAX_FOLDER_DEPTH} folders deep. Name a folder nearer to the documents.")
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise FileError(folder, f"cannot be read as a folder: {error.strerror}. Check the path.") from None
    if (real_folder := folder.resolve()) in visited:  # a symbolic link has led back here
        return
    visited.add(real_folder)
    for entry in entries:
        if is_stray(entry.name):
            continue
        if entry.is_dir():
            yield from _walk(folder / entry.name, visited, depth + 1)
        else:
            yield folder / entry.name


def is_stray(name: str) -> bool:
    """Whether a file of this name is passed over: hidden, a backup, a README or the like."""
    return _STRAY.fullmatch(name) is not None


def is_source(path: Path) -> bool:
    """Whether this is named as text: with a source's suffix, or with none, as `AFP_ENG_20090801.0002` is."""
    name = path.name.lower()
    return not name.endswith(ANNOTATION_SUFFIXES) and (name.endswith(SOURCE_SUFFIXES) or not _FILE_TYPE.search(name))


def document_id(path: Path) -> str:
    """The file's name less a known suffix. Ids contain dots, so `Path.stem` will not do."""
    lowered = (name := unzipped(path).name).lower()
    for suffix in ANNOTATION_SUFFIXES + SOURCE_SUFFIXES:
        if lowered.endswith(suffix):
            return name[: -len(suffix)] or name
    return name


def by_document_id(paths: Iterable[Path]) -> dict[str, Path]:
    """The files by their ids, of which no two may be the same."""
    files: dict[str, Path] = {}
    for path in paths:
        name = document_id(path)
        if name in files:
            raise same_id(path, files[name])
        files[name] = path
    return files


def same_id(path: Path, earlier: Path, name: str | None = None) -> FileError:
    problem = f'has the same document id, "{name or document_id(path)}", as {earlier}.'
    return FileError(path, f"{problem} Rename one of them, or name a folder that holds only one.")
