"""JSON with a limit on nesting, and fields taken from it with their types checked."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints, is_typeddict

from pipeline.errors import FileError, SluiceError

MAX_DEPTH = 100

Record = dict[str, Any]
T = TypeVar("T")

_SURROGATE = re.compile("[\ud800-\udfff]")
_fields_of = cache(get_type_hints)
_KINDS = {
    str: "a string",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def parse_object(text: str, path: Path, first_line: int = 1) -> Record:
    """The JSON object in `text`, which starts on that line of the file."""
    too_deep = f"is nested more than {MAX_DEPTH} levels deep. Remove the fields that are."
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON: {error.msg}: column {error.colno}. Mend it."
        raise FileError(path, problem, first_line + error.lineno - 1) from None
    except ValueError:
        raise FileError(path, "has a number with thousands of digits. Correct it.", first_line) from None
    except RecursionError:
        raise FileError(path, too_deep, first_line) from None
    if not isinstance(value, dict):
        raise FileError(path, 'is not a JSON object. Write a document as {"name": value, ...}.', first_line)
    if text.count("{") + text.count("[") > MAX_DEPTH and _depth(value) > MAX_DEPTH:
        raise FileError(path, too_deep, first_line)
    return value


def _depth(record: Record) -> int:
    level: list[Any] = [record]
    depth = 0
    while level:
        children = (each.values() if isinstance(each, dict) else each for each in level)
        level = [child for values in children for child in values if isinstance(child, (dict, list))]
        depth += 1
    return depth


@contextmanager
def located(path: Path, line: int | None = None) -> Iterator[None]:
    """Give the file and the line to a fault in the fields that the block takes."""
    try:
        yield
    except FileError:
        raise
    except SluiceError as error:
        raise FileError(path, str(error), line) from None


def optional(record: Record, name: str, kind: type[T]) -> T | None:
    """A field of this type, or None where it is absent or null."""
    value = record.get(name)
    if value is None:
        return None
    if kind is float and type(value) in (int, float) and abs(value) <= sys.float_info.max:
        return float(value)  # type: ignore[return-value]
    if kind is float or type(value) is not kind:
        raise SluiceError(f'"{name}" is {value!r:.60}. Make it {_KINDS[kind]}.')
    if isinstance(value, str) and not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError as error:
            problem = f'"{name}" has half of a surrogate pair at offset {error.start}.'
            raise SluiceError(f"{problem} Was it cut in the middle of a character?") from None
    return value  # type: ignore[return-value]


def required(record: Record, name: str, kind: type[T]) -> T:
    if (value := optional(record, name, kind)) is None:
        others = f" beside {', '.join(list(record)[:12])}" if record and name not in record else ""
        raise SluiceError(f'there is no "{name}"{_SURROGATE.sub("?", others)}. Add it as {_KINDS[kind]}.')
    return value


def objects(record: Record, name: str) -> list[Record]:
    """A field that lists objects. An absent one lists none."""
    values = optional(record, name, list) or []
    if not all(isinstance(value, dict) for value in values):
        raise SluiceError(f'"{name}" is {values!r:.60}. Make it a list of objects.')
    return values


def conforms(value: Any, kind: Any) -> bool:
    """Whether a value that came from JSON is as its annotation says, at every depth."""
    if kind is str:
        return isinstance(value, str) and not _SURROGATE.search(value)
    if kind is float:
        return isinstance(value, float) or (type(value) is int and abs(value) <= sys.float_info.max)
    if is_dataclass(kind) or is_typeddict(kind):
        fields = vars(value) if is_dataclass(value) else value
        wanted = _fields_of(kind).items()
        return isinstance(fields, dict) and all(name in fields and conforms(fields[name], of) for name, of in wanted)
    if isinstance(kind, UnionType):
        return any(conforms(value, each) for each in get_args(kind))
    if container := get_origin(kind):
        member = get_args(kind)[-1]
        return isinstance(value, container) and all(
            conforms(each, member) for each in (value.values() if container is dict else value)
        )
    return kind is Any or type(value) is kind
