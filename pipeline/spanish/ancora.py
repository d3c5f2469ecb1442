"""AnCora's words, lemmas and EAGLES tags, as single words with tags that are named like Penn's."""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import FileError

VERB_FORMS = {"n": "", "g": "G", "p": "N", "s": "S", "m": "M", "is": "D", "ii": "I", "if": "F", "ic": "C"}
CLASSES = {  # by the first two letters of an EAGLES tag, or else the first
    **{"np": "NNP", "dp": "PRP$", "dn": "CD", "pn": "CD", "pr": "WP", "pt": "WP", "cs": "SC"},
    **{"a": "JJ", "r": "RB", "d": "DT", "p": "PRP", "s": "IN", "c": "CC", "z": "CD", "i": "UH", "f": "PU"},
}


class Word(NamedTuple):
    word: str
    lemma: str
    tag: str
    is_piece: bool = False  # of a row with several words, so that its labels are derived and not AnCora's own


def read_sentences(path: Path) -> list[list[Word]]:
    sentences = [rows for rows in _sentences(path) if rows]
    if not sentences:
        raise FileError(path, "has no words. Each row is a word, its lemma and its EAGLES tag.")
    counts = Counter((row.word.lower(), row.lemma, row.tag) for rows in sentences for row in rows if row.tag != "NNP")
    usual = {word: (lemma, tag) for (word, lemma, tag), _ in reversed(counts.most_common())}
    return [[word for row in rows for word in _split(row, usual)] for rows in sentences]


def tag_of(eagles: str, word: str) -> str:
    if eagles[0] == "v":
        return ("VB" if eagles[1:2] == "m" else "AUX") + VERB_FORMS.get(eagles[2:3], VERB_FORMS.get(eagles[2:4], "P"))
    if eagles[0] == "a" and eagles[5:6] == "p":
        return "JJN"
    if eagles[0] == "w" and word[0].isdigit():
        return "CD"
    return CLASSES.get(eagles[:2]) or CLASSES.get(eagles[0]) or ("NNS" if eagles[3:4] == "p" else "NN")


def _sentences(path: Path) -> Iterator[list[Word]]:
    try:
        lines = gzip.decompress(path.read_bytes()).decode("utf-8-sig").splitlines()
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        raise FileError(path, "is not gzipped UTF-8 text, or is cut off.") from None
    rows: list[Word] = []
    for number, line in enumerate([*lines, ""], 1):
        if not line.strip():
            yield rows
            rows = []
            continue
        if len(cells := [cell.strip() for cell in line.split("\t")]) != 3 or not cells[0]:
            raise FileError(path, "this row is not a word, its lemma and its EAGLES tag, with tabs between.", number)
        word, lemma, eagles = cells[0], cells[1], cells[2].lower() or "n"
        is_value = eagles[0] in "wz"  # the lemma of a date or a number is its value
        rows.append(Word(word, (word if is_value else lemma or word).lower(), tag_of(eagles, word)))


def _split(row: Word, usual: Mapping[str, tuple[str, str]]) -> Iterator[Word]:
    """A name's capitalised words are names, a verbal phrase begins with its verb, and the rest are as usual."""
    if len(pieces := list(filter(None, row.word.split("_")))) < 2:
        yield row
        return
    for place, piece in enumerate(pieces):
        if piece[0].isdigit():
            labels = piece.lower(), "CD"
        elif row.tag == "NNP" and piece[0].isupper():
            labels = piece.lower(), "NNP"
        elif not place and row.tag.startswith(("VB", "AUX")):
            labels = row.lemma.partition("_")[0], row.tag
        else:
            labels = usual.get(piece.lower(), (piece.lower(), "NN"))
        yield Word(piece, *labels, is_piece=True)
