"""What each named system is made of."""

from dataclasses import replace
from typing import Any

from pipeline.encoders.settings import ENCODING, ENGLISH, SPAN_TRAINING
from pipeline.events.system import Decision, System


def _variant(system: System, name: str, decision: str, *families: str, **settings: Any) -> System:
    """The system with further families or other settings for one decision."""
    old = system.decisions[decision]
    new = replace(old, families=(*old.families, *families), settings={**old.settings, **settings})
    return System(name, {**system.decisions, decision: new})


_PARSE = ("governor", "dependents")
_CONTEXT = ("window", *_PARSE, "entity_window", "nearest_entity")
_TRIGGER_PAIRS = ("trigger_match", "wordnet_match", "label_match", "discourse", "syntax_link", "mention_realis")
_PLAIN_CRF = {"margin": 0.0, "miss_margin": 0.0, "share_type": 0.0, "share_parent": 0.0, "share_place": 0.0}
_CMU_TREE = {"epochs": 15, "step": "cmu", "averaged": True, "margin": 0.0, "runs": 1, "same_type": False}

LTI1 = System(
    "lti1",
    {
        "nuggets": Decision(
            "crf",
            (*_CONTEXT, "trigger_word", "synonyms", "senses", "brown", "semantic_roles", "frames", "frame_roles"),
            {"epochs": 15, "tag_transitions": True, **_PLAIN_CRF},
        ),
        "realis": Decision("svm", (*_CONTEXT, "frame_roles", "quotation"), {"cost": 1.0}),
        "hoppers": Decision("tree", (*_TRIGGER_PAIRS, "meaning_match", "argument_match"), _CMU_TREE),
    },
)
LTI1_UNAVERAGED = _variant(LTI1, "lti1-unaveraged", "hoppers", averaged=False)
LTI3 = _variant(LTI1, "lti3", "hoppers", step="passive-aggressive")

_LTI2_FAMILIES = ("wide_window", "verbs_around", "brown_13", "hierarchy", *_PARSE, "argument_entities")
_AGGRESSIVE_CRF = {"epochs": 15, "aggressive": True, "averaged": True}

LTI2 = System(
    "lti2",
    {
        "nuggets": Decision(
            "ranked_crf", _LTI2_FAMILIES, {**_AGGRESSIVE_CRF, "gazetteer": False, "paths": 5, "scale": 0.4, "gap": 0.1}
        ),
        "realis": Decision("crf", (*_LTI2_FAMILIES, "mention_type"), _AGGRESSIVE_CRF),
        "hoppers": Decision(
            "tree", ("string_match", "vector_match"), _CMU_TREE | {"step": "perceptron", "same_type": True}
        ),
    },
)
LTI2_RECALL = _variant(LTI2, "lti2-recall", "nuggets", "brown_8", "synsets", gazetteer=True)

_ILLINOIS_FAMILIES = (
    *_CONTEXT,
    "trigger_word",
    "semantic_roles",
    "entity_chains",
    "synonyms",
    "word_classes",
    "concepts",
    "brown",
)
_EVENT_PAIRS = (
    "nugget_pairs",
    "label_match",
    "argument_pairs",
    "entity_pairs",
    "discourse",
    "concept_match",
    "shared_entities",
)

ILLINOIS = System(
    "illinois",
    {
        "nuggets": Decision("predicate_svm", _ILLINOIS_FAMILIES, {"cost": 0.03}),
        "realis": Decision("svm", _ILLINOIS_FAMILIES, {"cost": 0.01}),
        "hoppers": Decision("pair_svm", _EVENT_PAIRS, {"cost": 0.01}),
    },
)

MSEP = System(
    "msep",
    {
        "nuggets": Decision("msep", (), {"space": "esa", "vector": "basic", "sense": 1.5}),
        "realis": Decision("mood", ()),
        "hoppers": Decision("msep", (), {"space": "esa", "vector": "augmented"}),
    },
)
ILLINOIS_MSEP = System("illinois-msep", {**ILLINOIS.decisions, "hoppers": MSEP.decisions["hoppers"]})

_WIDE_CONTEXT = ("window", *_PARSE, "collocations", "attachments", "nearby_words", "topic")
_MENTION = ("mention_type", "mention_words", "mention_place")
_MARGIN_CRF = {"margin": 200.0, "miss_margin": 550.0, "share_type": 0.5, "share_parent": 0.0, "share_place": 0.25}

LINEAR = System(
    "linear",
    {
        "nuggets": Decision(
            "crf",
            (*_WIDE_CONTEXT, "trigger_word", "spelling", "synonyms", "word_classes", "hierarchy", "concepts"),
            {"epochs": 10, "tag_transitions": False, **_MARGIN_CRF},
        ),
        "realis": Decision(
            "svm", ("window", *_PARSE, *_MENTION, "quotation", "modality", "sentence_words"), {"cost": 0.01}
        ),
        "hoppers": Decision(
            "tree",
            (*_TRIGGER_PAIRS, *_MENTION, "agreement", "context_match", "string_match", "vector_match", "concept_match"),
            _CMU_TREE | {"epochs": 6, "step": "perceptron", "margin": 40.0, "runs": 8},
        ),
    },
)

NEURAL = System(
    "neural",
    {**LINEAR.decisions, "nuggets": Decision("joint", LINEAR.decisions["nuggets"].families)},
    network=ENCODING | SPAN_TRAINING,
)
NEURAL_LARGE = replace(NEURAL, name="neural-large", network={**NEURAL.network, "depth": 10, "width": 256, "members": 6})

_UNTYPED_PAIRS = ("trigger_match", "wordnet_match", "discourse", "syntax_link", "string_match", "vector_match")

READY = System(
    "default",
    {
        "nuggets": Decision("default", ()),
        "realis": Decision("default", ("window", *_PARSE, "mention_words", "quotation", "modality", "sentence_words")),
        "hoppers": Decision("default", (*_UNTYPED_PAIRS, "concept_match", "agreement", "context_match")),
    },
)
READY_NEURAL = replace(READY, name="default-neural", network=ENCODING | {"encoder": ENGLISH})

_OF_THE_PAPERS = (LTI1, LTI1_UNAVERAGED, LTI2, LTI2_RECALL, LTI3, ILLINOIS, MSEP, ILLINOIS_MSEP)
SYSTEMS = {system.name: system for system in (*_OF_THE_PAPERS, LINEAR, NEURAL, NEURAL_LARGE, READY, READY_NEURAL)}
DEFAULT = "linear"
DEFAULT_DATALESS = READY.name  # what `extract` runs when it is given no model and no system
