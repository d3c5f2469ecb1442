"""A model folder: a system's weights, with all that is needed to refuse to run them on other features."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import gold_in, rows_of
from pipeline.events.confidence import load_calibration, save_calibration
from pipeline.events.extraction import fingerprint
from pipeline.events.extractor import Extractor
from pipeline.events.manifest import CALIBRATION, PROBE, read_manifest, refuse_other_features, write_manifest
from pipeline.events.system import System
from pipeline.families import load_family
from pipeline.models import copy_output, write_probe
from pipeline.runtime.parquet import read_table


def assemble(
    out: Path,
    *,
    system: Mapping[str, Any],
    language: str,
    resources: list[str],
    weights: Mapping[str, Path],
    calibration: Path,
    probe: Path,
    layers: Mapping[str, Path],
) -> None:
    for decision, folder in weights.items():
        copy_output(folder, out / decision)
    save_calibration(load_calibration(calibration), out / CALIBRATION)
    write_probe(out, {**layers, "mentions": probe / "mentions"})
    facts = {
        "system": system,
        "language": language,
        "resources": resources,
        "fingerprints": fingerprints(System.from_json(system), out / PROBE),
    }
    write_manifest(out, facts)


def load_model(folder: Path, families: Mapping[str, list[str]] | None = None) -> Extractor:
    """`families` are those to run, where the documents' language lacks some of the model's."""
    manifest = read_manifest(folder)
    system = System.from_json(manifest["system"])
    then, now = manifest["fingerprints"], fingerprints(system, folder / PROBE)
    refuse_other_features(folder, then, now)
    parts = {name: folder / name for name in sorted({file.partition("/")[0] for file in manifest["files"]})}
    weights = {name: part for name, part in parts.items() if name not in (PROBE, CALIBRATION)}
    calibration = load_calibration(folder / CALIBRATION)
    return resolve_name(system.extractor).load(families or system.families_by_decision, weights, calibration)


def fingerprints(system: System, probe: Path) -> dict[str, str]:
    """A hash of the features that each family gives on the probe, in whatever order it yields them.

    A family has none if it has come to need a layer that the probe lacks.
    """
    layers = {path.stem: path for path in sorted(probe.glob("*.parquet"))}
    gold = gold_in(read_table(layers.pop("mentions")))
    columns = {column for path in layers.values() for column in read_table(path).column_names}
    found = {}
    for name, decision in system.decisions.items():
        for family in decision.families:
            if not columns.issuperset(load_family(family).needs):
                continue
            rows = rows_of(name, read_tokens(layers, load_family(family).needs), gold)
            found[f"{name} {family}"] = fingerprint(family, rows)
    return found
