"""The score stage of an experiment: each fold's official scores, and the system's output as TBF."""

import json
from collections.abc import Mapping
from pathlib import Path

from pipeline.corpus.document import Mention
from pipeline.corpus.tables import mentions_in
from pipeline.corpus.tbf import format_tbf
from pipeline.events.scoring import score_mentions
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import read_table

CONDITIONS = ("end_to_end", "realis_on_gold", "hoppers_on_gold")


def assess(out: Path, *, decoded: Mapping[str, Path]) -> None:
    """Write `scores.json` as {fold: {condition: scores}}, and a TBF file of all folds for each condition."""
    scores: dict[str, dict[str, object]] = {fold: {} for fold in decoded}
    gold = {fold: read_decoded(folder, "gold") for fold, folder in decoded.items()}
    has_realis = any(mention.realis for part in gold.values() for found in part.values() for mention in found)
    for condition in CONDITIONS:
        pooled: dict[str, list[Mention]] = {}
        for fold, folder in decoded.items():
            pooled |= (predicted := read_decoded(folder, condition))
            if has_realis or condition != "realis_on_gold":
                scores[fold][condition] = score_mentions(gold[fold], predicted).to_json()
        write_text(out / f"{condition}.tbf", format_tbf(dict(sorted(pooled.items())), run="sluice"))
    write_text(out / "scores.json", json.dumps(scores))


def read_decoded(folder: Path, name: str) -> dict[str, list[Mention]]:
    doc_ids = read_table(folder / "documents.parquet")["doc_id"].to_pylist()
    return mentions_in(read_table(folder / f"{name}.parquet"), doc_ids)
