"""What each named system is made of."""

from pipeline.errors import unknown
from pipeline.events.system import Decision, System

_CONTEXT = ("window", "entity_window", "nearest_entity", "governor", "dependents")
_TRIGGER_PAIRS = ("trigger_match", "wordnet_match", "label_match", "discourse", "syntax_link", "mention_realis")

LTI1 = System(
    "lti1",
    {
        "nuggets": Decision(
            (*_CONTEXT, "trigger_word", "synonyms", "senses"),
            {"epochs": 15, "margin": 0.0, "miss_margin": 0.0, "tag_transitions": True},
        ),
        "realis": Decision((*_CONTEXT, "quotation"), {"cost": 1.0}),
        "hoppers": Decision(_TRIGGER_PAIRS, {"epochs": 15, "step": "cmu", "averaged": True, "margin": 0.0}),
    },
)

LINEAR = System(
    "linear",
    {
        "nuggets": Decision(
            (*_CONTEXT, "trigger_word", "synonyms"),
            {"epochs": 8, "margin": 20.0, "miss_margin": 60.0, "tag_transitions": False},
        ),
        "realis": Decision((*_CONTEXT, "quotation", "mention_type"), {"cost": 0.02}),
        "hoppers": Decision(_TRIGGER_PAIRS, {"epochs": 15, "step": "cmu", "averaged": True, "margin": 0.0}),
    },
)

SYSTEMS = {system.name: system for system in (LTI1, LINEAR)}
DEFAULT = "linear"


def system_named(name: str) -> System:
    if name.lower() not in SYSTEMS:
        raise unknown("system", name, SYSTEMS)
    return SYSTEMS[name.lower()]
