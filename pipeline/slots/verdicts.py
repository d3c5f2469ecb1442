"""What a system said of each claim, as the judging stages leave it."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from pipeline.runtime.parquet import read_table

FILE = "verdicts.parquet"
SCHEMA = pa.schema(
    {"id": pa.string(), "keep": pa.bool_(), "score": pa.float64(), "accepted": pa.bool_(), "trusted": pa.bool_()}
)


class Verdict(NamedTuple):
    keep: bool
    score: float | None  # the probability that the claim is correct, if its slot has a classifier
    accepted: bool  # by that classifier
    trusted: bool  # whether that passed the cut-offs. If not, the claim is kept


def read_verdicts(*folders: Path) -> dict[str, Verdict]:
    rows = (row for folder in folders for row in read_table(folder / FILE).to_pylist())
    return {row.pop("id"): Verdict(*(row[name] for name in Verdict._fields)) for row in rows}
