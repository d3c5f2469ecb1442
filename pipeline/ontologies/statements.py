"""A TOML file statement by statement, because `tomllib` does not say on which line a value stood."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pipeline.errors import FileError

_TOKEN = re.compile(
    r"""(?P<string> "{3}(?:\\.?|[^\\"]|"(?!""))*+"{0,5} | '{3}.*?(?:'{3,5}|\Z)
    | "(?:\\.|[^\\"\n])*+"? | '[^'\n]*+'? )
    | \#[^\n]*+ | (?P<opening>[\[{]) | (?P<closing>[\]}]) | (?P<dot>\.) | (?P<end>\n|\Z)""",
    re.VERBOSE | re.DOTALL,
)
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_MAX_DEPTH = 20
_MAX_DOTS = 100  # on a line: the time and memory of `tomllib` grow with their square


class Statement(NamedTuple):
    """A table's header, or a key with its value."""

    line: int
    is_header: bool
    key: str
    value: Any
    string_lines: list[int]  # where each quoted string starts


def statements(path: Path, text: str) -> Iterator[Statement]:
    begin, first_line, line, depth, dots = 0, 1, 1, 0, 0
    string_lines: list[int] = []
    for token in _TOKEN.finditer(text):
        if token["string"]:
            string_lines.append(line)
        line += token[0].count("\n")
        depth += bool(token["opening"]) - bool(token["closing"])
        if depth > _MAX_DEPTH:
            raise FileError(path, "is not valid TOML: a bracket is never closed.", first_line)
        if (dots := 0 if token.lastgroup == "end" else dots + bool(token["dot"])) > _MAX_DOTS:
            raise FileError(path, "has too many dots outside quotes. Put each text in straight quotes.", line)
        if token.lastgroup == "end" and (depth <= 0 or not token[0]):
            source = text[begin : token.end()]
            for key, value in _parse(path, source, first_line).items():
                yield Statement(first_line, source.lstrip().startswith("["), key, value, string_lines)
            begin, first_line, depth, string_lines = token.end(), line, 0, []


def _parse(path: Path, source: str, first_line: int) -> dict[str, Any]:
    try:
        return tomllib.loads(source)
    except ValueError as error:
        place = _PLACE.search(str(error))
        line = first_line + (int(place[1]) - 1 if place and place[1] else 0)
        raise FileError(path, f"is not valid TOML: {_PLACE.sub('', str(error))}. {_hint(source)}", line) from None


def _hint(source: str) -> str:
    if "\xa0" in _TOKEN.sub("", source):
        return "It has a no-break space, as pasted text often does. Type a plain one."
    if source.lstrip().startswith("["):
        return 'A name with spaces or accents needs quotes, as in ["Supply Recall"].'
    return 'Put each text in straight quotes, write a quote inside it as \\", and part the texts of a list by commas.'
