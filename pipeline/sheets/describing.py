"""The describe stage: one shard's mentions with lasting ids, their sentences, and the phrases in their slots."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import pyarrow as pa

from features import Tokens
from features.tokens import NONE
from pipeline.annotation.excerpts import excerpt
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.articles import numbered
from pipeline.corpus.tables import MENTIONS, documents_in, mentions_in
from pipeline.events.alignment import Found, align, gold_in
from pipeline.runtime.parquet import read_table
from pipeline.sheets.columns import DETAILS, event_id, extent, hopper_id
from pipeline.sheets.phrases import COLUMNS, phrases_of
from pipeline.sheets.prose import Prose
from pipeline.translation.projection import project

SCHEMA = pa.schema([*MENTIONS, *((name, pa.string()) for name in ("trigger", *DETAILS))])

Phrases = dict[tuple[object, ...], dict[str, str | None]]


def describe(
    *,
    documents: Path,
    mentions: Path,
    syntax: Path,
    english: Mapping[str, Path],
    translation: Mapping[str, Path] | None = None,
) -> pa.Table:
    """`english` has the `syntax` of the documents or their `translation` and the data of an `excerpt`, or nothing."""
    prose, everything = _prose(documents), gold_in(read_table(mentions))
    found = [(doc_id, mention) for doc_id, mention in everything if mention.spans]
    rows = [{"doc_id": doc_id, **mention._asdict()} for doc_id, mention in everything if not mention.spans]
    if found:
        read, counterparts = _in_english(translation, prose) if translation else (found, found)
        phrases = _phrases(read, counterparts, _prose(translation["english"]) if translation else prose, english)
        sentences = _sentences(found, prose, read_tokens({"syntax": syntax}))
        rows += [
            {"doc_id": doc_id, **mention._asdict(), "trigger": prose[doc_id].cell(extent(mention)) or mention.text}
            | {"sentence": sentence, **phrases.get((doc_id, mention.spans), {})}
            for (doc_id, mention), sentence in zip(_with_lasting_ids(found), sentences, strict=True)
        ]
    return pa.Table.from_pylist(rows, SCHEMA)


def _prose(documents: Path) -> dict[str, Prose]:
    return {document.id: Prose(document) for document in documents_in(read_table(documents))}


def _with_lasting_ids(found: Found) -> Found:
    seen, hoppers, renamed = Counter[str](), dict[object, str](), []
    for doc_id, mention in found:
        name = numbered(event_id(doc_id, extent(mention), mention.type), seen)
        hopper = hoppers.setdefault((doc_id, mention.hopper or name), hopper_id(name))
        renamed.append((doc_id, mention._replace(id=name, hopper=hopper)))
    return renamed


def _sentences(found: Found, prose: Mapping[str, Prose], tokens: Tokens) -> list[str | None]:
    mentions, bounds = align(tokens, found), tokens.table.sentence_bounds
    first, last = mentions.first, mentions.last
    starts = first.at(np.where(first.exists, bounds[first.sentence], NONE))
    return _cells(found, prose, starts, last.at(bounds[last.sentence + 1] - 1))


def _phrases(english: Found, counterparts: Found, prose: Mapping[str, Prose], inputs: Mapping[str, Path]) -> Phrases:
    """Those of the English mentions, by the document and the spans of their counterparts."""
    if not (inputs and english):
        return {}
    data = dict(inputs)
    tokens = Tokens.of(syntax := read_table(data.pop("syntax")))
    if not (wanted := np.isin(tokens.sentence, align(tokens, english).words.sentence)).any():
        return {}
    slots = phrases_of(align(excerpt(syntax, wanted, COLUMNS, **data), english))
    cells = {slot: _cells(english, prose, first, last) for slot, (first, last) in slots.items()}
    return {
        (doc_id, mention.spans): {slot: cells[slot][row] for slot in cells}
        for row, (doc_id, mention) in enumerate(counterparts)
    }


def _cells(found: Found, prose: Mapping[str, Prose], first: Tokens, last: Tokens) -> list[str | None]:
    spans = zip(first.begin.tolist(), last.end.tolist(), strict=True)
    return [prose[doc_id].cell(span) or None for (doc_id, _), span in zip(found, spans, strict=True)]


def _in_english(translation: Mapping[str, Path], prose: Mapping[str, Prose]) -> tuple[Found, Found]:
    """The mentions of the translation, and each one's counterpart in the source."""
    if "carried" in translation:  # the user's own nuggets
        english = gold_in(read_table(translation["carried"]))
        sources = mentions_in(read_table(translation["nuggets"]), prose)
    else:
        english, words = gold_in(table := read_table(translation["found"])), defaultdict(list)
        for word in read_table(translation["links"]).to_pylist():
            words[word["doc_id"]].append(word)
        by_document = mentions_in(table, prose).items()
        sources = {name: project(each, words[name], prose[name].document.text) for name, each in by_document}
    by_id = {(doc_id, mention.id): mention for doc_id, each in sources.items() for mention in each}
    return english, [(doc_id, by_id[doc_id, mention.id]) for doc_id, mention in english]
