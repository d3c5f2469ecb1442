"""A slot model's folder: a validator, with all that is needed to refuse to run it on other features."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.annotation.reading import read_tokens
from pipeline.events.extraction import columns_for, fingerprint
from pipeline.events.manifest import refuse_other_features, write_manifest
from pipeline.models import copy_output, probe_tables, write_probe
from pipeline.runtime.digests import digest
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import CLAIMS, Claim
from pipeline.slots.neural import questions
from pipeline.slots.placing import place
from pipeline.slots.system import ENCODER, SlotSystem


def assemble(
    out: Path,
    *,
    facts: Mapping[str, Any],
    validator: Path,
    probe: Path,
    layers: Mapping[str, Path],
    encoder: Path | None = None,
) -> None:
    copy_output(validator, out)
    if encoder:
        copy_output(encoder, out / ENCODER)
    write_probe(out, {**layers, CLAIMS: probe / CLAIMS})
    fingerprints = _fingerprints(out, SlotSystem.from_json(facts["system"]))
    write_manifest(out, {"job": "slots", **facts, "fingerprints": fingerprints})


def check_features(folder: Path, manifest: Mapping[str, Any]) -> None:
    then, now = manifest["fingerprints"], _fingerprints(folder, SlotSystem.from_json(manifest["system"]))
    refuse_other_features(folder, then, now)


def _fingerprints(folder: Path, system: SlotSystem) -> dict[str, str]:
    """A family has none if it has come to need a layer that the probe lacks. A network's questions have one too."""
    layers = probe_tables(folder)
    claims = read_table(layers.pop(CLAIMS))
    tokens = read_tokens(layers, [*columns_for(system.families), *questions.NEEDS])
    pairs, columns = place(tokens, claims), set(tokens.table.arrow.column_names)
    found = {name: fingerprint(name, pairs) for name in system.families if columns.issuperset(columns_for([name]))}  # type: ignore[arg-type]
    if system.network:
        asked = questions.questions(pairs, [Claim(**row) for row in claims.to_pylist()])
        found["questions"] = digest([each.string for each in asked])
    return found
