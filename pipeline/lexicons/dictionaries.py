"""The texts of WordNet and FrameNet, from which the default clusters and concepts are made."""

import html
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.runtime.files import read_text

WORD_CLASSES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
RELATED = {"@", "@i", "~", "+", "&", "\\", ";c"}  # hypernyms, hyponyms, derived forms, similar words and topics

_SENTENCE = re.compile(r"<text>([^<]*)</text>")
_FRAME_DEFINITION = re.compile(r"<definition>([^<]*)</definition>")
_LEXICAL_UNIT = re.compile(r'<lexUnit [^>]*?\bname="([^"]*)\.\w+"[^>]*>\s*<definition>(?:\w+:)?([^<]*)<')
_MARKUP = re.compile(r"<ex>.*?</ex>|<[^>]*>", re.DOTALL)


class Synset(NamedTuple):
    name: str  # such as attack.v.01
    words: str
    gloss: str  # the definition, and then any examples in quotes
    related: list[str]  # keys of other synsets


def synsets(wordnet: Path) -> dict[str, Synset]:
    """By word class and offset. The database files are read directly, in a tenth of NLTK's time."""
    found = {}
    for letter, word_class in WORD_CLASSES.items():
        senses = {
            fields[0]: fields[-int(fields[2]) :] for fields in map(str.split, _rows(wordnet, "index", word_class))
        }
        for row in _rows(wordnet, "data", word_class):
            entry, _, gloss = row.partition(" | ")
            offset, _, _, size, *fields = entry.split()
            end = 2 * int(size, 16)
            words = [word.partition("(")[0].lower() for word in fields[:end:2]]
            links = (fields[at : at + 3] for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
            found[letter + offset] = Synset(
                f"{words[0]}.{letter}.{senses[words[0]].index(offset) + 1:02}",
                " ".join(words).replace("_", " "),
                gloss.strip(),
                list(dict.fromkeys(kind.replace("s", "a") + target for link, target, kind in links if link in RELATED)),
            )
    return found


def definitions(nltk_data: Path) -> Iterator[tuple[str, str]]:
    """A titled text for each synset and frame. Definitions are short, so each is given its related words too."""
    known = synsets(nltk_data / "wordnet")
    for name, words, gloss, related in known.values():
        yield name, " ".join([words, words, gloss.partition('"')[0], *(known[key].words for key in related)])
    for path in sorted((nltk_data / "frame").glob("*.xml")):
        xml = read_text(path)
        definition = _MARKUP.sub(" ", html.unescape(_FRAME_DEFINITION.findall(xml)[0]))
        units = (f"{word} {word} {html.unescape(meaning)}" for word, meaning in _LEXICAL_UNIT.findall(xml))
        yield path.stem, " ".join([definition, *units]).replace("_", " ")


def sentences(nltk_data: Path) -> Iterator[str]:
    """FrameNet's examples, less those of its full-text documents, on which frames are scored; and WordNet's glosses."""
    framenet = nltk_data / "framenet_v17"
    scored = set(_sentences_in(sorted(framenet.glob("fulltext/*.xml"))))
    yield from (text for text in dict.fromkeys(_sentences_in(sorted(framenet.glob("lu/*.xml")))) if text not in scored)
    for synset in synsets(nltk_data / "wordnet").values():
        yield from synset.gloss.replace('"', "").split("; ")


def _sentences_in(files: Iterable[Path]) -> Iterator[str]:
    for path in files:
        for text in _SENTENCE.findall(read_text(path)):
            yield " ".join(html.unescape(text).replace("``", '"').replace("''", '"').split())


def _rows(wordnet: Path, kind: str, word_class: str) -> Iterator[str]:
    """The lines after the licence, which is indented."""
    return (line for line in read_text(wordnet / f"{kind}.{word_class}").splitlines() if not line.startswith(" "))
