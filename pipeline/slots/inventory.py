"""The Cold Start slots: what fills each, its inverse, and its claim in words."""

from collections.abc import Iterator
from typing import NamedTuple

STRING = "STRING"
ENTITY_TYPES = ("PER", "ORG", "GPE")
FILLER_TYPES = (*ENTITY_TYPES, STRING)


class Slot(NamedTuple):
    name: str
    fillers: tuple[str, ...]  # of FILLER_TYPES
    single: bool  # whether a subject has at most one filler
    words: str  # the claim, with {subject} and {filler}
    inverses: tuple[str, ...] = ()  # one for each type of filler

    @property
    def subject(self) -> str:
        return self.name.partition(":")[0].upper()

    @property
    def takes_date(self) -> bool:
        return ":date_" in self.name

    def claim(self, subject: str, filler: str) -> str:
        return self.words.format(subject=subject, filler=filler)


# A star marks a single-valued slot, S stands for the subject and F for the filler.
_STRING_SLOTS = {
    "per:age*": "S is F years old.",
    "per:alternate_names": "S is also known as F.",
    "per:cause_of_death*": "S died of F.",
    "per:charges": "S was charged with F.",
    "per:date_of_birth*": "S was born on F.",
    "per:date_of_death*": "S died on F.",
    "per:origin": "The nationality or origin of S is F.",
    "per:religion*": "The religion of S is F.",
    "per:title": "S has the job or title of F.",
    "org:alternate_names": "S is also known as F.",
    "org:date_dissolved*": "S was dissolved on F.",
    "org:date_founded*": "S was founded on F.",
    "org:number_of_employees_members*": "S has F employees or members.",
    "org:political_religious_affiliation": "The political or religious affiliation of S is F.",
    "org:website*": "The website of S is F.",
}
_ENTITY_SLOTS = {
    "per:children": ("PER", "parents", "S is a parent of F."),
    "per:spouse": ("PER", "spouse", "S is or was married to F."),
    "per:siblings": ("PER", "siblings", "S is a brother or sister of F."),
    "per:other_family": ("PER", "other_family", "S is a relative of F."),
    "per:employee_or_member_of": ("ORG GPE", "employees_or_members", "S works for or is a member of F."),
    "per:schools_attended": ("ORG", "students", "S studied at F."),
    "org:top_members_employees": ("PER", "top_member_employee_of", "S is led by F."),
    "org:founded_by": ("PER ORG GPE", "organizations_founded", "S was founded by F."),
    "org:shareholders": ("PER ORG GPE", "holds_shares_in", "Shares of S are held by F."),
    "org:members": ("ORG GPE", "member_of", "S has F as a member."),
    "org:parents": ("ORG GPE", "subsidiaries", "S is a subsidiary of F."),
}
_PLACES = (
    ("city", "cities", "the city of F"),
    ("stateorprovince", "statesorprovinces", "the state or province of F"),
    ("country", "countries", "the country of F"),
)
_OWN_WORDS = {"per:parents": "S is a child of F."}  # any other inverse is its slot's claim, read the other way
_OLDER_NAMES = {
    "per:employee_of": "per:employee_or_member_of",
    "per:member_of": "per:employee_or_member_of",
    "per:stateorprovinces_of_residence": "per:statesorprovinces_of_residence",
    "org:founded": "org:date_founded",
    "org:dissolved": "org:date_dissolved",
}


def slot_name(spelling: str) -> str:
    """Today's name for a slot in any letter case or under an older name. It may be no slot at all."""
    name = spelling.strip().lower().replace("/", "_")
    return _OLDER_NAMES.get(name, name)


def _place_slots() -> Iterator[tuple[str, tuple[str, str, str]]]:
    for place, places, words in _PLACES:
        yield f"per:{place}_of_birth*", ("GPE", f"births_in_{place}", f"S was born in {words}.")
        yield f"per:{place}_of_death*", ("GPE", f"deaths_in_{place}", f"S died in {words}.")
        yield f"per:{places}_of_residence", ("GPE", f"residents_of_{place}", f"S lives or lived in {words}.")
        yield f"org:{place}_of_headquarters*", ("GPE", f"headquarters_in_{place}", f"S is based in {words}.")


def _template(words: str, subject: str = "{subject}", filler: str = "{filler}") -> str:
    return " ".join({"S": subject, "F": filler}.get(word, word) for word in words[:-1].split()) + "."


def _slots() -> Iterator[Slot]:
    for starred, words in _STRING_SLOTS.items():
        yield Slot(starred.rstrip("*"), (STRING,), starred.endswith("*"), _template(words))
    for starred, (types, inverse, words) in (*_ENTITY_SLOTS.items(), *_place_slots()):
        inverses = tuple(f"{filler.lower()}:{inverse}" for filler in types.split())
        slot = Slot(starred.rstrip("*"), tuple(types.split()), starred.endswith("*"), _template(words), inverses)
        yield slot
        for name in (name for name in inverses if name != slot.name):
            turned = _template(_OWN_WORDS[name]) if name in _OWN_WORDS else _template(words, "{filler}", "{subject}")
            yield Slot(name, (slot.subject,), False, turned, (slot.name,))


SLOTS = {slot.name: slot for slot in sorted(_slots())}
