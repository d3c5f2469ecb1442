"""The index of Explicit Semantic Analysis (Gabrilovich and Markovitch 2007): each word's strongest concepts.

A concept is a titled text, and a word's weight in it is the TF-IDF of its stem, with each text scaled to unit length.
"""

import json
import re
from array import array
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pyarrow as pa
from scipy import sparse

from features.vectors import CONCEPT
from pipeline.errors import FileError, SluiceError
from pipeline.lexicons.dictionaries import definitions
from pipeline.lexicons.kinds import CONCEPTS, INDEX_FILES
from pipeline.lexicons.table import write_lexicon
from pipeline.runtime.files import atomic, remove

STRONGEST = 200
TITLES = 5
BATCH = 2**23  # counts held in memory before they go to disk
TEXTS_FOR_RARE_STEMS = 500_000  # among more texts than this, a stem must occur in three
STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """an the this that these those of to in on at by for from with as into and or but if than not be am is are was
        were been being have has had do does did he she it they we you him her them his its their who which""",
    )
)

_WORD = re.compile(r"[^\W\d_]{2,30}")
_WEIGHT = np.dtype([("stem", np.int32), ("concept", np.int32), ("weight", np.float32)])


def build_default(out: Path, *, nltk_data: Path) -> None:
    _build(definitions(nltk_data), out)


def build_index(texts: Iterable[tuple[str, str]], out: Path) -> dict[str, int]:
    """Replaces an earlier index, and returns the numbers of concepts and words."""
    if out.exists() and (out.is_file() or {path.name for path in out.iterdir()} - set(INDEX_FILES)):
        raise FileError(out, "holds something other than an index of concepts. Name a new folder.")
    with atomic(out := out.resolve()) as folder:
        folder.mkdir()
        sizes = _build(texts, folder)
        remove(out)
    return sizes


def _build(texts: Iterable[tuple[str, str]], out: Path) -> dict[str, int]:
    with TemporaryDirectory(dir=out) as scratch:
        counts = _Counts(Path(scratch))
        counts.read(texts)
        kept = _strongest(counts.weights(), len(counts.stems))
    if not len(kept):
        raise SluiceError("No word tells these texts apart. Give at least two texts, with different words.")
    stems, starts, sizes = np.unique(kept["stem"], return_index=True, return_counts=True)
    row_of = dict(zip(stems.tolist(), range(len(stems)), strict=True))
    words = {word: row_of[stem] for word, stem in counts.stem_of.items() if stem in row_of}
    write_lexicon(out, list(words), _entries(kept, starts, sizes, counts.titles), np.array(list(words.values())))
    summary = {"concepts": len(counts.titles), "words": len(words)}
    (out / CONCEPTS).write_text(json.dumps(summary))
    return summary


class _Counts:
    """How often each stem occurs in each text. The counts wait on disk until the document frequencies are known."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.batches: list[Path] = []
        self.titles: list[str] = []
        self.stems: dict[str, int] = {}
        self.stem_of: dict[str, int] = {}

    def read(self, texts: Iterable[tuple[str, str]]) -> None:
        from gensim.parsing.porter import PorterStemmer

        stemmer, stems, starts = PorterStemmer(), array("i"), [0]
        for title, text in texts:
            self.titles.append(title)
            words = [word for word in _WORD.findall(text.lower()) if word not in STOP_WORDS]
            for word in words:
                if word not in self.stem_of:
                    self.stem_of[word] = self.stems.setdefault(stemmer.stem(word), len(self.stems))
            stems.extend(map(self.stem_of.__getitem__, words))
            starts.append(len(stems))
            if len(stems) >= BATCH:
                self._store(stems, starts)
                stems, starts = array("i"), [0]
        self._store(stems, starts)

    def weights(self) -> Iterator[np.ndarray]:
        frequency = np.zeros(len(self.stems))
        for counts in map(sparse.load_npz, self.batches):
            frequency += np.bincount(counts.indices, minlength=len(frequency))
        least = 3 if len(self.titles) > TEXTS_FOR_RARE_STEMS else 1
        rarity = np.log(len(self.titles) / frequency) * (frequency >= least)
        first = 0
        for counts in map(sparse.load_npz, self.batches):
            text, stem = counts.tocoo().coords
            weight = (1 + np.log(counts.data)) * rarity[stem]
            weight /= np.sqrt(np.bincount(text, weight**2))[text] + 1e-12
            yield np.rec.fromarrays([stem, first + text, weight], dtype=_WEIGHT)
            first += counts.shape[0]

    def _store(self, stems: array, starts: list[int]) -> None:
        counts = sparse.csr_array((np.ones(len(stems), np.float32), stems, starts), (len(starts) - 1, len(self.stems)))
        counts.sum_duplicates()
        self.batches.append(self.scratch / f"{len(self.batches)}.npz")
        sparse.save_npz(self.batches[-1], counts, compressed=False)


def _strongest(batches: Iterable[np.ndarray], stems: int) -> np.ndarray:
    """Each stem's greatest weights, in falling order. Of equal ones, those of the earlier concepts come first."""
    floor = np.zeros(stems, np.float32)  # what a weight must exceed to be among its stem's strongest

    def pruned(parts: list[np.ndarray]) -> np.ndarray:
        weights = np.concatenate(parts)
        weights = weights[np.lexsort((-weights["weight"], weights["stem"]))]
        rank = _ranks(np.bincount(weights["stem"]))
        last = weights[rank == STRONGEST - 1]
        floor[last["stem"]] = last["weight"]
        return weights[rank < STRONGEST]

    parts = [np.empty(0, _WEIGHT)]
    for batch in batches:
        if sum(map(len, parts[1:])) > len(parts[0]):
            parts = [pruned(parts)]
        parts.append(batch[batch["weight"] > floor[batch["stem"]]])
    return pruned(parts)


def _entries(kept: np.ndarray, starts: np.ndarray, sizes: np.ndarray, titles: list[str]) -> pa.Table:
    best = pa.array(titles, pa.string()).take(kept["concept"][_ranks(sizes) < TITLES])
    named = pa.ListArray.from_arrays(np.append(0, np.minimum(sizes, TITLES).cumsum()), best)
    scaled = np.rint(127 * kept["weight"] / np.repeat(kept["weight"][starts], sizes)).clip(1)
    packed = np.rec.fromarrays([kept["concept"], scaled], dtype=CONCEPT)[np.lexsort((kept["concept"], kept["stem"]))]
    offsets = np.append(starts, len(kept)).astype(np.int64) * CONCEPT.itemsize
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(packed.view(np.uint8))]
    return pa.table(
        {"concepts": named, "concept_vector": pa.Array.from_buffers(pa.large_binary(), len(sizes), buffers)}
    )


def _ranks(sizes: np.ndarray) -> np.ndarray:
    """0, 1, 2 ... within each of some consecutive groups."""
    return np.arange(sizes.sum()) - np.repeat(np.cumsum(sizes) - sizes, sizes)
