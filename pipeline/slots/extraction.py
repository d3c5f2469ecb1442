"""The feature stage: one family over one shard's claims."""

from collections.abc import Mapping
from pathlib import Path

import pyarrow as pa

from pipeline.events.extraction import SCHEMA
from pipeline.families import load_family
from pipeline.slots.placing import read_pairs


def extract_family(*, family: str, layers: Mapping[str, Path], claims: Path) -> pa.Table:
    found = load_family(family)
    pairs = read_pairs(layers, claims, found.needs)
    return pa.table(found.extract(pairs), schema=SCHEMA.with_metadata({"rows": str(len(pairs))}))  # type: ignore[arg-type]
