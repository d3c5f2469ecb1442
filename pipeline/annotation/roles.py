"""Predicates with their PropBank rolesets, and the heads and roles of their arguments."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from pipeline.annotation.reading import LayerRows, read_tokens
from pipeline.annotation.sections import in_sections
from pipeline.roles.evidence import COLUMNS
from pipeline.roles.labeller import Labeller
from pipeline.runtime.parquet import LABEL, labels_of

SCHEMA = pa.schema(
    {
        "roleset": LABEL,  # such as kill.01; empty for a token that is no predicate
        "arguments": pa.list_(pa.int32()),  # how many rows on each head is; for a preposition, its object
        "argument_roles": pa.list_(LABEL),
    }
)


def annotate(*, syntax: LayerRows, lexicon: LayerRows, weights: Path) -> pa.Table:
    tokens = read_tokens({"syntax": syntax, "lexicon": lexicon}, COLUMNS)
    if not len(tokens):
        return SCHEMA.empty_table()
    return pa.concat_tables(_label(section, _load(weights)) for section in in_sections(tokens))


def _label(tokens: Tokens, labeller: Labeller) -> pa.Table:
    found = labeller.label(tokens)
    names = found.rolesets.vocabulary.strings
    codes = np.full(len(tokens), len(names))
    codes[found.predicates] = found.rolesets.codes
    offsets = pa.array(np.searchsorted(found.owners, np.arange(len(tokens) + 1)), pa.int32())
    columns = {
        "roleset": labels_of(codes, [*names, ""]),
        "arguments": pa.ListArray.from_arrays(offsets, pa.array(found.heads - found.owners, pa.int32())),
        "argument_roles": pa.ListArray.from_arrays(
            offsets, labels_of(found.roles.codes, found.roles.vocabulary.strings)
        ),
    }
    return pa.table(columns, SCHEMA)


_load = cache(Labeller.load)
