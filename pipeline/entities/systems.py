"""What each named entity system is made of, in each language."""

from dataclasses import replace

from pipeline.encoders.settings import ENCODING, SPAN_TRAINING, default_encoder, with_encoder
from pipeline.entities.system import EntitySystem
from pipeline.errors import unknown

OF_THE_KB = ("gazetteers", "wikifier", "wiki_entries")
"""The families that need a knowledge base wherever they run. `title_words` needs one only in training."""
CHINESE_ENCODER = "google-bert/bert-base-multilingual-cased"  # which reads each character as a piece of its own

_PLAIN_CRF = {"margin": 0.0, "miss_margin": 0.0, "share_type": 0.0, "share_place": 0.0, "nested": False}
_MARGIN_CRF = {"margin": 70.0, "miss_margin": 140.0, "share_type": 0.5, "share_place": 0.25, "nested": True}

ILLINOIS = EntitySystem(
    "illinois",
    ("forms", "word_ends", "capitals", "brown_window", "gazetteers", "wikifier"),
    "illinois",
    {"epochs": 10, "passes": 2, **_PLAIN_CRF},
)
LINEAR = EntitySystem(
    "linear",
    (*ILLINOIS.families, "wiki_entries", "title_words"),
    "linear",
    {"epochs": 16, "passes": 2, "cut": 0.4, **_MARGIN_CRF},
)
NEURAL = replace(LINEAR, name="neural", tagger={}, network=ENCODING | SPAN_TRAINING | {"members": 1})

_CLAIMS = (
    replace(ILLINOIS, name="illinois-no-wikifier", families=ILLINOIS.families[:-1]),
    replace(ILLINOIS, name="illinois-by-word", by_word=True),
)
SYSTEMS = {system.name: system for system in (ILLINOIS, *_CLAIMS, LINEAR, NEURAL)}

_OURS = {
    "en": ("tags_around", "capital_runs", "stock_names", "governor", "word_classes"),
    "es": ("tags_around", "capital_runs"),
    "zh": ("segments", "stock_names"),
}


def entity_system(name: str, language: str, *, has_kb: bool, encoder: str | None = None) -> EntitySystem:
    """The system as it is trained on this language."""
    if (system := SYSTEMS.get(name.lower())) is None:
        raise unknown("entity system", name, SYSTEMS)
    families = (*system.families, *(_OURS[language] if system.method == "linear" else ()))
    if language == "zh":
        useless = {"capitals"} if system.by_word else {"capitals", "word_ends"}
        families = tuple(name for name in families if name not in useless)
    usual = CHINESE_ENCODER if language == "zh" else default_encoder(language)
    system = replace(system, families=families, network=with_encoder(system.name, system.network, encoder, usual))
    return system if has_kb else without_kb(system, "title_words")


def without_kb(system: EntitySystem, *also: str) -> EntitySystem:
    return replace(system, families=tuple(name for name in system.families if name not in (*OF_THE_KB, *also)))
