"""Training a linker, storing it and linking with it."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from features import Tokens
from pipeline.entities.kb.index import KnowledgeBase
from pipeline.entities.linking.documents import documents
from pipeline.entities.linking.illinois import Illinois
from pipeline.entities.linking.linear import Linear
from pipeline.entities.linking.method import Method
from pipeline.entities.mention import NAME, NIL, Named
from pipeline.errors import FileError
from pipeline.events.weights import Weights

METHODS: dict[str, type[Method]] = {"illinois": Illinois, "linear": Linear}

logger = logging.getLogger(__name__)


class Linker:
    """With no knowledge base every name is NIL. Untrained, it links by its method's default weights."""

    def __init__(self, method: str, language: str, kb: KnowledgeBase | None) -> None:
        self.facts = {"method": method, "language": language}
        self.method = METHODS[method](kb, language) if kb else None

    def fit(self, tokens: Tokens, mentions: Sequence[Named]) -> Linker:
        """A corpus with no link into the knowledge base teaches nothing, not even that names are NIL."""
        if self.method:
            names = [mention for mention in mentions if mention.kind == NAME and mention.link]
            entries = {link: self.method.kb.find(link) for link in {name.link for name in names if name.is_linked}}
            if unknown := sorted(link for link, entry in entries.items() if not entry):
                message = "The knowledge base lacks %d of the corpus's %d links, such as %s. Those teach nothing."
                logger.warning(message, len(unknown), len(entries), unknown[0])
            if any(entries.values()):
                gold = {name: entries.get(name.link) for name in names if entries.get(name.link) or not name.is_linked}
                self.method.fit(list(documents(tokens, names, self.method.space)), gold)
        return self

    def link(self, tokens: Tokens, names: Sequence[Named]) -> list[Named]:
        """The same names in the same order, each with an entry's link or NIL."""
        links: dict[Named, str] = {}
        if method := self.method:
            for document in documents(tokens, names, method.space):
                for choice in method.choices(document):
                    links |= dict.fromkeys(choice.names, choice.best.link(method.kb.links)) if choice.best else {}
        return [name._replace(link=links.get(name, NIL)) for name in names]

    def save(self, folder: Path) -> None:
        defaults = METHODS[self.facts["method"]].DEFAULTS
        weights = self.method.weights if self.method else np.array(list(defaults.values()))
        learned = {"features": list(defaults), "aliases": self.method.aliases if self.method else {}}
        Weights({"weights": weights}, self.facts | learned).save(folder)

    @classmethod
    def load(cls, weights: Path, kb: KnowledgeBase | None) -> Linker:
        """Weights are stored by name, so a feature that is newer than the model weighs nothing."""
        stored = Weights.load(weights)
        linker = cls(stored.facts["method"], stored.facts["language"], kb)
        if method := linker.method:
            by_name = dict(zip(stored.facts["features"], stored.arrays["weights"], strict=True))
            if lacking := sorted(by_name.keys() - method.DEFAULTS.keys()):
                raise FileError(weights, f'needs the linking feature "{lacking[0]}". Upgrade Sluice, or train again.')
            method.weights = np.array([by_name.get(name, 0.0) for name in method.DEFAULTS])
            method.aliases = stored.facts["aliases"]
        return linker
