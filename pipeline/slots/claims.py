"""A claim: that a passage supports a slot's filler for a subject. Also the tables that ingest leaves."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from pipeline.runtime.parquet import read_table

DOCUMENTS, CLAIMS, RESPONSES = "documents", "claims", "responses.parquet"


class Reason(StrEnum):
    """Why a response cannot be judged."""

    OTHER_SLOT = "another slot than its query's"
    NO_PARENT = "parent not found"
    SEVERAL_DOCUMENTS = "cites several documents"
    NO_DOCUMENT = "document not found"
    NOT_ENGLISH = "document not in English"
    NO_SUBJECT = "subject not found"
    NO_FILLER = "filler not found"
    OVERLAP = "subject and filler overlap"


class Claim(NamedTuple):
    id: str
    doc_id: str  # of the passage, which the offsets index
    source_id: str
    slot: str
    subject_begin: int
    subject_end: int
    subject: str
    filler_begin: int
    filler_end: int
    filler: str
    conservative: bool  # whether subject and filler each have one exact match in the source
    correct: bool | None = None  # inexact counts as correct; None is unassessed


class Fate(NamedTuple):
    """What became of a line of a run: a claim, or a reason."""

    run: str
    line: int
    claim: str | None
    reason: str | None
    correct: bool | None  # by its own assessment


_TYPES = {str: pa.string(), str | None: pa.string(), int: pa.int32(), bool: pa.bool_(), bool | None: pa.bool_()}
CLAIM_SCHEMA, RESPONSE_SCHEMA = (
    pa.schema({name: _TYPES[kind] for name, kind in row.__annotations__.items()}) for row in (Claim, Fate)
)


def read_claims(ingested: Path) -> list[Claim]:
    return [Claim(**row) for row in read_table(ingested / CLAIMS).to_pylist()]


def read_fates(ingested: Path) -> list[Fate]:
    return [Fate(**row) for row in read_table(ingested / RESPONSES).to_pylist()]
