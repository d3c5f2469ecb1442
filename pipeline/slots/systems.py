"""What each named slot system is made of."""

from dataclasses import replace

from pipeline.encoders.settings import ENCODING, with_encoder
from pipeline.encoders.stages import running
from pipeline.errors import unknown
from pipeline.slots.system import SlotSystem

ANSWERER = "google/flan-t5-base"
CHAN_AND_ROTH = ("claim_words", "claim_collocations", "claim_structure", "claim_types", "claim_parse", "claim_chunks")

RELAXED = SlotSystem(
    "relaxed",
    CHAN_AND_ROTH,
    "by_slot",
    {"cost": 0.1, "only_conservative": False, "second_stage": False, "cut_offs": [[100, 85]], "tuned_cut": False},
)
CONSERVATIVE = replace(RELAXED, name="conservative", settings={**RELAXED.settings, "only_conservative": True})
LINEAR = SlotSystem(
    "linear",
    (*CHAN_AND_ROTH, "claim_constructions", "claim_path", "claim_context", "claim_cues", "claim_frames"),
    "shared",
    {
        "cost": 0.015,
        "share": 0.6,
        "stratum_share": 0.3,
        "cut_offs": [[examples, precision] for examples in (100, 50, 25, 10) for precision in (95, 85, 70, 50)],
        "tuned_cut": True,
    },
)
NEURAL = SlotSystem(
    "neural",
    LINEAR.families,
    "blended",
    {**LINEAR.settings, "cut_offs": [[25, 0]], "variance": 0.002, "unseen_variance": 0.0002, "svm_weight": 2.5},
    {"encoder": ANSWERER, **running(ENCODING)},
)
_TWO_STAGES = (
    replace(each, name=f"{each.name}-two-stage", settings={**each.settings, "second_stage": True})
    for each in (CONSERVATIVE, RELAXED)
)
SYSTEMS = {system.name: system for system in (CONSERVATIVE, RELAXED, *_TWO_STAGES, LINEAR, NEURAL)}


def slot_system(name: str, *, encoder: str | None = None) -> SlotSystem:
    if (system := SYSTEMS.get(name.lower())) is None:
        raise unknown("slot system", name, SYSTEMS)
    return replace(system, network=with_encoder(system.name, system.network, encoder, ANSWERER))
