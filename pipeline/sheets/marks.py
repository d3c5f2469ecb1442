"""The cells of a corrected row, however an analyst types them or a spreadsheet rewrites them."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from pipeline.corpus.ontology import canonical_type, type_key
from pipeline.errors import SluiceError

MARKS = {
    "right": "right r correct ok okay good yes y true 1 ✓ ✔",
    "wrong": "wrong w incorrect bad no n false 0 ✗ ✘",
    "changed": "changed change edited edit corrected fixed fix modified",
    "added": "added add a new missing missed",
}
_MARK_OF = {spelling: mark for mark, spellings in MARKS.items() for spelling in spellings.split()}


def read_mark(cell: str) -> str:
    if mark := _MARK_OF.get(spelling := cell.lower().strip(" .!\ufe0f")):
        return mark
    raise SluiceError(f'there is no mark "{cell}".{_hint(spelling, _MARK_OF)} The marks are {", ".join(MARKS)}.')


def read_type(cell: str, types: Sequence[str] | None) -> str:
    """One of `types` if there are any, in any spelling, or by a subtype that only one of them has."""
    if not type_key(cell):
        raise SluiceError("it has no type. Give one.")
    if types is None:
        return canonical_type(cell)
    subtypes = [type_key(name.partition("_")[2]) for name in types]
    known = {key: name for key, name in zip(subtypes, types, strict=True) if subtypes.count(key) == 1}
    known |= {type_key(name): name for name in types}
    if name := known.get(type_key(cell)):
        return name
    advice = "Correct it, or name the --ontology that has it."
    raise SluiceError(f'the ontology has no type "{cell}".{_hint(type_key(cell), known)} {advice}')


def read_offset(cell: str) -> int | None:
    """1234, also as 1234.0, 1234,00, 1,234 or 1 234. An offset counts only where the trigger is found at it."""
    digits = re.sub(r"[.,]0{1,2}$|[.,'’\s]", "", cell)
    return int(digits) if re.fullmatch("[0-9]{1,10}", digits) else None


def _hint(spelling: str, known: Mapping[str, str]) -> str:
    nearest = get_close_matches(spelling, known, n=1, cutoff=0.6)
    return f' Did you mean "{known[nearest[0]]}"?' if nearest else ""
