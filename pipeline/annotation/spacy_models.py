"""Loading and running the parts of a spaCy pipeline that a layer needs."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module, metadata
from itertools import pairwise
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

COMPONENTS = {"tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"}
BATCH_TOKENS = 4_000  # larger batches are no faster, and take more memory


@cache
def import_spacy() -> ModuleType:
    """Thinc would import torch wherever that is installed, which takes a second and serves only spaCy's plug-ins."""
    if "torch" not in sys.modules and not metadata.entry_points(group="spacy_factories"):
        sys.modules["torch"] = None  # type: ignore[assignment]
        try:
            import_module("thinc.compat")
        finally:
            del sys.modules["torch"]
    import spacy

    return spacy


@cache
def load(resource: Path, *components: str) -> Language:
    """The pipeline with only these components, loaded once in a process."""
    spacy = import_spacy()
    from thinc.api import NumpyOps, get_current_ops, set_current_ops

    folder = next(resource.glob("*/config.cfg")).parent
    previous = get_current_ops()
    set_current_ops(NumpyOps(use_blis=False))  # NumPy multiplies these matrices up to three times as fast as BLIS
    try:
        return spacy.load(folder, exclude=COMPONENTS.difference(components))
    finally:
        set_current_ops(previous)


def run(nlp: Language, docs: Iterable[Doc], *, disable: Iterable[str] = ()) -> list[Doc]:
    """Annotate in batches of even size, on one thread, so that the result does not depend on the cores."""
    docs = list(docs)
    ends = np.cumsum([len(doc) for doc in docs])
    bounds = [*np.flatnonzero(np.diff(ends // BATCH_TOKENS, prepend=-1)).tolist(), len(docs)]
    with threadpool_limits(1):
        return [doc for a, b in pairwise(bounds) for doc in nlp.pipe(docs[a:b], batch_size=b - a, disable=disable)]


def attribute(docs: list[Doc], name: str) -> np.ndarray:
    """One of spaCy's token attributes over all the documents, as it stores them: in 64 unsigned bits."""
    return np.concatenate([np.empty(0, np.uint64), *(doc.to_array(name) for doc in docs)])


def strings(nlp: Language, hashes: np.ndarray) -> pa.DictionaryArray:
    encoded = pa.array(hashes).dictionary_encode()
    values = pa.array([nlp.vocab.strings[key] for key in encoded.dictionary.to_pylist()], pa.string())
    return pa.DictionaryArray.from_arrays(encoded.indices, values)
