"""Skip-gram vectors of each language's words and titles, and the CCA that joins them to English."""

import math
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from learners.cca import Cca, project, unit
from pipeline.entities.kb.index import REMEMBERED, KnowledgeBase
from pipeline.entities.kb.rows import TITLE
from pipeline.entities.kb.wikitext import LINK_MARK, UNLINKED

DIMENSIONS, MOST_TERMS, LEAST_COUNT = 100, 2_000_000, 2
SMALL_TEXT = 5_000_000  # words. Under it one thread learns, so that the same sources give the same vectors
LEAST_PAIRS, MOST_PAIRS, MOST_HELD_OUT = 10, 100_000, 1000
STORED = np.dtype("<f2")


def title_term(entry: int) -> str:
    return f"{LINK_MARK}{entry}"


def learn(kb: KnowledgeBase, texts: Mapping[str, Path], *, workers: int) -> dict[str, dict[str, float]]:
    """Store the vectors and projections, and tell for each language what they were learned from."""
    facts = {language: _embed(kb, language, path, workers) for language, path in texts.items()}
    return {
        language: told | (_join(kb.database, language) if language != "en" else {}) for language, told in facts.items()
    }


def _embed(kb: KnowledgeBase, language: str, text: Path, workers: int) -> dict[str, float]:
    from gensim.models import Word2Vec

    words = passages = 0
    spread: Counter[str] = Counter()
    with (corpus := text.with_suffix(".terms")).open("w", encoding="utf-8") as file:
        for terms in _passages(kb, language, text):
            words, passages = words + len(terms), passages + 1
            spread.update(set(terms))
            if len(spread) > 3 * MOST_TERMS:
                spread = Counter(dict(spread.most_common(2 * MOST_TERMS)))
            print(*terms, file=file)
    text.unlink()
    small = words < SMALL_TEXT
    model = Word2Vec(
        sg=1,
        vector_size=DIMENSIONS,
        min_count=LEAST_COUNT,
        max_vocab_size=4 * MOST_TERMS,
        max_final_vocab=MOST_TERMS,
        workers=1 if small else workers,
    )
    model.build_vocab(corpus_file=str(corpus))
    if len(model.wv) > 1:
        model.train(corpus_file=str(corpus), total_words=model.corpus_total_words, epochs=5 if small else 3)
        centre = model.wv.vectors.mean(axis=0)  # skip-gram vectors share a direction, which would swamp cosines
        rows = (
            (
                language,
                term,
                math.log(1 + passages / max(spread[term], 1)),
                unit(vector - centre).astype(STORED).tobytes(),
            )
            for term, vector in zip(model.wv.index_to_key, model.wv.vectors, strict=True)
        )
        kb.database.executemany("INSERT INTO vectors VALUES (?, ?, ?, ?)", rows)
    return {"words": words}


def _passages(kb: KnowledgeBase, language: str, text: Path) -> Iterator[list[str]]:
    """With the entry's term for each link, through any redirect."""

    @lru_cache(REMEMBERED)
    def resolved(link: str) -> str:
        found = kb.query("SELECT entry FROM targets WHERE space = ? AND page = ?", language, link[1:])
        return title_term(found[0][0]) if found else ""

    with text.open(encoding="utf-8", newline="\n") as file:
        for line in file:
            terms = line.rstrip("\n").split("\t")
            if terms[0] == UNLINKED:
                yield _with_titles(kb, language, terms[1:])
            else:
                yield list(filter(None, (resolved(term) if term[0] == LINK_MARK else term for term in terms)))


def _with_titles(kb: KnowledgeBase, language: str, words: list[str]) -> list[str]:
    """Text with no links keeps its words, and gets a title's term before the longest run that spells one."""
    titles = {}
    for begin, end, key in kb.names_in(language, words):
        if len(key) > 1 and (senses := kb.senses(language, key)) and senses[0].how & TITLE:
            titles[begin] = end, title_term(senses[0].entry.id)
    terms, covered = [], 0
    for at, word in enumerate(words):
        if at >= covered and at in titles:
            covered, term = titles[at]
            terms.append(term)
        terms.append(word)
    return terms


def _join(database: sqlite3.Connection, language: str) -> dict[str, float]:
    """Fit on the titles that have both vectors. A fifth is held out first, to see how often its partner is nearest."""
    sql = """SELECT own.vector, english.vector FROM vectors own JOIN vectors english USING (term)
        WHERE own.language = ? AND english.language = 'en' AND substr(term, 1, 1) = ?
        ORDER BY own.idf + english.idf, term"""
    pairs = database.execute(f"{sql} LIMIT {MOST_PAIRS}", [language, LINK_MARK]).fetchall()
    if len(pairs) < LEAST_PAIRS:
        return {"title pairs": len(pairs)}
    own, english = (
        np.array([np.frombuffer(blob, STORED) for blob in side], float) for side in zip(*pairs, strict=True)
    )
    held = np.zeros(len(pairs), bool)
    held[np.random.default_rng(0).permutation(len(pairs))[: min(len(pairs) // 5, MOST_HELD_OUT)]] = True
    trial = Cca().fit(own[~held], english[~held])
    cosines = unit(project(own[held], trial.left_)) @ unit(project(english[held], trial.right_)).T
    ranks = (cosines >= cosines.diagonal()[:, None]).sum(axis=1)
    final = Cca().fit(own, english)
    projections = (side.astype("<f4").tobytes() for side in (final.left_, final.right_))
    database.execute("INSERT INTO projections VALUES (?, ?, ?)", [language, *projections])
    found = {f"percent in the top {top}": round(100 * float(np.mean(ranks <= top)), 1) for top in (1, 10)}
    return {"title pairs": len(pairs), "held out": len(ranks), **found}


class Space:
    """One language's words and titles, and the English titles, as unit vectors of one space. Unknown ones are 0."""

    def __init__(self, kb: KnowledgeBase, language: str) -> None:
        self.kb, self.language = kb, language
        self.projections: dict[str, Any] = {language: None}
        for blobs in kb.query("SELECT own, english FROM projections WHERE language = ?", language):
            matrices = (np.frombuffer(blob, "<f4").reshape(-1, DIMENSIONS) for blob in blobs)
            self.projections = dict(zip((language, "en"), matrices, strict=True))
        self._stored = lru_cache(REMEMBERED)(self._read)

    def title(self, entry: int, language: str) -> np.ndarray:
        return self._stored(language, title_term(entry))[0]

    def weighted(self, words: list[str]) -> np.ndarray:
        """A row for each word, times its inverse document frequency, so that a sum of rows is weighted by TF-IDF."""
        return np.array([self._stored(self.language, word)[1] for word in words], np.float32).reshape(-1, DIMENSIONS)

    def _read(self, language: str, term: str) -> tuple[np.ndarray, np.ndarray]:
        found = self.kb.query("SELECT idf, vector FROM vectors WHERE language = ? AND term = ?", language, term)
        if not found or language not in self.projections:
            return _UNKNOWN, _UNKNOWN
        vector = np.frombuffer(found[0][1], STORED).astype(np.float32)
        if (projection := self.projections[language]) is not None:
            vector = unit(project(vector, projection))
        return vector, vector * found[0][0]


_UNKNOWN = np.zeros(DIMENSIONS, np.float32)
