"""The names of some documents: those that were tagged, proper nouns that were missed, and names within names."""

from collections.abc import Iterator

import numpy as np

from features import Tokens

NUMERIC_TYPES = ("DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL")
MAX_INNER_WORDS = 3
Words = tuple[str, ...]


def find_names(tokens: Tokens) -> tuple[dict[int, Words], dict[int, Words]]:
    """The words of the whole names and of the inner ones, each by the row of its head."""
    words = tokens.word.map(_normal).to_list()
    spans = list(_spans(tokens))
    whole = {head: found for start, stop, head in spans if (found := tuple(filter(None, words[start:stop])))}

    document, is_proper = tokens.document.tolist(), is_proper_noun(tokens)
    known = {(document[head], name) for head, name in whole.items()}
    stands_alone = is_proper & ~tokens.child("compound").exists & (tokens.entity != "PERSON")
    is_district = stands_alone & tokens.having("hypernyms", ["administrative_district.n.01"])
    inner: dict[int, Words] = {}
    for start, stop, head in spans:
        for last in range(start, stop):
            if last != head and is_proper[last]:
                earliest = max(start if last < head else head + 1, last + 1 - MAX_INNER_WORDS)
                endings = (tuple(words[first : last + 1]) for first in range(earliest, last + 1))
                found = next((ending for ending in endings if (document[head], ending) in known), ())
                if found or is_district[last]:
                    inner[last] = found or (words[last],)
    return whole, inner


def is_proper_noun(tokens: Tokens) -> np.ndarray:
    return tokens.tag.isin(("NNP", "NNPS")) & ~tokens.word.test(str.islower)


def _normal(word: str) -> str:
    """Empty for a word that two spellings of one name may differ in."""
    word = word.lower().replace(".", "")
    return word if word not in ("the", "'s", "’s") and any(map(str.isalnum, word)) else ""


def _spans(tokens: Tokens) -> Iterator[tuple[int, int, int]]:
    """The first row of each whole name, the row after it, and its head."""
    is_title = (tokens.relation == "compound") & (tokens.at(tokens.head).entity != "")
    missed = (tokens.entity == "") & is_proper_noun(tokens) & ~is_title
    inside = missed | ~tokens.entity.isin(("", *NUMERIC_TYPES))
    continues = np.roll(missed, 1) & ~tokens.starts_sentence
    starts = inside & np.where(missed, ~continues, tokens.starts_entity)
    name = np.where(inside, np.cumsum(starts), 0)
    first = np.flatnonzero(starts)
    stop = first + np.bincount(name, minlength=len(first) + 1)[1:]
    on_top = inside & (np.append(name, 0)[tokens.head] != name) & tokens.tag.test(lambda tag: tag[:2] in ("NN", "JJ"))
    head = np.full(len(first), -1)
    np.maximum.at(head, name[on_top] - 1, np.flatnonzero(on_top))
    return zip(first.tolist(), stop.tolist(), np.where(head < 0, stop - 1, head).tolist(), strict=True)
