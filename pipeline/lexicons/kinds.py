"""Telling from its first bytes whether a file is the kind of lexicon that it was named as."""

import re
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import FileError
from pipeline.lexicons.streams import head

WORDS, ENTRIES = "words.arrow", "entries.arrow"
CONCEPTS = "concepts.json"  # marks a folder as an index of concepts
INDEX_FILES = (CONCEPTS, WORDS, ENTRIES)

PATHS_LINE = re.compile(r"([01]+)\t([^\t]++)(?:\t\d+)?\s*")
NOT_PATHS = "is not a Brown paths file, whose lines are a bit path, a word and perhaps a count, with tabs between."
NOT_VECTORS = "is not a file of word vectors. Name a word2vec file, text or binary, or a GloVe file."

MAX_COMPRESSION = 100  # far more than real vectors reach

_HEADER = re.compile(rb"([1-9]\d{0,17}) ([1-9]\d{0,3})\s*")
_TEXT_VECTOR = re.compile(rb"[^ ]+((?: [-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)+)\s*")


class VectorFormat(NamedTuple):
    """Under the names of gensim's options."""

    binary: bool
    no_header: bool


def check_paths(path: Path) -> None:
    if not PATHS_LINE.fullmatch(head(path).decode("utf-8-sig", "replace").lstrip().partition("\n")[0]):
        raise FileError(path, f"{NOT_PATHS} The task LearnClusters makes one.")


def vector_format(path: Path) -> VectorFormat:
    first, _, rest = head(path).partition(b"\n")
    if header := _HEADER.fullmatch(first):
        size, record = int(header[2]), rest.partition(b" ")[2]
        if int(header[1]) * size > MAX_COMPRESSION * path.stat().st_size:  # gensim would make room for them all
            raise FileError(path, "is cut short, or its first line announces too many vectors. Copy it again.")
        if _count_numbers(rest.partition(b"\n")[0]) == size:
            return VectorFormat(binary=False, no_header=False)
        if len(record) >= 4 * size and re.search(r"[\0-\x08\ufffd]", record[: 4 * size].decode(errors="replace")):
            return VectorFormat(binary=True, no_header=False)
    elif _count_numbers(first) > 1:
        return VectorFormat(binary=False, no_header=True)
    raise FileError(path, NOT_VECTORS)


def check_index(folder: Path) -> None:
    if not all((folder / name).is_file() for name in INDEX_FILES):
        raise FileError(folder, "is not an index of concepts. Name a folder that the task BuildConcepts made.")


def _count_numbers(line: bytes) -> int:
    return len(vector[1].split()) if (vector := _TEXT_VECTOR.fullmatch(line)) else 0
