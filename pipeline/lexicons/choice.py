"""Which clusters, vectors and concepts are in use: the defaults, or the user's own."""

import os
from contextlib import suppress
from pathlib import Path

from pipeline.annotation.resources import NLTK_DATA
from pipeline.errors import FileError
from pipeline.lexicons.kinds import INDEX_FILES, check_index, check_paths, vector_format
from pipeline.runtime.digests import LENGTH, digest, file_digest
from pipeline.runtime.files import write_text
from pipeline.runtime.resources import resource_folder
from pipeline.runtime.stage import Files, Input, Stage

SHIPPED_PATHS = Path(__file__).parents[1] / "annotation" / "weights" / "clusters" / "paths.gz"
SHIPPED_EMBEDDINGS = SHIPPED_PATHS.parents[1] / "dependency_vectors" / "vectors.txt.gz"
DEFAULT_NAMES = {
    "clusters": "framenet-wordnet-1",
    "vectors": "google-news-sample-1",
    "concepts": "definitions-1",
    "dependency_vectors": "framenet-wordnet-1",
}
"""What models know the defaults by. A default whose entries change takes a new number."""
SETTINGS = {name: f"SLUICE_{name.upper()}" for name in DEFAULT_NAMES}
REMEMBERED_FROM = 2**24  # bytes; a smaller file is hashed each time


def _table(name: str, function: str, **inputs: Input) -> Stage:
    return Stage("tables", name, f"pipeline.lexicons.{function}", inputs, derived_resource=True)


_DEFAULTS = {
    "clusters": _table("clusters", "paths:convert", source=Files(SHIPPED_PATHS, [SHIPPED_PATHS])),
    "vectors": _table("vectors", "word_vectors:convert_sample", nltk_data=NLTK_DATA),
    "concepts": _table("concepts", "concepts:build_default", nltk_data=NLTK_DATA),
    "dependency_vectors": _table(
        "dependency_vectors", "word_vectors:convert", source=Files(SHIPPED_EMBEDDINGS, [SHIPPED_EMBEDDINGS])
    ),
}
DEFAULTS = tuple(_DEFAULTS.values())


def chosen(name: str) -> Input:
    """The folder that the layer of this name looks words up in."""
    if (own := _own(name)) is None:
        return _DEFAULTS[name]
    if name == "concepts":
        return own
    return _table(name, "paths:convert" if name == "clusters" else "word_vectors:convert", source=own)


def identity(name: str) -> str:
    """What a model stores, to know its lexicon again in another release or on another machine."""
    return own.digest if (own := _own(name)) else DEFAULT_NAMES[name]


def _own(name: str) -> Files | None:
    if not (setting := os.environ.get(SETTINGS[name])):
        return None
    path = Path(setting).expanduser().absolute()
    try:
        {"clusters": check_paths, "concepts": check_index}.get(name, vector_format)(path)
    except FileError as error:
        raise FileError(path, f"{error.problem} It was named as the {name} ({SETTINGS[name]}).") from None
    files = Files(path, [path / member for member in INDEX_FILES] if name == "concepts" else [path])
    vars(files)["digest"] = digest(list(map(_content_digest, files.members)))  # fills the cached property
    return files


def _content_digest(path: Path) -> str:
    """A large file is read once, and then known by its place, size and times."""
    status = path.stat()
    if status.st_size < REMEMBERED_FROM:
        return file_digest(path)
    note = resource_folder() / "digests" / digest([str(path), status.st_size, status.st_mtime_ns, status.st_ctime_ns])
    with suppress(OSError, ValueError):
        if len(remembered := note.read_text()) == LENGTH:
            return remembered
    found = file_digest(path)
    with suppress(OSError):  # the folder may be read-only
        write_text(note, found)
    return found
