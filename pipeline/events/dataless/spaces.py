"""The four semantic spaces, in each of which a word is a sparse row of unit length."""

import numpy as np
from scipy import sparse

from features import Column, Tokens
from features.vectors import CONCEPT
from pipeline.events.system import SPACES

PREFIXES = (4, 6, 10, 20)  # of a Brown path, as in Peng, Song and Roth
WIDTH = 2**17  # what hashes are folded into, where the space has no width of its own


def embed(tokens: Tokens, space: str) -> tuple[sparse.csr_array, np.ndarray]:
    """The vectors of the distinct words, and each token's row.

    An unknown word is like itself alone. So is a phrasal verb, since "set up" has little of "set".
    """
    entries, particle = getattr(tokens, SPACES[space]), tokens.child("prt")
    hashes = tokens.lemma.hashes * np.uint64(31) + particle.lemma.hashes
    keys = np.where((entries == "") | particle.exists, -1 - np.unique(hashes, return_inverse=True)[1], entries.codes)
    keys, first, rows = np.unique(keys, return_index=True, return_inverse=True)
    unknown, known = hashes[first[keys < 0]], entries.take(first[keys >= 0]).to_list()
    if space == "brown":
        paths = Column.of([f"{length} {path[:length]}" for path in known for length in PREFIXES])
        vectors = _hashed(paths.hashes.reshape(-1, len(PREFIXES)), WIDTH)
    elif space == "esa":
        concepts = np.frombuffer("".join(known).encode("latin-1"), CONCEPT)
        starts = np.cumsum([0, *map(len, known)]) // CONCEPT.itemsize
        shape = len(known), concepts["concept"].max(initial=WIDTH - 1) + 1
        vectors = sparse.csr_array((concepts["weight"].astype(np.float32), concepts["concept"].copy(), starts), shape)
    else:
        width = max(map(len, entries.vocabulary.strings)) or WIDTH
        vectors = sparse.csr_array(np.frombuffer("".join(known).encode("latin-1"), np.int8).reshape(-1, width))
    return unit(sparse.vstack([_own(unknown, vectors.shape[1]), vectors], "csr", np.float32)), rows


def with_senses(
    tokens: Tokens, words: sparse.csr_array, rows: np.ndarray, weight: float
) -> tuple[sparse.csr_array, np.ndarray]:
    """The same, with a predicate's roleset added to its word, which sets "fire a clerk" apart from "fire a gun"."""
    _, first, senses = np.unique(tokens.roleset.codes.astype(np.int64) << 32 | rows, True, True)
    rolesets = tokens.roleset.take(first)
    added = _own(rolesets.hashes, words.shape[1]).multiply(weight * (rolesets != "")[:, None])
    return unit((words[rows[first]] + added.tocsr()).astype(np.float32)), senses


def unit(vectors: sparse.csr_array) -> sparse.csr_array:
    """Each row at unit length, or empty."""
    sizes = np.diff(vectors.indptr)
    squares = sparse.csr_array((vectors.data**2, vectors.indices, vectors.indptr), vectors.shape).sum(axis=1)
    scaled = vectors.data / np.repeat(np.sqrt(squares).clip(1e-9), sizes)
    return sparse.csr_array((scaled, vectors.indices, vectors.indptr), vectors.shape)


def _own(hashes: np.ndarray, width: int) -> sparse.csr_array:
    """For each hash a unit vector, which is all but orthogonal to every other."""
    vectors = _hashed(hashes.view(np.uint16).reshape(-1, 4), min(width, WIDTH))
    vectors.resize(len(hashes), width)
    return unit(vectors)


def _hashed(hashes: np.ndarray, width: int) -> sparse.csr_array:
    rows, columns = np.indices(hashes.shape)[0].ravel(), (hashes.astype(np.uint64) % width).astype(np.int64).ravel()
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), (len(hashes), width))
