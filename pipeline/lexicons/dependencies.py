"""Dependency-based word embeddings (Levy and Goldberg 2014): a word's contexts are its neighbours in the parse.

They factorise the pairs' pointwise mutual information, which skip-gram does implicitly and with more need of text.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from scipy import sparse

from features import Tokens
from pipeline.annotation import syntax
from pipeline.corpus.document import Document
from pipeline.corpus.tables import document_table
from pipeline.errors import FileError, SluiceError
from pipeline.lexicons.word_vectors import quantised
from pipeline.lexicons.writing import write_compressed
from pipeline.runtime.parquet import write_table

BATCH = 2000  # lines
SMOOTHING = 0.75  # of the contexts' frequencies, as in skip-gram's negative sampling


def learn_embeddings(lines: Iterable[str], out: Path, *, spacy: Path, dimensions: int, min_count: int) -> int:
    """Write a word2vec text file of the lemmas that occur in `min_count` pairs or more, and return their number."""
    if dimensions < 2:
        raise SluiceError(f"--dimensions is {dimensions}. Give 2 or more.")
    if out.is_dir():
        raise FileError(out, "is a folder. Name the file of vectors to write.")
    counts = Counter(pair for tokens in _parsed(iter(lines), spacy) for pair in pairs_in(tokens))
    words, vectors = factorise(counts, dimensions, min_count)
    rows = (" ".join([word, *map(str, row)]) for word, row in zip(words, quantised(vectors).tolist(), strict=True))
    write_compressed(out, "\n".join([f"{len(words)} {dimensions}", *rows, ""]))
    return len(words)


def pairs_in(tokens: Tokens) -> Iterator[tuple[str, str]]:
    """Each lemma with each of its contexts. A preposition is collapsed into the relation of its object."""
    is_word = tokens.lemma.test(lambda lemma: lemma.replace("-", "").isalpha())
    words = tokens.at(np.flatnonzero(is_word & ~tokens.relation.isin(("prep", "agent"))))
    governor, is_object = words.at(words.head), words.relation == "pobj"
    relation = governor.lemma.where(is_object, words.relation)
    governor = words.at(np.where(is_object, governor.head, governor.index))
    kept = np.flatnonzero(governor.exists & is_word[governor.index])
    columns = (column.take(kept).to_list() for column in (words.lemma, relation, governor.lemma))
    for word, link, head in zip(*columns, strict=True):
        yield from ((head, f"{word}/{link}"), (word, f"{head}/{link}-1"))


def factorise(counts: Counter[tuple[str, str]], dimensions: int, min_count: int) -> tuple[list[str], np.ndarray]:
    from sklearn.utils.extmath import randomized_svd

    words: dict[str, int] = {}
    contexts: dict[str, int] = {}
    places = [(words.setdefault(w, len(words)), contexts.setdefault(c, len(contexts))) for w, c in counts]
    shape = len(words), len(contexts)
    table = sparse.csr_array((np.fromiter(counts.values(), float), np.array(places, int).reshape(-1, 2).T), shape)
    kept = np.flatnonzero(table.sum(axis=1) >= min_count)
    table = table[kept][:, np.flatnonzero(table.sum(axis=0) > 1)].tocoo()
    if min(table.shape) < dimensions:
        raise SluiceError("The text has too few words. Give more text, or a lower --min-count or --dimensions.")
    frequency = table.sum(axis=0) ** SMOOTHING
    expected = table.sum(axis=1)[table.row] * frequency[table.col] / frequency.sum()
    table.data = np.log(table.data / expected).clip(0)
    left, values, _ = randomized_svd(table.tocsr(), dimensions, random_state=0)
    return np.array(list(words), object)[kept].tolist(), left * np.sqrt(values)


def _parsed(lines: Iterator[str], spacy: Path) -> Iterator[Tokens]:
    with TemporaryDirectory() as folder:
        while batch := list(islice(lines, BATCH)):
            write_table(shard := Path(folder, "shard.parquet"), document_table([Document("", "\n\n".join(batch))]))
            yield Tokens.of(syntax.annotate(documents=shard, spacy=spacy))
