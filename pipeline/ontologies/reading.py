"""The reader of an ontology file: a TOML table for each type, with each example's trigger in brackets."""

import re
from collections.abc import Iterator
from pathlib import Path

from pipeline.corpus.ontology import canonical_type, type_key
from pipeline.errors import FileError, unknown
from pipeline.ontologies.model import EventType, Example
from pipeline.ontologies.statements import Statement, statements
from pipeline.runtime.files import read_bytes

MAX_BYTES = 2**20
KEYS = ("definition", "examples", "counterexamples")

_PROSE = r"(?:[^\[\]]|\[\[|\]\])*+"  # a doubled bracket is a literal one
_EXAMPLE = re.compile(rf"({_PROSE})\[([^\[\]]*+)\]({_PROSE})")
_SAMPLE = '"The firm [recalled] 4,000 heaters."'


def read_types(path: Path) -> tuple[EventType, ...]:
    """The types in the order of the file."""
    lines: dict[str, int] = {}
    types = []
    for header, *entries in _tables(path):
        name = _name(path, header)
        if (first := lines.setdefault(type_key(name), header.line)) != header.line:
            raise FileError(path, f'the type "{name}" is already on line {first}. Join the two.', header.line)
        types.append(_event_type(path, name, header.line, entries))
    if not types:
        raise FileError(path, f"has no event types. Write [Supply_Recall], and below it examples = [{_SAMPLE}].", 1)
    return tuple(types)


def _text(path: Path) -> str:
    if len(content := read_bytes(path)) > MAX_BYTES:
        raise FileError(path, f"is over the limit of {MAX_BYTES >> 20} MiB for an ontology. Keep fewer examples.")
    try:
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(path, "is not UTF-8 text, as TOML must be. Save it as UTF-8.", line) from None


def _tables(path: Path) -> list[list[Statement]]:
    tables: list[list[Statement]] = []
    for statement in statements(path, _text(path)):
        if statement.is_header:
            tables.append([])
        elif not tables:
            problem = f'"{statement.key}" belongs to no type. Put a name above it, such as [Supply_Recall].'
            raise FileError(path, problem, statement.line)
        tables[-1].append(statement)
    return tables


def _name(path: Path, header: Statement) -> str:
    name, inner = header.key, header.value
    while inner:
        if isinstance(inner, list):
            raise FileError(path, f"a type's name takes single brackets. Write [{name}].", header.line)
        [(part, inner)] = inner.items()
        name += f".{part}"
    if not type_key(name) or not name.isprintable():
        raise FileError(path, f"{name!r} is no name for a type. Use letters or digits.", header.line)
    return canonical_type(name.replace(".", "_"))


def _event_type(path: Path, name: str, line: int, entries: list[Statement]) -> EventType:
    given: dict[str, Statement] = {}
    for entry in entries:
        if (key := entry.key.lower()) not in KEYS:
            raise FileError(path, str(unknown("key", entry.key, KEYS)), entry.line)
        if given.setdefault(key, entry) is not entry:
            raise FileError(path, f'"{name}" already has "{key}" on line {given[key].line}. Join the two.', entry.line)
    definition = given["definition"].value if "definition" in given else ""
    if not isinstance(definition, str):
        raise FileError(path, '"definition" must be one text in quotes.', given["definition"].line)
    examples, counterexamples = (dict(_examples(path, given[key])) if key in given else {} for key in KEYS[1:])
    if not examples:
        raise FileError(path, f'the type "{name}" has no examples. Add some, as in examples = [{_SAMPLE}].', line)
    for example, its_line in counterexamples.items():
        if example in examples:
            problem = f'"{example.text}" is also an example of "{name}", on line {examples[example]}. Remove one.'
            raise FileError(path, problem, its_line)
    return EventType(name, definition.strip(), tuple(examples), tuple(counterexamples))


def _examples(path: Path, entry: Statement) -> Iterator[tuple[Example, int]]:
    """Each example of a list, with its line."""
    if not isinstance(entry.value, list) or not all(isinstance(each, str) for each in entry.value):
        raise FileError(path, f'"{entry.key}" must be a list of texts, as in {entry.key} = [{_SAMPLE}].', entry.line)
    for marked, line in zip(entry.value, entry.string_lines[-len(entry.value) :], strict=False):
        if not (match := _EXAMPLE.fullmatch(marked)) or not match[2].strip():
            fix = f"Mark one trigger, as in {_SAMPLE}, and write a literal bracket as [[ or ]]."
            raise FileError(path, f'"{marked}" {_fault(marked)}. {fix}', line)
        before, inside, after = (part.replace("[[", "[").replace("]]", "]") for part in match.groups())
        end = len(before) + len(inside.rstrip())
        yield Example(before + inside + after, (end - len(inside.strip()), end)), line


def _fault(marked: str) -> str:
    brackets = "".join(re.findall(r"\[\[|\]\]|([\[\]])", marked))
    if not brackets:
        return "has no trigger in brackets"
    if brackets.replace("[]", ""):
        return "has unbalanced brackets"
    if brackets != "[]":
        return f"has {len(brackets) // 2} triggers in brackets"
    return "has empty brackets" if _EXAMPLE.fullmatch(marked) else "has a bracket inside its trigger"
