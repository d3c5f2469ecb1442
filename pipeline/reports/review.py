"""The review stage: a system's nuggets beside the gold, with their errors and the reasons for them."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from evaluation.html.marks import Mark, Match, confusion, match_marks, pack_marks
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.document import Mention
from pipeline.events.alignment import align, rows_of
from pipeline.events.assessment import read_decoded, with_confidences
from pipeline.events.extraction import columns_for
from pipeline.events.weights import Weights
from pipeline.families import load_family
from pipeline.reports.marks import marks_of
from pipeline.reports.reasons import Evidence, Question
from pipeline.runtime.collector import collector_paused

NO_NUGGET = "no nugget"


@collector_paused()
def review(
    out: Path,
    *,
    decoded: Mapping[str, Path],
    layers: Mapping[str, Path],
    families: Mapping[str, list[str]],
    nuggets: Mapping[str, Path] | None = None,
    realis: Mapping[str, Path] | None = None,
) -> None:
    """Write `marks.json` for the document view, and `confusion.json`. The last two inputs are weights by fold."""
    matches: dict[str, list[Match]] = {}
    fold_of: dict[str, str] = {}
    golds, raw = ({fold: read_decoded(decoded[fold], name) for fold in decoded} for name in ("gold", "end_to_end"))
    for fold, system in with_confidences(raw, golds, decoded).items():
        gold = golds[fold]
        matches |= {doc_id: match_marks(marks_of(gold[doc_id]), marks_of(system[doc_id])) for doc_id in gold}
        fold_of |= dict.fromkeys(gold, fold)
    matches = dict(sorted(matches.items()))
    everywhere = [(doc_id, match) for doc_id, found in matches.items() for match in found]
    tokens = read_tokens(layers, columns_for(*families.values()))

    def explain(decision: str, folders: Mapping[str, Path], asked: Sequence[tuple[str, Match, Mark]]) -> None:
        found = [(doc_id, Mention("", tuple(mark.spans), "", mark.type)) for doc_id, _, mark in asked]
        rows = align(tokens, found).first if decision == "nuggets" else rows_of(decision, tokens, found)
        evidence = Evidence([each for name in families[decision] for each in load_family(name)(rows)], len(found))
        for fold, folder in folders.items():
            weights = Weights.load(folder)
            rows_of_fold = (row for row, (doc_id, _, _) in enumerate(asked) if fold_of[doc_id] == fold)
            questions = [_question(decision, row, *asked[row][1:]) for row in rows_of_fold]
            for row, reason in evidence.weigh(weights, _labels(weights), questions):
                asked[row][1].reasons.append(reason)

    if nuggets:
        explain("nuggets", nuggets, [(doc_id, m, mark) for doc_id, m in everywhere if (mark := m.system or m.gold)])
    if realis:
        explain("realis", realis, [(doc_id, m, m.system) for doc_id, m in everywhere if m.system and m.system.status])
    (out / "marks.json").write_text(pack_marks(matches, has_gold=True))
    (out / "confusion.json").write_text(json.dumps(confusion(match for _, match in everywhere)))


def _question(decision: str, row: int, match: Match, mark: Mark) -> Question:
    """A wrong label is held against the gold one."""
    if decision == "nuggets":
        return Question(row, mark.type, match.gold.type if match.gold and "type" in match.errors else NO_NUGGET)
    return Question(row, mark.status or "", match.gold and match.gold.status)


def _labels(weights: Weights) -> list[Sequence[str]]:
    """The types or the realis that each column of weights stands for."""
    if "realis" in weights.facts:
        return [[value] for value in weights.facts["realis"]]
    if "predicate_types" in weights.facts:
        return [[NO_NUGGET], *weights.facts["predicate_types"]]
    return [[NO_NUGGET], *(types for types in weights.facts["types"] for _ in ("begins", "continues"))]
