"""WordNet as one compact table, since NLTK takes seconds to open it and reads it a word at a time."""

import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

FILE = "wordnet.parquet"
SENSES = 3  # WordNet lists a word's senses by frequency, and the rare ones are mostly noise
WORDS = pa.list_(pa.string())
SCHEMA = pa.schema(
    {
        "key": pa.string(),  # the lemma, a space, and n, v, a or r
        "supersense": pa.string(),  # of the first sense, such as verb.motion
        "synsets": WORDS,
        "synonyms": WORDS,
        "derived_forms": WORDS,
        "hypernyms": WORDS,  # the first sense and all the synsets above it, nearest first
    }
)


def open_wordnet(nltk_data: Path) -> Any:
    import nltk
    from nltk.corpus.reader.wordnet import WordNetCorpusReader

    class EnglishWordNet(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """No mapping to other WordNets, which NLTK would look for in its own folders."""

    nltk.data.path.append(str(nltk_data))  # NLTK reads only from folders on this list
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        return EnglishWordNet(str(nltk_data / "wordnet"), None)


def build(out: Path, *, nltk_data: Path) -> None:
    wordnet = open_wordnet(nltk_data)

    @cache
    def parents(synset: Any) -> list[Any]:
        return sorted(synset.hypernyms() + synset.instance_hypernyms())

    def ancestry(synset: Any) -> list[str]:
        found = [synset]
        for known in found:  # breadth first, and safe from the cycle among WordNet's verbs
            found += [parent for parent in parents(known) if parent not in found]
        return [known.name() for known in found]

    rows = []
    for pos in "nvar":
        for word in sorted(wordnet.all_lemma_names(pos)):
            if "_" not in word and (lemmas := wordnet.lemmas(word, pos)[:SENSES]):
                synsets = [lemma.synset() for lemma in lemmas]
                derived = (form.name() for lemma in lemmas for form in sorted(lemma.derivationally_related_forms()))
                rows.append(
                    {
                        "key": f"{word} {pos}",
                        "supersense": synsets[0].lexname(),
                        "synsets": _distinct(synset.name() for synset in synsets),
                        "synonyms": _distinct(name for synset in synsets for name in synset.lemma_names()),
                        "derived_forms": _distinct(derived),
                        "hypernyms": ancestry(synsets[0]),
                    }
                )
    pq.write_table(pa.Table.from_pylist(rows, SCHEMA), out / FILE)


def _distinct(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name.lower() for name in names))
