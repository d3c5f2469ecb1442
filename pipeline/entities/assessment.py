"""The score stage: what a system found in a corpus, clustered over the whole run and held against the gold."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from evaluation.html.marks import match_marks, pack_marks
from pipeline.corpus.tables import documents_in
from pipeline.entities.formats.tab import format_tab
from pipeline.entities.formats.writing import marks_of
from pipeline.entities.mention import NOMINAL, Named, by_document
from pipeline.entities.nil import cluster_nils
from pipeline.entities.scoring import score_entities, score_groups
from pipeline.entities.tables import named_in, named_table
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import read_table, write_table

SCORES, OUTPUT, MARKS, MENTIONS = "scores.json", "mentions.tab", "marks.json", "mentions.parquet"


def assess(out: Path, *, corpus: Path, found: Mapping[str, Path], method: str) -> None:
    """`nominal_heads` scores the nominals as they were tagged, before any was discarded."""
    documents, gold = documents_in(read_table(corpus / "documents")), named_in(read_table(corpus / "names"))
    tagged = [mention for folder in found.values() for mention in named_in(read_table(folder))]
    system = finished(tagged, method)
    scores = {
        "all": score_entities(gold, system),
        **{by: score_groups(gold, system, [by], documents=documents) for by in ("kind", "genre", "type")},
        "nominal_heads": score_entities(*([each for each in side if each.kind == NOMINAL] for side in (gold, tagged))),
    }
    sides = by_document(gold), by_document(system)
    matches = {each.id: match_marks(*(marks_of(side.get(each.id, ())) for side in sides)) for each in documents}
    write_text(out / SCORES, json.dumps(scores))
    write_text(out / OUTPUT, format_tab(system))
    write_text(out / MARKS, pack_marks(matches, has_gold=True))
    write_table(out / MENTIONS, named_table(system))


def finished(found: Iterable[Named], method: str) -> list[Named]:
    """In text order, without the discarded nominals, and with NIL ids that hold for the whole run."""
    return cluster_nils(sorted(mention for mention in found if mention.link), method)
