"""Digests of values and files, which an output's identity is made of."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from pipeline.errors import FileError

LENGTH = 20  # hexadecimal digits


def digest(value: object) -> str:
    """The digest of anything that JSON can hold. The order of keys says nothing."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:LENGTH]


def file_digest(path: Path) -> str:
    try:
        with path.open("rb", buffering=0) as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:LENGTH]
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}. Check the path.") from None


def file_digests(folder: Path, files: Iterable[Path], *, lenient: bool = False) -> Iterator[tuple[str, str]]:
    """Each file's name within the folder, and its digest. If `lenient`, an unreadable one has the reason for that."""
    for path in files:
        name = name_within(folder, path)
        try:
            yield name, file_digest(path)
        except FileError as error:
            if not lenient:
                raise
            yield name, error.problem


def name_within(folder: Path, path: Path) -> str:
    """With slashes, or the last name alone for a path outside the folder. `relative_to` is ten times as slow."""
    depth = len(folder.parts)
    is_inside = path.parts[:depth] == folder.parts and path.is_absolute() == folder.is_absolute()
    return "/".join(path.parts[depth:]) if is_inside else path.name
