"""Our linker: a log-linear choice between NIL and entries found in many ways, the longer names of a document first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import log1p
from typing import ClassVar

import numpy as np

from learners.choice import fit_choice, probabilities
from pipeline.entities.kb.entry_types import OTHER
from pipeline.entities.kb.index import REMEMBERED, KnowledgeBase
from pipeline.entities.kb.spelling import key_of, split_title, words_of
from pipeline.entities.linking.candidates import Features, Options, look_up
from pipeline.entities.linking.documents import Document
from pipeline.entities.linking.longer_names import Decided, LongerNames
from pipeline.entities.linking.method import Choice, Gold, Method
from pipeline.entities.linking.priors import LOG_ODDS
from pipeline.entities.mention import NIL, PLACES, TYPES, Named

PULL, ROUNDS, REACH = 2.0, 2, 100
PARTS = {"start", "end", "long start", "long end"}


class Linear(Method):
    DEFAULTS: ClassVar = LOG_ODDS
    _COLUMN: ClassVar = {name: at for at, name in enumerate(DEFAULTS)}

    def __init__(self, kb: KnowledgeBase, language: str) -> None:
        super().__init__(kb, language)
        self._listed = lru_cache(REMEMBERED // 8)(partial(look_up, kb, language))
        self._find = lru_cache(REMEMBERED)(kb.find)

    def choices(self, document: Document, own: Counter[tuple[str, str]] | None = None) -> Iterator[Choice]:
        """One for each spelling and type. In training, the document's `own` links are not among the learned ones."""
        groups = defaultdict(list)
        for name in document.names:
            groups[name.text, name.type].append(name)
        longer = LongerNames()
        for (text, kind), names in sorted(groups.items(), key=lambda group: -len(key_of(group[0][0]))):
            options = {number: (entry, dict(found)) for number, (entry, found) in self._listed(text).items()}
            nil = self._nil(text, kind) | self._learned(text, options, own or Counter())
            nil["NIL repeated"] = np.log(len(names))
            nil |= longer.suggest(text, kind, options)
            self._describe(document, names[0], options, longer.chosen)
            rows = np.zeros((len(options) + 1, len(self.weights)))
            for row, features in zip(rows, [nil, *(features for _, features in options.values())], strict=True):
                row[[self._COLUMN[feature] for feature in features]] = list(features.values())
            entries, odds = [None, *(entry for entry, _ in options.values())], probabilities(rows @ self.weights)
            top = odds[1:].argmax() + 1 if options else 0
            longer.add(Decided(text, words_of(text), kind, entries[top], odds[top], odds[0]))
            yield Choice(names, entries, rows, entries[odds.argmax()])

    def fit(self, documents: Sequence[Document], gold: Gold) -> None:
        """Each round decides the longer names with the weights of the last."""
        links = [_links(document, gold) for document in documents]
        for (key, link), count in sorted(Counter(pair for own in links for pair in own).items()):
            self.aliases.setdefault(key, {})[link] = count
        prior = self.weights
        for _ in range(ROUNDS):
            groups, right = [], []
            for document, own in zip(documents, links, strict=True):
                for choice in self.choices(document, own):
                    if (name := choice.names[0]) in gold and gold[name] in choice.options:
                        groups.append(choice.rows)
                        right.append(choice.options.index(gold[name]))
            self.weights = fit_choice(groups, right, prior, pull=PULL)

    def _nil(self, text: str, kind: str) -> Features:
        is_lone = self._is_lone(text)
        return {
            "NIL": 1.0,
            "NIL person": kind == "PER",
            "NIL body": kind == "ORG",
            "NIL lone word": is_lone,
            "NIL lone word of a person": is_lone and kind == "PER",
            "NIL lower case": text.islower(),
        }

    def _is_lone(self, text: str) -> bool:
        return len(text) < 3 if self.language == "zh" else len(text.split()) == 1

    def _learned(self, text: str, options: Options, own: Counter[tuple[str, str]]) -> Features:
        """Add the entries that training linked this name to, and give NIL's share."""
        key = key_of(text)
        counts = {link: count - own[key, link] for link, count in self.aliases.get(key, {}).items()}
        total = sum(counts.values()) + 0.5
        for link, count in counts.items():
            if count and link != NIL and (entry := self._find(link)):
                _, features = options.setdefault(entry.id, (entry, {}))
                features |= {"learned alias": 1, "learned share": count / total}
        return {"NIL learned": counts.get(NIL, 0) / total}

    def _describe(self, document: Document, name: Named, options: Options, chosen: set[int]) -> None:
        if not options:
            return
        context, others, words = document.context(name, REACH), document.other_names(name), set(words_of(name.text))
        most = max(entry.languages for entry, _ in options.values())
        for entry, features in options.values():
            title, qualifier = split_title(entry.titles.get(self.language) or entry.titles["en"])
            vector = self.space.title(entry.id, self.language if self.language in entry.titles else "en")
            further, qualifiers = set(words_of(title)) - words, set(words_of(qualifier))
            features |= _agreement(name.type, entry.type) | {
                "fame": log1p(entry.languages),
                "most famous": entry.languages == most,
                "no title in the language": self.language not in entry.titles,
                "lone word of a person": name.type == "PER" and self._is_lone(name.text),
                "part of unlike type": not (PARTS.isdisjoint(features) or _is_like(name.type, entry.type)),
                "untyped lone word": not entry.type and self._is_lone(title),
                "common word": title.istitle() and title.lower() in document.written,
                "whole name of a person": name.type == "PER" and not further and not self._is_lone(title),
                "share of title in document": len(further & document.vocabulary) / max(len(further), 1),
                "qualifier in document": bool(qualifiers) and qualifiers <= document.vocabulary,
                "title in document": bool(further) and further <= document.vocabulary,
                "chosen already": entry.id in chosen,
                "context": vector @ context,
                "other names": vector @ others,
            }


def _links(document: Document, gold: Gold) -> Counter[tuple[str, str]]:
    """Each key and link once, so that counts are of documents."""
    known = ((name, gold[name]) for name in document.names if name in gold)
    return Counter({(key_of(name.text), entry.link("title") if entry else NIL) for name, entry in known})


def _is_like(kind: str, of_entry: str) -> bool:
    """People's titles seldom tell their type."""
    return kind == (of_entry or "PER") or {kind, of_entry} <= PLACES


def _agreement(kind: str, of_entry: str) -> Features:
    if not of_entry or kind not in TYPES:
        return {}
    if of_entry == OTHER:
        return {"no name's type": 1}
    if kind == of_entry:
        return {"same type": 1}
    if of_entry in PLACES and kind != "PER":
        return {"place of another type" if kind in PLACES else "place as a body": 1}
    return {"other type": 1}
