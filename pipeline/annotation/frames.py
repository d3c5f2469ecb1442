"""The FrameNet frame that a token evokes, and the heads and roles of its frame elements."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.sections import in_sections
from pipeline.frames.evidence import COLUMNS
from pipeline.frames.parser import FrameParser
from pipeline.runtime.parquet import LABEL, labels_of

SCHEMA = pa.schema(
    {
        "frame": LABEL,  # such as Attack; empty for a token that evokes none
        "frame_arguments": pa.list_(pa.int32()),  # how many rows on each head is; for a preposition, its object
        "frame_roles": pa.list_(LABEL),  # such as Assailant
    }
)


def annotate(*, syntax: Path, lexicon: Path, weights: Path) -> pa.Table:
    tokens = read_tokens({"syntax": syntax, "lexicon": lexicon}, COLUMNS)
    if not len(tokens):
        return SCHEMA.empty_table()
    return pa.concat_tables(_parse(section, _load(weights)) for section in in_sections(tokens))


def _parse(tokens: Tokens, parser: FrameParser) -> pa.Table:
    options = parser.lexicon.options(tokens)
    targets = parser.targets(tokens, options)
    frames = np.full(len(tokens), len(parser.frames))
    frames[targets.index] = parser.choose_frames(targets, options)
    which, heads, roles = parser.find_elements(targets, frames[targets.index])
    owners = targets.index[which]
    offsets = pa.array(np.searchsorted(owners, np.arange(len(tokens) + 1)), pa.int32())
    columns = {
        "frame": labels_of(frames, [*parser.frames, ""]),
        "frame_arguments": pa.ListArray.from_arrays(offsets, pa.array(heads - owners, pa.int32())),
        "frame_roles": pa.ListArray.from_arrays(offsets, labels_of(roles, parser.roles)),
    }
    return pa.table(columns, SCHEMA)


_load = cache(FrameParser.load)
