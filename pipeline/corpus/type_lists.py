"""Files that list one event type a line."""

from pathlib import Path

from pipeline.errors import FileError
from pipeline.runtime.files import read_text


def read_type_list(path: Path, *, encoding: str = "utf-8") -> list[str] | None:
    """The types as they are spelled. An empty file sets no limit, as in the official scorer, and gives None."""
    if not (text := read_text(path, encoding)):
        return None
    names = [line.strip(" \t,;") for line in text.splitlines()]
    for number, name in enumerate(names, 1):
        if "," in name or ";" in name:
            raise FileError(path, f'"{name}" is more than one type. Give each a line of its own.', number)
    return list(filter(None, names))
