"""The project stages: nuggets from a text onto the words of its translation, and from there back."""

import json
import shutil
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import itemgetter
from pathlib import Path
from typing import Any

import pyarrow as pa

from pipeline.corpus.document import Mention, Span
from pipeline.corpus.tables import mention_table, mentions_in
from pipeline.events.confidence import UNCALIBRATED
from pipeline.runtime.parquet import read_table, shard_files, write_table
from pipeline.translation.affinity import TRIGGER_CLASSES
from pipeline.translation.summary import COUNTS

DECIDED = {"realis_on_gold": ("realis", "hopper"), "hoppers_on_gold": ("hopper",)}

ByDocument = dict[str, list[Mention]]
Word = Mapping[str, Any]
"""A row of the link stage."""


def project(mentions: Sequence[Mention], words: Sequence[Word], text: str) -> list[Mention]:
    """Each mention on a word of `text`, with its id and labels. One that finds none is left with no spans.

    The surest links choose first. Mentions share a word only if they shared their spans, as a double tag does.
    """
    choices = sorted(
        (-partner["affinity"], spans, (partner["begin"], partner["end"]))
        for spans in {mention.spans for mention in mentions}
        for partner in _partners(spans, words)
    )
    chosen, taken = dict[tuple[Span, ...], Span](), set()
    for _, spans, word in choices:
        if spans not in chosen and word not in taken:
            chosen[spans] = word
            taken.add(word)
    return [
        mention._replace(spans=(span,), text=text[slice(*span)])
        if (span := chosen.get(mention.spans))
        else mention._replace(spans=())
        for mention in mentions
    ]


def _partners(spans: Sequence[Span], words: Sequence[Word]) -> list[Word]:
    """Those of the nugget's main word: its first verb, or else its last noun, or else what comes nearest to one."""
    first = bisect_right(words, min(spans)[0], key=itemgetter("end"))
    covered = words[first : bisect_left(words, max(spans)[1], key=itemgetter("begin"))]
    for name in TRIGGER_CLASSES:
        if found := [word for word in covered if word["class"] == name]:
            return found[0 if name == "verb" else -1]["partners"]
    return covered[-1]["partners"] if covered else []


def carry_nuggets(out: Path, *, nuggets: Path, english: Path, links: Path) -> None:
    """The English corpus with the nuggets of its source, for a system to decide their realis and hoppers."""
    shutil.copytree(english / "documents", out / "documents")
    (out / "mentions").mkdir()
    for shard in shard_files(english / "documents"):
        carried = _projected(nuggets / "mentions" / shard.name, links / shard.name, shard)
        write_table(out / "mentions" / shard.name, mention_table(_placed(carried)))


def project_extracted(*, found: Path, links: Path, documents: Path) -> pa.Table:
    """The nuggets that could not be projected come last, with no spans."""
    return mention_table(_renumbered(_projected(found, links, documents)))


def restore_extracted(*, found: Path, carried: Path, nuggets: Path, documents: Path) -> pa.Table:
    """The nuggets that the user gave, in the hoppers that were found for them in English."""
    doc_ids = read_table(documents, ["doc_id"])["doc_id"].to_pylist()
    originals, copies, decided = (mentions_in(read_table(path), doc_ids) for path in (nuggets, carried, found))
    return mention_table(_restored(originals, copies, decided, ["hopper"]))


def project_decoded(out: Path, *, decoded: Path, corpus: Path, links: Path, **for_review: object) -> None:
    """What the decode stage would have written of the source corpus, and how many nuggets reached it."""
    documents, gold = corpus / "documents", read_table(corpus / "mentions")
    shutil.copy(decoded / "documents.parquet", out)
    if (decoded / UNCALIBRATED).exists():
        (out / UNCALIBRATED).touch()
    write_table(out / "gold.parquet", gold)
    found = _projected(decoded / "end_to_end.parquet", links, documents)
    write_table(out / "end_to_end.parquet", mention_table(_renumbered(placed := _placed(found))))
    counts = {name: sum(map(len, each.values())) for name, each in (("found", found), ("projected", placed))}
    (out / COUNTS).write_text(json.dumps(counts))
    for condition, fields in DECIDED.items():
        carried, decided = (mentions_in(read_table(decoded / f"{name}.parquet"), found) for name in ("gold", condition))
        restored = _restored(mentions_in(gold, found), carried, decided, fields)
        write_table(out / f"{condition}.parquet", mention_table(restored))


def _projected(mentions: Path, links: Path, documents: Path) -> ByDocument:
    texts = dict(zip(*read_table(documents, ["doc_id", "text"]).to_pydict().values(), strict=True))
    words = defaultdict(list)
    for word in read_table(links).to_pylist():
        words[word["doc_id"]].append(word)
    found = mentions_in(read_table(mentions), texts)
    return {doc_id: project(found[doc_id], words[doc_id], text) for doc_id, text in texts.items()}


def _restored(originals: ByDocument, carried: ByDocument, decided: ByDocument, fields: Sequence[str]) -> ByDocument:
    """The originals with the `fields` that a system decided for their English copies, and none where they had no copy.

    A copy has its original's id. The system's answer has the copy's spans and type.
    """
    restored = {}
    for doc_id, mentions in originals.items():
        answers = defaultdict(list)
        for answer in decided[doc_id]:
            answers[answer.spans, answer.type].append(answer)
        copies = sorted(carried[doc_id], key=lambda copy: copy.realis or "")
        by_id = {copy.id: answers[copy.spans, copy.type].pop(0) for copy in copies}
        restored[doc_id] = [
            mention._replace(**{name: getattr(by_id.get(mention.id), name, None) for name in fields})  # type: ignore[arg-type]
            for mention in mentions
        ]
    return _renumbered(restored)


def _placed(documents: ByDocument) -> ByDocument:
    return {doc_id: [mention for mention in found if mention.spans] for doc_id, found in documents.items()}


def _renumbered(documents: ByDocument) -> ByDocument:
    return {
        doc_id: [
            mention._replace(id=f"E{number}")
            for number, mention in enumerate(sorted(found, key=lambda each: (not each.spans, each.spans, each.type)), 1)
        ]
        for doc_id, found in documents.items()
    }
