"""The entries that a name's spelling alone suggests to the linear linker, each with how it was found."""

from collections.abc import Iterator, Sequence

import numpy as np

from pipeline.entities.kb import rows as hows
from pipeline.entities.kb.index import Entry, KnowledgeBase, Sense
from pipeline.entities.kb.spelling import key_of, split_title, words_of
from pipeline.entities.linking.variants import inflections, parts
from pipeline.entities.mention import PLACES

MOST_OF_A_VARIANT = 5
_HOWS = {"title": hows.TITLE, "short title": hows.SHORT_TITLE, "alias": hows.REDIRECT | hows.ALIAS | hows.ANCHOR}

Features = dict[str, float]
Options = dict[int, tuple[Entry, Features]]


def look_up(kb: KnowledgeBase, language: str, text: str) -> Options:
    """An entry that is found in several ways keeps the first."""
    key, options = key_of(text), Options()

    def add(senses: Sequence[Sense], way: str) -> list[tuple[Sense, Features]]:
        added = []
        for sense in senses:
            if "en" in sense.entry.titles and sense.entry.id not in options:
                options[sense.entry.id] = sense.entry, (features := {way: 1.0, "rivals": np.log(len(senses))})
                added.append((sense, features))
        return added

    total = sum(sense.count for sense in _named(kb, language, key))
    for sense, features in add(_named(kb, language, key), "same name"):
        features |= {feature: bool(sense.how & bits) for feature, bits in _HOWS.items()}
        features |= {"share of anchors": sense.count / total, "anchors": np.log(sense.count)}
        title = split_title(sense.entry.titles.get(language, ""))[0]
        features["as written"] = title == text
        features["capitals differ"] = key_of(title) == key and len(key) < 6 and title.isupper() != text.isupper()
    for way, senses in _of_variants(kb, language, text):
        add([sense for sense in senses if way != "demonym" or sense.entry.type in PLACES][:MOST_OF_A_VARIANT], way)
    if len(key) >= (2 if language == "zh" else 4):
        words = words_of(text)
        longer = ((each, words_of(each.entry.titles.get(language, ""))) for each in kb.completions(language, key, 10))
        begun = {sense.entry.id: (sense, len(title)) for sense, title in longer if title[: len(words)] == words}
        for sense, features in add([sense for sense, _ in begun.values()][:MOST_OF_A_VARIANT], "completed"):
            features["completed by a word"] = begun[sense.entry.id][1] == len(words) + 1
    return options


def _of_variants(kb: KnowledgeBase, language: str, text: str) -> Iterator[tuple[str, list[Sense]]]:
    if language != "en":
        yield "English name", _named(kb, "en", key_of(text))
    yield from ((way, _named(kb, language, other)) for way, other in inflections(text, language) if other)
    yield "last name", [sense for sense in kb.senses(language, key_of(text)) if not sense.count]
    yield from ((way, _named(kb, language, other)) for way, other in parts(text, language))


def _named(kb: KnowledgeBase, language: str, key: str) -> list[Sense]:
    """Without those that have the key only as their last name."""
    return [sense for sense in kb.senses(language, key) if sense.count]
