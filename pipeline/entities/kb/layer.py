"""The annotation layer that says what the knowledge base knows of each token: its gazetteer and wikifier columns."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.annotation.layers import language_of, layer
from pipeline.entities.kb.entry_types import head_noun
from pipeline.entities.kb.index import REMEMBERED, KnowledgeBase, read_manifest
from pipeline.entities.kb.rows import LAST_NAME, REDIRECT, SHORT_TITLE, TITLE
from pipeline.entities.kb.spelling import key_of, split_title
from pipeline.runtime.parquet import LABEL, read_table
from pipeline.runtime.stage import Files, Input, Shards, Stage

COLUMNS = (
    "gazetteer",  # B, I, L or U for its place in the longest title that covers it, and that title's length, as "B2"
    "wiki_type",  # its place in the longest name of any sort, and the type of the likeliest entry, as "B-GPE"
    "wiki_second",  # the same for the next entry
    "wiki_class",  # the same with the head noun of the likeliest entry's class
    "wiki_fame",  # the same with how well known that entry is, from 0 to 3
)
SCHEMA = pa.schema(dict.fromkeys(COLUMNS, LABEL))
LONGEST = 4  # longer titles are not told apart by their length


def kb_layer(corpus: Stage, kb: Files | Stage, tokens: Stage | None = None) -> Stage:
    """A row for each row of `tokens`, which is the syntax layer unless another with words and sentences is given."""
    inputs: dict[str, Input] = {"tokens": Shards(tokens or layer(corpus, "syntax")), "kb": kb}
    settings = {"language": language_of(corpus)}
    return Stage("annotate", f"{corpus.label} wikifier", f"{__name__}:annotate", inputs, settings, parallel_from=16)


def annotate(*, tokens: Path, kb: Path, language: str) -> pa.Table:
    return wikify(read_table(tokens, ["word", "starts_sentence"]), opened(kb), language)


def opened(folder: Path) -> KnowledgeBase:
    """One connection for all shards, with what it remembers."""
    return _opened(folder, read_manifest(folder)["digest"])


@lru_cache(1)
def _opened(folder: Path, digest: str) -> KnowledgeBase:
    return KnowledgeBase.open(folder)


def wikify(tokens: pa.Table, kb: KnowledgeBase, language: str) -> pa.Table:
    words = tokens["word"].cast(pa.string()).combine_chunks().dictionary_encode()
    keys = np.array([key_of(word) for word in words.dictionary.to_pylist()], object)[words.indices.to_numpy()].tolist()
    starts = np.flatnonzero(tokens["starts_sentence"].to_numpy()).tolist()
    spans = [
        (first + begin, first + end, _described(kb, language, key))
        for first, last in pairwise([*starts, len(keys)])
        for begin, end, key in kb.names_in(language, keys[first:last])
        if len(key) > 1 and not key.isdigit()
    ]
    spans.sort(key=lambda span: span[0] - span[1])
    titles = [(begin, end, (str(min(end - begin, LONGEST)),)) for begin, end, told in spans if told and told[0]]
    names = [(begin, end, told[1]) for begin, end, told in spans if told]
    columns = _columns(titles, len(keys), 1) + _columns(names, len(keys), len(COLUMNS) - 1)
    return pa.table(columns, schema=SCHEMA)


@lru_cache(REMEMBERED)
def _described(kb: KnowledgeBase, language: str, key: str) -> tuple[bool, tuple[str, ...]] | None:
    """Whether the name is a title, and the values of the wikifier's columns."""
    if not (senses := kb.senses(language, key)):
        return None
    best, how = senses[0].entry, senses[0].how
    types = [sense.entry.type or "?" for sense in senses[:2]] + [""]
    noun = head_noun(best.classes[0] if best.classes else split_title(best.titles.get("en", ""))[1])
    fame = sum(max(best.languages, best.uses / 30) >= least for least in (5, 15, 40))
    last = " last" * (how == LAST_NAME)
    is_title = any(sense.how & (TITLE | SHORT_TITLE | REDIRECT) for sense in senses)
    return is_title, (f"-{types[0]}{last}", f"-{types[1]}", f"-{noun}", f"-{fame}{last}")


def _columns(spans: Sequence[tuple[int, int, tuple[str, ...]]], rows: int, width: int) -> list[pa.Array]:
    """Earlier spans win, and those that overlap them are left out."""
    taken, codes, distinct = bytearray(rows), [0] * rows, {("", ("",) * width): 0}
    for begin, end, values in spans:
        if not any(taken[begin:end]):
            places = "U" if end - begin == 1 else "B" + "I" * (end - begin - 2) + "L"
            taken[begin:end] = b"\1" * len(places)
            codes[begin:end] = [distinct.setdefault((place, values), len(distinct)) for place in places]
    labels = (pa.array([place + values[at] for place, values in distinct]) for at in range(width))
    return [each.dictionary_encode().take(pa.array(codes, pa.int32())) for each in labels]
