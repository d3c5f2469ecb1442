"""The stage that runs a trained system on one shard: tag, link the names, and tie the nominals to them."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import pyarrow as pa

from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.document import Document
from pipeline.corpus.tables import documents_in
from pipeline.encoders.layer import COLUMN
from pipeline.entities.examples import COLUMNS
from pipeline.entities.forums import authors
from pipeline.entities.kb.layer import opened
from pipeline.entities.linking.linker import Linker
from pipeline.entities.mention import NAME, NIL, Named, nil_id
from pipeline.entities.nominals import tie_as_learned, tie_by_rule
from pipeline.entities.spans import mentions_of
from pipeline.entities.tables import named_in, named_table
from pipeline.entities.tagger import Tagger
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.folds import documents_of
from pipeline.events.weights import Weights
from pipeline.runtime.parquet import read_table

NEURAL_TAGGER = "pipeline.entities.neural.tagger:NeuralTagger"  # found by name, since it needs the extra


class Finder:
    """A trained system. `parts` are its folders of weights, each of which is loaded when it is first needed."""

    def __init__(self, parts: Mapping[str, Path], kb: Path | None) -> None:
        self.parts, self.kb = parts, kb

    def tag(self, tokens: Tokens, documents: Sequence[Document], families: Sequence[str]) -> list[Named]:
        found = [author for document in documents for author in authors(document)]
        if len(tokens):
            spans, chances = self._tagger.tag(tokens, matrix_of(families, tokens))
            found += mentions_of(
                tokens, {each.id: each.text for each in documents}, spans, self._tagger.labels, chances
            )
        return sorted(found)

    def link(self, words: Tokens, mentions: Sequence[Named]) -> list[Named]:
        """Each name that has no entry gets a NIL id of its own, for its nominals to share."""
        names = [each for each in mentions if each.kind == NAME and not each.link]
        linked = dict(zip(names, self._linker.link(words, names), strict=True)) if self.kb and names else {}
        mentions = [linked.get(each, each) for each in mentions]
        return [
            each._replace(link=nil_id(at)) if each.kind == NAME and not each.is_linked else each
            for at, each in enumerate(mentions)
        ]

    def tie(self, tokens: Tokens, mentions: Sequence[Named]) -> list[Named]:
        return tie_as_learned(tokens, mentions, self._ties) if "ties" in self.parts else tie_by_rule(tokens, mentions)

    @cached_property
    def _tagger(self) -> Any:
        if "network" in self.parts:
            return resolve_name(NEURAL_TAGGER)(self.parts["network"], self.parts["encoder"])
        return Tagger.of(Weights.load(self.parts["tagger"]))

    @cached_property
    def _linker(self) -> Linker:
        assert self.kb
        return Linker.load(self.parts["linker"], opened(self.kb))

    @cached_property
    def _ties(self) -> Weights:
        return Weights.load(self.parts["ties"])


def find(
    *,
    documents: Path,
    words: Path,
    layers: Mapping[str, Path],
    parts: Mapping[str, Path],
    families: Sequence[str],
    version: str,
    kb: Path | None = None,
    given: Path | None = None,
    folds: Path | None = None,
    fold: int | None = None,
) -> pa.Table:
    """NIL ids hold only within a document. A nominal that is to be discarded has no link, unless it was `given`."""
    own, finder = documents_in(read_table(documents)), _finder(version, kb, *parts.items())
    doc_ids = set(documents_of(folds, fold)) if folds else None
    own = [each for each in own if doc_ids is None or each.id in doc_ids]
    tokens = read_tokens(layers, [*COLUMNS, COLUMN, *columns_for(families)], doc_ids)
    mentions = named_in(read_table(given)) if given else finder.tag(tokens, own, families)
    mentions = finder.tie(tokens, finder.link(read_tokens({"syntax": words}, COLUMNS, doc_ids), mentions))
    return named_table([each._replace(link=each.link or NIL) for each in mentions] if given else mentions)


@lru_cache(maxsize=1)
def _finder(version: str, kb: Path | None, *parts: tuple[str, Path]) -> Finder:
    """Loaded once for all shards. `version` tells apart what the same folders held at different times."""
    return Finder(dict(parts), kb)
