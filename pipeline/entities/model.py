"""An entity model's folder: its parts, with all that is needed to refuse to run them on other features."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pipeline.annotation.reading import read_tokens
from pipeline.events.extraction import columns_for, fingerprint
from pipeline.events.manifest import PROBE, refuse_other_features, write_manifest
from pipeline.runtime.parquet import read_table, write_table


def assemble(out: Path, *, facts: Mapping[str, Any], parts: Mapping[str, Path], probe: Mapping[str, Path]) -> None:
    """The model keeps the probe text as it was annotated, so that a fingerprint depends on a family's code alone."""
    for name, folder in parts.items():
        shutil.copytree(folder, out / name, ignore=shutil.ignore_patterns("_*"))
    (out / PROBE).mkdir()
    for name, layer in probe.items():
        write_table(out / PROBE / f"{name}.parquet", read_table(layer))
    write_manifest(out, {"job": "entities", **facts, "fingerprints": _fingerprints(out, facts["system"]["families"])})


def check_features(folder: Path, then: Mapping[str, str]) -> None:
    now = _fingerprints(folder, then)
    refuse_other_features(folder, then, now)


def _fingerprints(folder: Path, families: Iterable[str]) -> dict[str, str]:
    """A family has none if it has come to need a layer that the probe lacks."""
    layers = {path.stem: path for path in sorted((folder / PROBE).glob("*.parquet"))}
    tokens = read_tokens(layers, columns_for(families))
    columns = set(tokens.table.arrow.column_names)
    return {name: fingerprint(name, tokens) for name in families if columns.issuperset(columns_for([name]))}
