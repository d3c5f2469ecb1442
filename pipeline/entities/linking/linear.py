"""Our linker: a log-linear choice between NIL and entries found in many ways, the longer names of a document first."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log1p
from typing import ClassVar, NamedTuple

import numpy as np

from learners.choice import fit_choice, probabilities
from pipeline.entities.kb import rows as hows
from pipeline.entities.kb.entry_types import OTHER
from pipeline.entities.kb.index import REMEMBERED, Entry, KnowledgeBase, Sense
from pipeline.entities.kb.spelling import key_of, split_title, words_of
from pipeline.entities.linking.documents import Document
from pipeline.entities.linking.method import Choice, Gold, Method
from pipeline.entities.linking.variants import inflections, is_acronym, is_shortening, parts
from pipeline.entities.mention import NIL, TYPES, Named

PULL, ROUNDS, REACH = 2.0, 2, 100
MOST_OF_A_VARIANT = 5
PLACES = {"GPE", "LOC", "FAC"}
PARTS = {"start", "end", "long start", "long end"}
_HOWS = {"title": hows.TITLE, "short title": hows.SHORT_TITLE, "alias": hows.REDIRECT | hows.ALIAS | hows.ANCHOR}
Features = dict[str, float]
Options = dict[int, tuple[Entry, Features]]


class Decided(NamedTuple):
    text: str
    words: list[str]
    type: str
    entry: Entry | None  # the likeliest, even where NIL is likelier
    probability: float
    nil_probability: float


class Linear(Method):
    DEFAULTS: ClassVar = {  # set by judgement, in log-odds
        # how the entry was found
        "same name": 2.0,
        "title": 2.0,
        "short title": 0.0,
        "alias": 1.0,
        "share of anchors": 1.5,
        "anchors": 0.2,
        "as written": 0.5,
        "capitals differ": -2.5,
        "English name": 2.5,
        "last name": 0.5,
        "trimmed": 2.5,
        "singular": 0.5,
        "demonym": 1.0,
        "start": -1.0,
        "end": 0.0,
        "long start": 0.0,
        "long end": 1.0,
        "outer words": 1.0,
        "whole name of a person": 1.0,
        "part of unlike type": -1.5,
        "completed": 0.0,
        "completed by a word": 0.5,
        "rivals": -0.5,
        "learned alias": 3.0,
        "learned share": 2.0,
        "longer name": 6.0,
        "acronym": 7.0,
        # what it is
        "fame": 0.6,
        "most famous": 0.5,
        "no title in the language": -0.5,
        "same type": 1.5,
        "place of another type": 1.0,
        "place as a body": 0.0,
        "other type": -3.0,
        "no name's type": -3.0,
        "lone word of a person": -1.5,
        "untyped lone word": -0.5,
        "common word": -1.5,
        # how it fits the document
        "share of title in document": 0.0,
        "qualifier in document": 1.5,
        "title in document": 1.0,
        "chosen already": 1.0,
        "context": 1.0,
        "other names": 0.5,
        # NIL
        "NIL": 3.5,
        "NIL person": 0.5,
        "NIL body": 0.0,
        "NIL lone word": 0.0,
        "NIL lone word of a person": 0.0,
        "NIL lower case": 0.5,
        "NIL longer name": 4.0,
        "NIL learned": 1.0,
        "NIL repeated": 0.0,
    }
    _COLUMN: ClassVar = {name: at for at, name in enumerate(DEFAULTS)}

    def __init__(self, kb: KnowledgeBase, language: str) -> None:
        super().__init__(kb, language)
        self._listed = lru_cache(REMEMBERED // 8)(self._look_up)
        self._find = lru_cache(REMEMBERED)(kb.find)

    def choices(self, document: Document, own: Counter[tuple[str, str]] | None = None) -> Iterator[Choice]:
        """One for each spelling and type. In training, the document's `own` links are not among the learned ones."""
        groups = defaultdict(list)
        for name in document.names:
            groups[name.text, name.type].append(name)
        decided: list[Decided] = []
        for (text, kind), names in sorted(groups.items(), key=lambda group: -len(key_of(group[0][0]))):
            options = {number: (entry, dict(found)) for number, (entry, found) in self._listed(text).items()}
            nil = self._nil(text, kind) | self._learned(text, options, own or Counter())
            nil["NIL repeated"] = np.log(len(names))
            nil |= _from_longer_names(text, kind, decided, options)
            self._describe(
                document,
                names[0],
                options,
                {each.entry.id for each in decided if each.entry and each.probability > 0.5},
            )
            rows = np.zeros((len(options) + 1, len(self.weights)))
            for row, features in zip(rows, [nil, *(features for _, features in options.values())], strict=True):
                row[[self._COLUMN[feature] for feature in features]] = list(features.values())
            entries, odds = [None, *(entry for entry, _ in options.values())], probabilities(rows @ self.weights)
            top = odds[1:].argmax() + 1 if options else 0
            decided.append(Decided(text, words_of(text), kind, entries[top], odds[top], odds[0]))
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

    def _look_up(self, text: str) -> Options:
        """The entries that the spelling alone suggests."""
        key, language, kb = key_of(text), self.language, self.kb
        options: Options = {}

        def add(senses: Sequence[Sense], way: str) -> Iterator[tuple[Sense, Features]]:
            for sense in senses:
                if "en" in sense.entry.titles and sense.entry.id not in options:
                    options[sense.entry.id] = sense.entry, (features := {way: 1.0, "rivals": np.log(len(senses))})
                    yield sense, features

        def named(language: str, key: str) -> list[Sense]:
            return [sense for sense in kb.senses(language, key) if sense.count]

        total = sum(sense.count for sense in named(language, key))
        for sense, features in add(named(language, key), "same name"):
            features |= {feature: bool(sense.how & bits) for feature, bits in _HOWS.items()}
            features |= {"share of anchors": sense.count / total, "anchors": np.log(sense.count)}
            title = split_title(sense.entry.titles.get(language, ""))[0]
            features["as written"] = title == text
            features["capitals differ"] = key_of(title) == key and len(key) < 6 and title.isupper() != text.isupper()
        found = [("English name", named("en", key))] if language != "en" else []
        found += [(way, named(language, other)) for way, other in inflections(text, language) if other]
        found += [("last name", [sense for sense in kb.senses(language, key) if not sense.count])]
        found += [(way, named(language, other)) for way, other in parts(text, language)]
        for way, senses in found:
            fitting = [sense for sense in senses if way != "demonym" or sense.entry.type in PLACES]
            list(add(fitting[:MOST_OF_A_VARIANT], way))
        if len(key) >= (2 if language == "zh" else 4):
            words = words_of(text)
            longer = [
                (sense, words_of(sense.entry.titles.get(language, ""))) for sense in kb.completions(language, key, 10)
            ]
            begun = {sense.entry.id: (sense, len(title)) for sense, title in longer if title[: len(words)] == words}
            for sense, features in add([sense for sense, _ in begun.values()][:MOST_OF_A_VARIANT], "completed"):
                features["completed by a word"] = begun[sense.entry.id][1] == len(words) + 1
        return options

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
                options.setdefault(entry.id, (entry, {}))[1].update(
                    {"learned alias": 1, "learned share": count / total}
                )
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


def _from_longer_names(text: str, kind: str, decided: list[Decided], options: Options) -> Features:
    """Add the entries of the names that this one shortens, and tell how surely one of those is NIL."""
    words, nil = words_of(text), 0.0
    for longer in decided:
        if kind == longer.type and is_shortening(words, longer.words) and kind not in PLACES:
            way = "longer name"
        elif text.isupper() and is_acronym(text, longer.text):
            way = "acronym"
        else:
            continue
        nil = max(nil, longer.nil_probability)
        if longer.entry:
            features = options.setdefault(longer.entry.id, (longer.entry, {}))[1]
            features[way] = max(features.get(way, 0.0), longer.probability)
    return {"NIL longer name": nil}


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
