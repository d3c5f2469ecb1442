"""Loading a spaCy pipeline, and reading its tokens by column."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module, metadata
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import pyarrow as pa

from pipeline.runtime.collector import collector_paused

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MOST_WORDS = 100_000  # spaCy forgets no word that it has met, so a pipeline that knows more is loaded anew
WORD_ATTRIBUTES = ("LOWER", "NORM", "PREFIX", "SUFFIX", "SHAPE", "IS_SPACE")  # which its networks and rules read

Part = TypeVar("Part")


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


class Pipeline:
    """A spaCy pipeline, and what has been made from it."""

    def __init__(self, source: Path | str) -> None:
        with collector_paused():
            spacy = import_spacy()
            if isinstance(source, str):
                self.nlp: Language = spacy.blank(source)
            else:
                self.nlp = spacy.load(next(source.glob("*/config.cfg")).parent, exclude=["senter", "strings"])
        getters = self.nlp.vocab.lex_attr_getters
        self.nlp.vocab.lex_attr_getters = {key: getters[key] for key in map(spacy.attrs.IDS.get, WORD_ATTRIBUTES)}
        if isinstance(self.nlp.tokenizer, spacy.tokenizer.Tokenizer):
            self.nlp.tokenizer.max_cache_size = MOST_WORDS
        self._parts: dict[object, Any] = {}

    def part(self, make: Callable[[Language], Part]) -> Part:
        if make not in self._parts:
            self._parts[make] = make(self.nlp)
        return self._parts[make]


_loaded: dict[Path | str, Pipeline] = {}


def load(source: Path | str) -> Pipeline:
    """That of a resource, or the bare tokenizer of a language. A process keeps it from shard to shard."""
    if source in _loaded and len(_loaded[source].nlp.vocab) > MOST_WORDS:
        del _loaded[source]
        gc.collect()
    if source not in _loaded:
        _loaded[source] = Pipeline(source)
    return _loaded[source]


def attributes(docs: list[Doc], *names: str) -> np.ndarray:
    """A row for each token of the documents, as spaCy stores them: in 64 unsigned bits."""
    return np.concatenate([doc.to_array([*names]).reshape(len(doc), len(names)) for doc in docs])


def assign(doc: Doc, values: Any, *names: str) -> Doc:
    """The reverse of `attributes`."""
    return doc.from_array([*names], values)


def strings(nlp: Language, hashes: np.ndarray) -> pa.DictionaryArray:
    encoded = pa.array(hashes).dictionary_encode()
    values = pa.array([nlp.vocab.strings[key] for key in encoded.dictionary.to_pylist()], pa.string())
    return pa.DictionaryArray.from_arrays(encoded.indices, values)
