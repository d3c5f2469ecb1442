"""Tokens as an encoder reads them, and the encode stage, which keeps their vectors as a layer."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch

from features import Tokens
from learners.encoder.pretrained import Encoder
from learners.encoder.windows import Text, windows
from pipeline.annotation.reading import read_tokens
from pipeline.encoders.layer import COLUMN, packed
from pipeline.encoders.loading import frozen_encoder, prepare

TEXT_COLUMNS = ("word",)
PART_WORDS = 5_000  # of a long document that are read at once, which bounds the memory
PART_MARGIN = 32

_loaded_once = lru_cache(maxsize=1)(frozen_encoder)  # a stage's folder is named after what it holds


def encode(*, syntax: Path, encoder: Path, int8: bool, device: str, threads: int) -> pa.Table:
    tokens = read_tokens({"syntax": syntax}, TEXT_COLUMNS)
    return pa.table({COLUMN: packed(vectors_of(tokens, _loaded_once(encoder, prepare(device, threads), int8)))})


def vectors_of(tokens: Tokens, encoder: Encoder) -> np.ndarray:
    """Each document is read alone, so that its vectors do not depend on its shard."""
    vectors, text = np.empty((len(tokens), encoder.width), np.float16), texts_of(tokens)
    with torch.inference_mode():
        for start, stop in pairwise(tokens.table.document_bounds.tolist()):
            for begin, first, last, end in start + np.array(windows(stop - start, PART_WORDS, PART_MARGIN)):
                vectors[first:last] = encoder([text(begin, end)])[0][first - begin : last - begin].half().cpu().numpy()
    return vectors


def texts_of(tokens: Tokens) -> Callable[[int, int], Text]:
    """The text of the tokens from a start up to a stop. Markup and white space between two become one space."""
    is_apart = np.append(True, tokens.begin[1:] > tokens.end[:-1])

    def text(start: int, stop: int) -> Text:
        words, spaces = tokens.at(np.arange(start, stop)).word.to_list(), is_apart[start:stop].copy()
        spaces[0] = True  # to RoBERTa, a word after no space is the rest of another
        sizes = np.array(list(map(len, words)))
        ends = np.cumsum(sizes + spaces)
        return Text(
            "".join(" " * space + word for space, word in zip(spaces.tolist(), words, strict=True)), ends - sizes, ends
        )

    return text
