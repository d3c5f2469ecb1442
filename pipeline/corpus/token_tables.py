"""Token tables, which say what the token ids of TAC 2014 and 2015 stand for."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.tbf import SEPARATORS, numbered_lines
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

SUFFIXES = (".txt.tab", ".tab")
RESPELLED_SHARE = 0.05  # tokenisers respell a few tokens, such as curly quotes


class Token(NamedTuple):
    id: str
    text: str
    begin: int
    end: int  # exclusive, whatever the file's convention


def find_token_tables(folder: Path) -> dict[str, Path]:
    """The table of each document in a folder: `ID.tab` or `ID.txt.tab`."""
    try:
        names = sorted(entry.name for entry in folder.iterdir())
    except OSError as error:
        raise FileError(folder, f"cannot be read as a folder of token tables: {error.strerror}.") from None
    return {
        name[: -len(suffix)]: folder / name for suffix in SUFFIXES for name in names if name.lower().endswith(suffix)
    }


def read_token_table(path: Path, text: str | None = None, *, encoding: str = "utf-8") -> list[Token]:
    """The tokens in file order. Published tables have inclusive or exclusive ends, and the tokens' lengths say which.

    With the source `text`, the offsets are checked against it.
    """
    rows = _rows(path, encoding)
    excess = [len(token.text) - (token.end - token.begin) for token in rows.values()]
    if excess.count(1) > excess.count(0):
        rows = {line: Token(name, word, begin, end + 1) for line, (name, word, begin, end) in rows.items()}
    if text is not None:
        _check_fit(path, rows, text)
    return list(rows.values())


def format_token_table(tokens: Iterable[Token]) -> str:
    """A table as in 2015: no header, and exclusive ends."""
    return "".join(f"{name}\t{SEPARATORS.sub(' ', word)}\t{begin}\t{end}\n" for name, word, begin, end in tokens)


def _rows(path: Path, encoding: str) -> dict[int, Token]:
    """The token of each line. A header and rows that are too short are skipped, as the official tools do."""
    content = read_text(path, encoding)
    rows: dict[int, Token] = {}
    defined_on: dict[str, int] = {}
    for line, row in numbered_lines(content):
        columns = row.split("\t")
        if len(columns) < 4 or not (name := columns[0].strip()):
            continue
        try:
            token = Token(name, columns[1], int(columns[2]), int(columns[3]))
        except ValueError:
            if not rows and not any(map(str.isdigit, columns[2] + columns[3])):
                continue
            problem = f'the offsets "{columns[2].strip()}" and "{columns[3].strip()}" are not whole numbers.'
            raise FileError(path, problem, line) from None
        if (first := defined_on.setdefault(name, line)) != line:
            raise FileError(path, f'the token id "{name}" is already used on line {first}.', line)
        rows[line] = token
    if not rows and any(map(str.isdigit, content)):
        raise FileError(path, "has no row of 4 columns (id, token, begin, end). Are they separated by tabs?")
    return rows


def _check_fit(path: Path, rows: dict[int, Token], text: str) -> None:
    # A token of another length than its span was rewritten, as ( is to -LRB-, and tells nothing.
    telling = {line: token for line, token in rows.items() if len(token.text) == token.end - token.begin} or rows
    misfits = [line for line, (_, word, begin, end) in telling.items() if text[begin:end].split() != word.split()]
    if len(misfits) > RESPELLED_SHARE * len(telling):
        _, word, begin, end = rows[misfits[0]]
        raise FileError(
            path,
            f'the token "{word}" is not at offset {begin} of the source, which has "{text[begin:end]}". '
            f"{len(misfits):,} of {len(rows):,} tokens do not fit. Was the source saved with other line ends?",
            misfits[0],
        )
