"""An entity model's folder: its parts, with all that is needed to refuse to run them on other features."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pipeline.annotation.reading import read_tokens
from pipeline.events.extraction import columns_for, fingerprint
from pipeline.events.manifest import refuse_other_features, write_manifest
from pipeline.models import copy_output, probe_tables, write_probe


def assemble(out: Path, *, facts: Mapping[str, Any], parts: Mapping[str, Path], probe: Mapping[str, Path]) -> None:
    for name, folder in parts.items():
        copy_output(folder, out / name)
    write_probe(out, probe)
    write_manifest(out, {"job": "entities", **facts, "fingerprints": _fingerprints(out, facts["system"]["families"])})


def check_features(folder: Path, then: Mapping[str, str]) -> None:
    refuse_other_features(folder, then, _fingerprints(folder, then))


def _fingerprints(folder: Path, families: Iterable[str]) -> dict[str, str]:
    """A family has none if it has come to need a layer that the probe lacks."""
    tokens = read_tokens(probe_tables(folder), columns_for(families))
    columns = set(tokens.table.arrow.column_names)
    return {name: fingerprint(name, tokens) for name in families if columns.issuperset(columns_for([name]))}
