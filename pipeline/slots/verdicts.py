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


def read_verdicts(folder: Path) -> dict[str, Verdict]:
    columns = read_table(folder / FILE).to_pydict()
    return dict(zip(columns["id"], map(Verdict, *(columns[name] for name in Verdict._fields)), strict=True))
