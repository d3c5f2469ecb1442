"""Names of event types and realis values. TAC's are known in any spelling; a corpus may bring types of its own."""

from functools import lru_cache

from pipeline.corpus.document import REALIS
from pipeline.errors import unknown

_TAC_SUBTYPES = {
    "Business": "Declare-Bankruptcy End-Org Merge-Org Start-Org",
    "Conflict": "Attack Demonstrate",
    "Contact": "Broadcast Contact Correspondence Meet",
    "Justice": "Acquit Appeal Arrest-Jail Charge-Indict Convict Execute Extradite Fine Pardon Release-Parole "
    "Sentence Sue Trial-Hearing",
    "Life": "Be-Born Die Divorce Injure Marry",
    "Manufacture": "Artifact",
    "Movement": "Transport-Artifact Transport-Person",
    "Personnel": "Elect End-Position Nominate Start-Position",
    "Transaction": "Transaction Transfer-Money Transfer-Ownership",
}
TAC_TYPES = tuple(f"{kind}_{subtype}" for kind, subtypes in _TAC_SUBTYPES.items() for subtype in subtypes.split())
_SUBTYPES_OF_2016 = (
    "Attack Demonstrate Broadcast Contact Correspondence Meet Arrest-Jail Die Injure Artifact Transport-Artifact "
    "Transport-Person Elect End-Position Start-Position Transaction Transfer-Money Transfer-Ownership"
)
TAC_2016_TYPES = tuple(name for name in TAC_TYPES if name.partition("_")[2] in _SUBTYPES_OF_2016.split())
ACE_ONLY_TYPES = ("Contact_Phone-Write", "Movement_Transport")


def type_key(name: str) -> str:
    """What all spellings of a type share: `Justice_Arrest-Jail` and `justice arrestJail` are `justicearrestjail`."""
    return "".join(filter(str.isalnum, name.lower()))


_KNOWN_TYPES = {type_key(name): name for name in TAC_TYPES + ACE_ONLY_TYPES}


@lru_cache(maxsize=1024)
def canonical_type(name: str) -> str:
    """A type as TBF spells it. One that TAC and ACE lack has its parts capitalised, as in `Attack_Phishing`."""
    return _KNOWN_TYPES.get(type_key(name)) or "_".join(part.capitalize() for part in name.replace("_", " ").split())


def ere_type(name: str) -> tuple[str, str]:
    """The `type` and `subtype` attributes of ERE. The subtype is empty for a name with one part."""
    kind, _, subtype = canonical_type(name).lower().partition("_")
    return kind, type_key(subtype) if type_key(name) in _KNOWN_TYPES else subtype


def canonical_realis(name: str | None) -> str | None:
    """One of `REALIS`, or None where it is not annotated."""
    realis = type_key(name or "").capitalize()
    if not name or realis in ("", "Notannotated"):
        return None
    if realis not in REALIS:
        raise unknown("realis", name, map(str.lower, REALIS))
    return realis
