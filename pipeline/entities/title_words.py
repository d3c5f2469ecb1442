"""A soft gazetteer: in what kinds of title each word of a language occurs, and where in them."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from pipeline.entities.kb.entry_types import type_of
from pipeline.entities.kb.index import KnowledgeBase
from pipeline.entities.kb.spelling import key_of, split_title, words_of
from pipeline.lexicons.table import look_up, strings, write_lexicon
from pipeline.runtime.parquet import LABEL, read_table

ROLES = pa.schema({"roles": pa.list_(LABEL)})
SHARES = (0.04, 0.12, 0.35, 0.7)
USES = (2, 5, 20)


def learn(out: Path, *, kb: Path, language: str) -> None:
    """A role reads "PER first 3 2": a kind of title, a place, and the bins of that role's share and the word's uses.

    In Chinese the words are characters, and pairs of them are listed too.
    """
    counts = Counter(_uses(KnowledgeBase.open(kb), language))
    totals, roles = Counter[str](), dict[str, list[str]]()
    for (word, _), count in counts.items():
        totals[word] += count
    for (word, role), count in counts.items():
        if (uses := bisect(USES, totals[word])) and (share := bisect(SHARES, count / totals[word])):
            roles.setdefault(word, []).append(f"{role} {share} {uses}")
    profiles: dict[tuple[str, ...], int] = {}
    rows = np.array([profiles.setdefault(tuple(sorted(own)), len(profiles)) for own in roles.values()])
    write_lexicon(out, list(roles), pa.table({"roles": pa.array(list(profiles), pa.list_(pa.string()))}), rows)


def annotate(*, syntax: Path, title_words: Path) -> pa.Table:
    """`title_pair` is of the token and the next."""
    words = strings(read_table(syntax, ["word"]), "word").dictionary_encode()
    keys = pa.array(map(key_of, words.dictionary.to_pylist()), pa.string()).take(words.indices)
    pairs = pc.binary_join_element_wise(keys, pa.concat_arrays([keys, pa.array([""])])[1:], " ")
    return pa.table(
        {
            name: look_up(title_words, [own], ROLES)["roles"]
            for name, own in (("title_word", keys), ("title_pair", pairs))
        }
    )


def _uses(kb: KnowledgeBase, language: str) -> Iterator[tuple[str, str]]:
    for title, english, classes in kb.query(f"SELECT {language}, en, classes FROM entries WHERE {language} != ''"):
        kind = type_of(english or "", classes.split("\t") if classes else ()) or _guessed(title, english or "")
        words = words_of(split_title(title)[0])
        for own in (words, [f"{a} {b}" for a, b in pairwise(words)] if language == "zh" else []):
            places = ["only"] if len(own) == 1 else ["first", *["inside"] * (len(own) - 2), "last"]
            yield from ((word, f"{kind} {place}") for word, place in zip(own, places, strict=False))


def _guessed(title: str, english: str) -> str:
    """Most untyped titles of two capitalised words are people, and many of one word are places."""
    words = split_title(english)[0].split()
    return "PER" if "·" in title else str(min(len(words), 3)) if all(map(str.istitle, words)) else "?"
