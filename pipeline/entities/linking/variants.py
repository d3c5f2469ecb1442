"""Other spellings under which a name may be listed."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from pipeline.entities.kb.spelling import key_of, words_of

_EDGES = {  # what a name may carry that its title does not
    "en": re.compile(r"^the |['’]s?$", re.IGNORECASE),
    "es": re.compile(r"^(?:el|la|los|las) ", re.IGNORECASE),
    "zh": re.compile("(?:特别行政区|自治区|公司|集团|地区|[省市县区州镇乡队帝])$"),
}
_PLURAL = {"en": re.compile("e?s$"), "es": re.compile("e?s$"), "zh": re.compile("[们人]$")}
_DEMONYM = {
    "en": re.compile("(?<=...)(?:ians?|ans?|ese|ish|is?)$"),
    "es": re.compile("(?<=...)(?:(?:i?an|en|in|er)[oa]s?|i?enses?|es(?:as?|es)?|i(?:es)?|[oa]s?)$"),
    "zh": re.compile("(?<=.)[人语文裔籍方军]$"),
}
_PLACE_ENDINGS = {"en": ("", "a", "ia", "y", "e", "o", "en", "and"), "es": ("", "a", "ia", "o", "e"), "zh": ("", "国")}


def inflections(text: str, language: str) -> Iterator[tuple[str, str]]:
    """How each key was made, and the key."""
    key = key_of(text)
    yield "trimmed", key_of(_EDGES[language].sub("", key if language == "zh" else text))
    if found := _PLURAL[language].search(key):
        yield from (("singular", key[:cut]) for cut in (found.start(), -1))
    if (stem := _DEMONYM[language].sub("", key)) != key or (language == "zh" and len(key) == 1):
        yield from (("demonym", stem + ending) for ending in _PLACE_ENDINGS[language])


def parts(text: str, language: str) -> Iterator[tuple[str, str]]:
    """Without the first or the last words, as in `President Obama`, without the middle ones, or turned round."""
    words, least = words_of(text), 2 if language == "zh" else 1
    for kept in range(len(words) - 1, least - 1, -1):
        if kept > least or 2 * kept >= len(words):
            yield "long end" if kept > least else "end", "".join(words[-kept:])
            if language != "zh":  # where a name's head is its end
                yield "long start" if kept > least else "start", "".join(words[:kept])
    if language != "zh" and len(words) == 3:
        yield "outer words", words[0] + words[2]
        yield "outer words", words[2] + words[0]


def is_acronym(short: str, long: str) -> bool:
    """Of all its words, or of the capitalised ones, where a long name may leave some out."""
    letters, (initials, capitals) = key_of(short), _initials(long)
    if len(letters) > 2 and is_shortening(letters, capitals):
        return True
    return len(letters) > 1 and letters in (capitals, initials)


def is_shortening(short: Sequence[str], long: Sequence[str]) -> bool:
    """Whether its words are among the other's, in order."""
    remaining = iter(long)
    return 0 < len(short) < len(long) and all(word in remaining for word in short)


@lru_cache(2**14)
def _initials(name: str) -> tuple[str, str]:
    """As keys: of all its words, and of the capitalised ones."""
    initials = "".join(word[0] for word in re.findall(r"\w+", name))
    return key_of(initials), key_of("".join(filter(str.isupper, initials)))
