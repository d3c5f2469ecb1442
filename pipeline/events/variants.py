"""A user's own systems: another one, plus or minus families and settings."""

import math
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pipeline.encoders.settings import default_encoder, require_extra
from pipeline.errors import SluiceError, unknown
from pipeline.events.languages import CHANGES, narrowed
from pipeline.events.system import CHOICES, Decision, System
from pipeline.events.systems import SYSTEMS
from pipeline.families import family_module

Definitions = Mapping[str, Mapping[str, str]]
"""The keys of each system's section: `base`, and `DECISION.add`, `DECISION.remove` or `DECISION.SETTING`."""

TRUTHS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}


def resolve_system(
    name: str, definitions: Definitions, language: str = "en", *, used_on: str | None = None, encoder: str | None = None
) -> System:
    """The system as it is trained on this language, to be `used_on` the same or another."""
    system = narrowed(_defined(name, definitions, language), language)
    if not system.network:
        if encoder:
            raise SluiceError(f'--encoder is for the neural systems, and "{system.name}" is none. Add --system neural.')
        return system
    require_extra(f'The system "{system.name}"')
    encoder = encoder or system.network["encoder"] or default_encoder(language, used_on or language)
    return replace(system, network={**system.network, "encoder": encoder})


def _defined(name: str, definitions: Definitions, language: str, derived: tuple[str, ...] = ()) -> System:
    """`derived` are the systems that are being built on this one."""
    name = name.lower()
    if name not in definitions:
        if name not in SYSTEMS:
            raise unknown("system", name, [*SYSTEMS, *definitions])
        return _changed(SYSTEMS[name], CHANGES[name, language]) if (name, language) in CHANGES else SYSTEMS[name]
    options = dict(definitions[name])
    try:
        if name in SYSTEMS or not re.fullmatch(r"\w[\w+-]*", name):
            raise SluiceError("Give it another name, of letters, digits and dashes, which no built-in system has.")
        if name in derived:
            raise SluiceError("It is its own base.")
        if not (base := options.pop("base", "").strip()):
            raise SluiceError('It needs a key "base" that names the system to start from.')
        return _changed(replace(_defined(base, definitions, language, (*derived, name)), name=name), options)
    except SluiceError as error:
        raise SluiceError(f"[system.{name}] of luigi.cfg: {error}") from None


def without(system: System, decision: str, family: str) -> System:
    return _changed(replace(system, name=f"{system.name}-{family}"), {f"{decision}.remove": family})


def _changed(system: System, options: Mapping[str, str]) -> System:
    decisions, network = dict(system.decisions), dict(system.network)
    keys = [f"{name}.{part}" for name, each in decisions.items() for part in _parts(each)]
    keys += [f"network.{part}" for part in network]
    for key, text in options.items():
        if key.replace("-", "_") not in keys:
            raise unknown("key", key, ["base", *keys])
        name, _, part = key.replace("-", "_").partition(".")
        if name == "network":
            network[part] = text.strip() if part == "encoder" else _setting(part, text.strip(), network[part])
            continue
        decision, listed = decisions[name], text.replace(",", " ").split()
        if part == "add":
            list(map(family_module, listed))  # refuses a mistyped one
            decision = replace(decision, families=tuple(dict.fromkeys([*decision.families, *listed])))
        elif part == "remove":
            decision = _less(decision, name, listed)
        else:
            value = _setting(part, text.strip(), decision.settings[part])
            decision = replace(decision, settings={**decision.settings, part: value})
        decisions[name] = decision
    if empty := [name for name, decision in decisions.items() if not (decision.families or decision.is_dataless)]:
        raise SluiceError(f"No family is left for {empty[0]}.")
    return replace(system, decisions=decisions, network=network)


def _parts(decision: Decision) -> list[str]:
    """A dataless method reads no families."""
    return [*(() if decision.is_dataless else ("add", "remove")), *decision.settings]


def _less(decision: Decision, name: str, families: list[str]) -> Decision:
    for family in families:
        if family not in decision.families:
            raise unknown(f"family for {name}", family, decision.families)
    return replace(decision, families=tuple(family for family in decision.families if family not in families))


def _setting(name: str, text: str, present: Any) -> Any:
    """The text as a value of the present one's kind."""
    if isinstance(present, bool | str):
        choices: Mapping[str, Any] = TRUTHS if isinstance(present, bool) else {each: each for each in CHOICES[name]}
        if text.lower() not in choices:
            raise unknown(f"value of {name}", text, choices)
        return choices[text.lower()]
    positive = isinstance(present, int) or name == "cost"
    try:
        value = type(present)(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf or (positive and not value):
        kind = "a whole number" if isinstance(present, int) else "a number"
        raise SluiceError(f'{name} is "{text}". Give {kind} {"above 0" if positive else "of 0 or more"}.')
    return value
