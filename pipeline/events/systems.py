"""What each named system is made of."""

from pipeline.errors import unknown
from pipeline.events.system import Decision, System

_SYNTAX = ("window", "governor", "dependents")
_ENTITIES = ("entity_window", "nearest_entity")
_TRIGGER_PAIRS = ("trigger_match", "wordnet_match", "label_match", "discourse", "syntax_link", "mention_realis")

_PERCEPTRON_CRF = {"epochs": 15, "margin": 0.0, "miss_margin": 0.0, "share_type": 0.0, "share_place": 0.0}
_CMU_TREE = {"epochs": 15, "step": "cmu", "averaged": True, "margin": 0.0, "runs": 1}

LTI1 = System(
    "lti1",
    {
        "nuggets": Decision(
            (*_SYNTAX, *_ENTITIES, "trigger_word", "synonyms", "senses"), _PERCEPTRON_CRF | {"tag_transitions": True}
        ),
        "realis": Decision((*_SYNTAX, *_ENTITIES, "quotation"), {"cost": 1.0}),
        "hoppers": Decision(_TRIGGER_PAIRS, _CMU_TREE),
    },
)

_WIDE_CONTEXT = ("collocations", "attachments", "nearby_words", "topic")
_MENTION = ("mention_type", "mention_words", "mention_place")

LINEAR = System(
    "linear",
    {
        "nuggets": Decision(
            (*_SYNTAX, *_WIDE_CONTEXT, "trigger_word", "spelling", "synonyms", "word_classes"),
            {
                "epochs": 10,
                "margin": 200.0,
                "miss_margin": 600.0,
                "share_type": 0.5,
                "share_place": 0.25,
                "tag_transitions": False,
            },
        ),
        "realis": Decision((*_SYNTAX, *_MENTION, "quotation", "modality", "sentence_words"), {"cost": 0.01}),
        "hoppers": Decision(
            (*_TRIGGER_PAIRS, *_MENTION, "agreement", "context_match"),
            _CMU_TREE | {"epochs": 6, "margin": 1.0, "runs": 5},
        ),
    },
)

SYSTEMS = {system.name: system for system in (LTI1, LINEAR)}
DEFAULT = "linear"


def system_named(name: str) -> System:
    if name.lower() not in SYSTEMS:
        raise unknown("system", name, SYSTEMS)
    return SYSTEMS[name.lower()]
