"""CoNLL columns: a token and its IOB1, IOB2 or BIOES tag on each line, and a blank line after each sentence."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.tbf import numbered_lines
from pipeline.entities.mention import NAME, NIL, Named
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

SUFFIXES = (".conll", ".iob", ".iob1", ".iob2", ".bio", ".bioes", ".bmes")
SENTENCES_IN_DOCUMENT = 20  # of a file that marks no documents, so that it can be split into folds
MAX_COLUMNS = 50  # that are searched for tags
SPELLED_OUT = {"PERSON": "PER", "ORGANIZATION": "ORG", "ORGANISATION": "ORG", "LOCATION": "LOC", "FACILITY": "FAC"}

_TAG = re.compile(r"O|(?P<place>[BIESMLU])[-_](?P<type>\S+?)(?:\.(?P<kind>NAM|NOM))?", re.IGNORECASE)
_DOCUMENT = re.compile(r"-DOCSTART-|# ?newdoc\b")
_COMMENT = re.compile(r"#(?!\S*[\t ](?:.*[\t ])?(?:O|[BIESMLU][-_]\S+)\s*$)|# ?\w+ = ")
_NUMBERED_CHARACTER = re.compile(r".\d+")

Row = tuple[int, list[str]]
Sentence = list[tuple[str, re.Match[str]]]


def looks_like_conll(path: Path) -> bool:
    """Whether most of the file's first lines have a tag after their first column."""
    with path.open(encoding="utf-8", errors="replace") as file:
        rows = [cells for line in file.read(4096).splitlines() if line[:1] != "#" and (cells := line.split())]
    return 2 * sum(len(cells) < 12 and any(map(_TAG.fullmatch, cells[1:])) for cells in rows) > len(rows)


def read_conll(path: Path, *, encoding: str = "utf-8", language: str = "en") -> tuple[list[Document], list[Named]]:
    """Documents of a sentence a paragraph, named after the file. Each mention is a NIL cluster of its own."""
    parts: list[list[Row]] = [[]]
    for number, line in numbered_lines(read_text(path, encoding)):
        if _DOCUMENT.match(line):
            parts.append([])
        elif not _COMMENT.match(line):
            parts[-1].append((number, _cells(line)))
    rows = [cells for part in parts for _, cells in part if cells]
    if not rows:
        raise FileError(path, "is empty. Write a token and its tag on each line.")
    word_at, tag_at = _columns(rows)
    by_position = language == "zh" and all(_NUMBERED_CHARACTER.fullmatch(cells[0]) for cells in rows)

    def token(number: int, cells: list[str]) -> tuple[str, re.Match[str]]:
        if len(cells) < word_at + 1 - tag_at:
            raise FileError(
                path, "has too few columns. Write a token and its tag, with a tab or space between.", number
            )
        if not (tag := _TAG.fullmatch(cells[tag_at])):
            raise FileError(path, f'"{cells[tag_at]:.80}" is no tag. Write O, or one such as B-PER or I-PER.', number)
        return cells[word_at][: 1 if by_position else None], tag

    blocks = [
        [[token(*row) for row in run] for filled, run in groupby(part, lambda row: bool(row[1])) if filled]
        for part in parts
    ]
    if len(parts) == 1:
        blocks = [blocks[0][at : at + SENTENCES_IN_DOCUMENT] for at in range(0, len(blocks[0]), SENTENCES_IN_DOCUMENT)]
    name = "_".join((path.stem if path.suffix.lower() in (*SUFFIXES, ".txt", ".tsv") else path.name).split())
    read = [_document(f"{name}_{at:04}", block, language) for at, block in enumerate(filter(None, blocks), 1)]
    return [document for document, _ in read], [mention for _, mentions in read for mention in mentions]


def _cells(line: str) -> list[str]:
    """Between tabs, a token may hold or be a space."""
    return [cell.strip(" ") or cell for cell in line.rstrip().split("\t" if "\t" in line.rstrip() else " ") if cell]


def _columns(rows: Sequence[list[str]]) -> tuple[int, int]:
    """The token is first, or follows its number. The tag is in the last column of tags, counted from the right."""
    width = max(map(len, rows[:1000]))

    def holds_tags(at: int) -> bool:
        return 2 * sum(len(cells) > -at and bool(_TAG.fullmatch(cells[at])) for cells in rows) > len(rows)

    tag_at = next(filter(holds_tags, range(-1, -min(width, MAX_COLUMNS), -1)), -1)
    return int(width + tag_at > 1 and all(cells[0].isdecimal() for cells in rows)), tag_at


def _document(doc_id: str, sentences: Sequence[Sentence], language: str) -> tuple[Document, list[Named]]:
    space = "" if language == "zh" else " "
    parts, length, found = [], 0, []
    for sentence in sentences:
        words, tags = zip(*sentence, strict=True)
        begins = list(accumulate((len(word) + len(space) for word in words), initial=length))
        parts.append(space.join(words) + "\n\n")
        length += len(parts[-1])
        for first, stop in _chunks(tags):
            begin, end, type = begins[first], begins[stop] - len(space), tags[first]["type"].upper()
            labels = SPELLED_OUT.get(type, type), (tags[first]["kind"] or NAME).upper(), f"{NIL}_{doc_id}_{begin}"
            found.append(Named(doc_id, begin, end, space.join(words[first:stop]), *labels))
    return Document(doc_id, "".join(parts), language), found


def _chunks(tags: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """A tag continues an open mention of its own type unless it says that it begins one, which suits every scheme."""
    places = [(tag["place"] or "O").upper() for tag in tags]
    labels = [tag[0][2:].upper() for tag in tags]
    first = 0
    for at in range(1, len(tags) + 1):
        if at == len(tags) or places[at] not in "IMEL" or places[at - 1] not in "BIM" or labels[at] != labels[first]:
            if places[first] != "O":
                yield first, at
            first = at
