"""Brown clusters from unlabelled text."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from learners.brown import BrownClustering
from pipeline.errors import FileError, SluiceError
from pipeline.lexicons.paths import write_paths

MAX_CLASSES = 5000  # the window takes 32 bytes for each pair of classes
BATCH = 100_000  # lines
LINE_END = "\n"

_TOKEN = re.compile(r"\w+(?=n't\b)|n't\b|'(?:s|re|ve|ll|d|m)\b|\w+(?:[.,]\d+)*|\S")  # much as spaCy splits English


class Clustered(NamedTuple):
    tokens: int
    words: int
    classes: int

    def __str__(self) -> str:
        return f"{self.words:,} words in {self.classes:,} classes, from {self.tokens:,} tokens"


def learn_clusters(lines: Iterable[str], out: Path, *, classes: int, min_count: int) -> Clustered:
    """Write the paths of the lower-cased words that occur at least `min_count` times."""
    if not 2 <= classes <= MAX_CLASSES:
        raise SluiceError(f"--classes is {classes}. Give a number from 2 to {MAX_CLASSES}.")
    if out.is_dir():
        raise FileError(out, "is a folder. Name the paths file to write.")
    words, counts, bigrams = count_bigrams(lines)
    kept = 1 + np.flatnonzero(counts[1:] >= max(min_count, 1))
    if len(kept) < 2:
        raise SluiceError("The text has under two words to cluster. Give more text, or a lower --min-count.")
    paths = BrownClustering(classes).fit_predict(bigrams[kept][:, kept], counts[kept])
    write_paths(out, zip(paths, (words[word] for word in kept), counts[kept].tolist(), strict=True))
    return Clustered(int(counts[1:].sum()), len(kept), len(set(paths)))


def count_bigrams(lines: Iterable[str]) -> tuple[list[str], np.ndarray, sparse.csr_array]:
    """The words, their counts and their bigrams. Word 0 is the end of a line, so no other bigram crosses one."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {LINE_END: 0})
    bigrams = sparse.csr_array((1, 1), dtype=np.int64)
    for batch in _batches(iter(lines)):
        text = array("i")
        for line in batch:
            text.extend(map(numbers.__getitem__, _TOKEN.findall(line.lower().replace("’", "'"))))
            text.append(0)
        bigrams.resize(shape := (len(numbers), len(numbers)))
        bigrams += sparse.csr_array((np.ones(len(text) - 1, np.int64), (text[:-1], text[1:])), shape)
    return list(numbers), bigrams.sum(axis=1), bigrams


def _batches(lines: Iterator[str]) -> Iterator[list[str]]:
    while batch := list(islice(lines, BATCH)):
        yield batch
