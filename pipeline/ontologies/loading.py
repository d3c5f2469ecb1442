"""An ontology by its name or its file, as types or as a corpus."""

from functools import cache
from pathlib import Path

from pipeline.corpus.ontology import TAC_TYPES, type_key
from pipeline.errors import SluiceError, unknown
from pipeline.ontologies.model import EventType, Ontology
from pipeline.ontologies.reading import read_types
from pipeline.runtime.stage import Files, Stage

BUILT_IN = ("rich-ere", "ace")

_FOLDER = Path(__file__).with_name("builtin")
_SPELLINGS = {"richere": "rich-ere", "ere": "rich-ere", "ace": "ace", "ace05": "ace", "ace2005": "ace"}
# Each of ACE's own types takes over the examples of a narrower one of Rich ERE.
_WIDENED_IN_ACE = {"Contact_Phone-Write": "Contact_Correspondence", "Movement_Transport": "Movement_Transport-Person"}
_NOT_IN_ACE = (
    *_WIDENED_IN_ACE.values(),
    "Contact_Broadcast",
    "Contact_Contact",
    "Manufacture_Artifact",
    "Movement_Transport-Artifact",
    "Transaction_Transaction",
)
# Rich ERE tags some triggers twice: a type also takes the examples of another whose trigger starts like these.
_DOUBLE_TAGS = {
    "Conflict_Attack": ("Life_Die", ("assassinat", "gunned", "massacre", "murder", "slain")),
    "Transaction_Transfer-Money": ("Transaction_Transfer-Ownership", ("bought", "buy", "purchase")),
}


def load_ontology(ontology: str | Path) -> Ontology:
    """A built-in ontology by its name, or else a TOML file. A `Path` is always a file."""
    if name := _built_in_name(ontology):
        return _built_in(name)
    if isinstance(ontology, str) and not Path(ontology).suffix and not Path(ontology).exists():
        raise SluiceError(f"{unknown('ontology', ontology, BUILT_IN)} Or name a TOML file of your own.")
    return Ontology(read_types(Path(ontology)))


def ontology_corpus(ontology: str | Path) -> Stage:
    """The ingest stage of the examples, which `pipeline.ontologies.ingest` describes. A bad file is refused at once."""
    load_ontology(ontology)
    function = "pipeline.ontologies.ingest:ingest_ontology"
    if name := _built_in_name(ontology):
        return Stage("ingest", name, function, settings={"ontology": name}, reads={f.name: f for f in _files()})
    path = Path(ontology)
    return Stage("ingest", path.stem, function, {"ontology": Files(path, [path])})


def _built_in_name(ontology: str | Path) -> str | None:
    is_name = isinstance(ontology, str) and Path(ontology).name == ontology
    return _SPELLINGS.get(type_key(str(ontology))) if is_name else None


def _files() -> list[Path]:
    return sorted(_FOLDER.glob("*.toml"))


@cache
def _built_in(name: str) -> Ontology:
    types = {each.name: each for path in _files() for each in read_types(path)}
    if name == "rich-ere":
        for second, (first, stems) in _DOUBLE_TAGS.items():
            shared = tuple(each for each in types[first].examples if each.trigger.startswith(stems))
            types[second] = types[second]._replace(examples=types[second].examples + shared)
        return Ontology(tuple(types[each] for each in TAC_TYPES))
    types |= {wide: _widened(types[wide], types[narrow]) for wide, narrow in _WIDENED_IN_ACE.items()}
    return Ontology(tuple(types[each] for each in sorted(types) if each not in _NOT_IN_ACE))


def _widened(wide: EventType, narrow: EventType) -> EventType:
    return wide._replace(
        examples=narrow.examples + wide.examples, counterexamples=narrow.counterexamples + wide.counterexamples
    )
