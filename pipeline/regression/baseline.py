"""The file of accepted outcomes. It has no time, path or text, and a line for each score, stage and document."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.corpus.safe_json import conforms
from pipeline.errors import FileError
from pipeline.regression.suite import Outcome
from pipeline.runtime.files import read_bytes, write_text
from pipeline.runtime.snapshots import Snapshot

FORMAT_KEY, FORMAT = "sluice_baseline", 1
KEPT_OF_A_RECIPE = ("settings", "data", "resources", "inputs")

_MENTION = re.compile(r"[0-9]{1,10}-[0-9]{1,10}(,[0-9]{1,10}-[0-9]{1,10})*( |\Z)")


def read_baseline(path: Path) -> dict[str, Outcome]:
    if not path.exists():
        raise FileError(path, "is missing, so nothing can pass. Make it with --accept, or name another --baseline.")
    try:
        value = json.loads(read_bytes(path))
        if value[FORMAT_KEY] != FORMAT:
            raise FileError(path, f"has format {value[FORMAT_KEY]!r}, not {FORMAT}. Make it again with --accept.")
        return {name: _outcome(suite) for name, suite in value["suites"].items()}
    except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
        raise FileError(path, "is damaged, or is no baseline. Restore it, or make it again with --accept.") from None


def write_baseline(path: Path, outcomes: Mapping[str, Outcome]) -> None:
    if path.exists() and (earlier := read_bytes(path)) and FORMAT_KEY.encode() not in earlier:
        raise FileError(path, "is not a baseline, and would be lost. Name another --baseline.")
    suites = {
        name: vars(outcome) | {"recipes": _compact(outcome.recipes)} for name, outcome in sorted(outcomes.items())
    }
    write_text(path.resolve(), _formatted({FORMAT_KEY: FORMAT, "suites": suites}) + "\n")


def _outcome(value: Mapping[str, Any]) -> Outcome:
    scores = {run: {name: float(score) for name, score in found.items()} for run, found in value["scores"].items()}
    outcome = Outcome(**{**value, "scores": scores, "recipes": Snapshot.from_json(value["recipes"])})
    sets = [*outcome.gold.values(), *(each for run in outcome.mentions.values() for each in run.values())]
    mentions = (mention for each in sets for found in each.values() for mention in found)
    if not (conforms(outcome, Outcome) and all(map(_MENTION.match, mentions))):
        raise ValueError
    return outcome


def _compact(snapshot: Snapshot) -> dict[str, Any]:
    stages = {
        name: {part: value for part in KEPT_OF_A_RECIPE if (value := getattr(recipe, part))}
        for name, recipe in snapshot.stages.items()
    }
    return vars(snapshot) | {"stages": stages}


def _formatted(value: Any, keys: tuple[str, ...] = ()) -> str:
    if not isinstance(value, dict) or not value or (keys[2:4] == ("recipes", "stages") and keys[4:]):
        return json.dumps(value)
    indent = " " * len(keys)
    lines = (f"{indent} {json.dumps(key)}: {_formatted(member, (*keys, key))}" for key, member in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
