"""What a system is in each language, and which languages a trained one may be used on."""

import logging
import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from pipeline.annotation.layers import missing_columns
from pipeline.encoders.settings import MULTILINGUAL
from pipeline.errors import SluiceError
from pipeline.events.manifest import read_manifest
from pipeline.events.system import METHOD_NEEDS, System
from pipeline.families import load_family
from pipeline.languages import LANGUAGES, language_code, spelled
from pipeline.translation.options import Translation

CHANGES = {
    **{(name, "es"): {"nuggets.add": "affixes"} for name in ("linear", "neural", "neural-large")},
    **{(name, "zh"): {"nuggets.add": "characters"} for name in ("neural", "neural-large")},
    ("linear", "zh"): {"nuggets.add": "characters", "nuggets.margin": "350"},
}
"""How a built-in system differs in a language, in the keys of a user's own system."""
USEFUL_UNPARSED = ("agreement", "context_match")  # most of what they say needs no parse, so empty columns serve
_ENGLISH_ENCODER = re.compile(r"(distil)?(ro)?berta?-(base|large)(-(un)?cased)?|all-(minilm|mpnet)-.*", re.IGNORECASE)

logger = logging.getLogger(__name__)


def narrowed(system: System, language: str) -> System:
    """The system with those of its families whose columns exist in the language."""
    if language == "en":
        return system
    refusal = f'The system "{system.name}" cannot run on {spelled(language)}'
    needs = {name: load_family(name).needs for name in system.families if name not in USEFUL_UNPARSED}
    left_out = tuple(name for name, columns in needs.items() if missing_columns(columns, language))
    decisions = {}
    for name, decision in system.decisions.items():
        if missing := missing_columns(METHOD_NEEDS.get(decision.method, ()), language):
            raise SluiceError(
                f'{refusal}: its method for {name} needs the column "{missing[0]}", which exists only for English. '
                'Choose another system, such as "linear".'
            )
        decisions[name] = replace(decision, families=tuple(f for f in decision.families if f not in left_out))
        if decision.families and not decisions[name].families:
            raise SluiceError(f"{refusal}: none of its families for {name} exists there. Add one that does.")
    if left_out:
        _say_once(f"{system.name} runs on {LANGUAGES[language]} without these families: {', '.join(left_out)}.")
    return replace(system, decisions=decisions)


def input_language(model: Path, typed: str | None, translation: Translation) -> tuple[str, Translation | None]:
    """The language of a model's input, its own unless another is typed, and the translation if it needs one."""
    asked, manifest = None if typed is None else language_code(typed), read_manifest(model)
    system, trained = System.from_json(manifest["system"]), manifest["language"]
    translation.check(trained, language := asked or trained)
    return language, translation if needs_translation(system, trained, language, translation) else None


def needs_translation(system: System, trained: str, used: str, translation: Translation) -> bool:
    """An English system does, unless its encoder reads the source itself and no translation is asked for."""
    if trained == "en" != used and (translation.is_asked or not system.network or _has_english_encoder(system)):
        return True
    check_transfer(system, trained, used)
    return False


def check_transfer(system: System, trained: str, used: str) -> None:
    """Refuse to use a system on another language than it was trained on, unless a multilingual encoder joins them."""
    if used != trained and _has_english_encoder(system):
        raise SluiceError(
            f'The encoder of this "{system.name}" model, {system.network["encoder"]}, cannot read {spelled(used)}. '
            f"Train it with --encoder {MULTILINGUAL}."
        )
    if used != trained and not system.network:
        raise SluiceError(
            f'A "{system.name}" model that is trained on {spelled(trained)} cannot be used on {spelled(used)}. '
            f"Train one on a corpus in {LANGUAGES[used]}, with --language {used}."
        )


def _has_english_encoder(system: System) -> bool:
    """An encoder does not say what it reads, so the usual English ones are known by name."""
    return bool(_ENGLISH_ENCODER.fullmatch(Path(system.network.get("encoder", "")).name))


@cache
def _say_once(message: str) -> None:
    logger.warning("%s", message)
