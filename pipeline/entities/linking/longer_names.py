"""What the linear linker has decided in a document so far, which tells it of the shorter names that follow."""

from collections import defaultdict
from typing import NamedTuple

from pipeline.entities.kb.index import Entry
from pipeline.entities.kb.spelling import words_of
from pipeline.entities.linking.candidates import Features, Options
from pipeline.entities.linking.variants import is_acronym, is_shortening
from pipeline.entities.mention import PLACES


class Decided(NamedTuple):
    text: str
    words: list[str]
    type: str
    entry: Entry | None  # the likeliest, even where NIL is likelier
    probability: float
    nil_probability: float


class LongerNames:
    def __init__(self) -> None:
        self.chosen: set[int] = set()
        self._all: list[Decided] = []
        self._with_word: dict[str, list[Decided]] = defaultdict(list)

    def add(self, name: Decided) -> None:
        self._all.append(name)
        for word in set(name.words):
            self._with_word[word].append(name)
        if name.entry and name.probability > 0.5:
            self.chosen.add(name.entry.id)

    def suggest(self, text: str, kind: str, options: Options) -> Features:
        """Add the entries of the names that this one shortens, and tell how surely one of those is NIL."""
        words, nil = words_of(text), 0.0
        for longer in self._all if text.isupper() or not words else self._with_word[words[0]]:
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
