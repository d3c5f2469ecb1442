"""Names and roles for some sentences only. They are what the layers would give, for a part of the work."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from pipeline.annotation import lexicon, names, roles
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spacy_models import load


def excerpt(
    syntax: pa.Table, wanted: np.ndarray, columns: Iterable[str], *, spacy: Path, wordnet: Path, weights: Path
) -> Tokens:
    """The `wanted` tokens, which are one or more whole sentences."""
    layers = {"syntax": syntax.filter(wanted), "names": _names(syntax, wanted, load(spacy).part(names.Recogniser))}
    senses = lexicon.annotate(syntax=layers["syntax"], wordnet=wordnet)
    layers["roles"] = roles.annotate(syntax=layers["syntax"], lexicon=senses, weights=weights)
    return read_tokens(layers, columns)


def _names(syntax: pa.Table, wanted: np.ndarray, recogniser: names.Recogniser) -> pa.Table:
    """The recogniser sees a few tokens beyond a sentence, so each run of sentences is a passage with such margins."""
    reach = recogniser.encoder.reach
    is_seen = np.convolve(wanted, np.ones(2 * reach + 1, bool))[reach:-reach]
    starts = syntax["starts_passage"].to_numpy() | ~np.roll(is_seen, 1)
    tokens = syntax.drop_columns("starts_passage").append_column("starts_passage", pa.array(starts))
    return recogniser(tokens.filter(is_seen)).filter(wanted[is_seen])
