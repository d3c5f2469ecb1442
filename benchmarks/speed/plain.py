"""`lti1` without the families that the peer has no counterpart for, so that both sides have the same features."""

from pipeline.events.systems import LTI1
from pipeline.events.variants import resolve_system

NAME = "lti1-plain"
UNMATCHED = {"brown", "semantic_roles", "frames", "frame_roles", "meaning_match", "argument_match"}
KEYS = {"base": LTI1.name} | {
    f"{name}.remove": ", ".join(sorted(UNMATCHED.intersection(decision.families)))
    for name, decision in LTI1.decisions.items()
}

PLAIN = resolve_system(NAME, {NAME: KEYS})
LUIGI_CFG = f"[system.{NAME}]\n" + "".join(f"{key} = {value}\n" for key, value in KEYS.items())
