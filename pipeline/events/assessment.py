"""The score stage of an experiment: each fold's official scores, and the system's output as TBF."""

import json
import logging
from collections.abc import Mapping
from pathlib import Path

from evaluation.scores import Scores
from pipeline.corpus.document import Mention
from pipeline.corpus.provenance import RELEASED_GOLD, TOKEN_TABLES
from pipeline.corpus.tables import mentions_in
from pipeline.corpus.tbf import format_tbf
from pipeline.corpus.token_tables import find_token_tables, read_token_table
from pipeline.corpus.token_tbf import fit_for_2015, format_token_tbf
from pipeline.events.scoring import score_files, score_mentions
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import read_table

CONDITIONS = ("end_to_end", "realis_on_gold", "hoppers_on_gold")

logger = logging.getLogger(__name__)


def assess(out: Path, *, decoded: Mapping[str, Path], corpus: Path | None = None) -> None:
    """Write `scores.json` as {fold: {condition: scores}}, and a TBF file of all folds for each condition.

    If `corpus` came with token-style gold, that is what the system is scored against, as it was in 2015.
    """
    released = corpus if corpus and (corpus / RELEASED_GOLD).exists() else None
    scores: dict[str, dict[str, object]] = {fold: {} for fold in decoded}
    gold = {fold: read_decoded(folder, "gold") for fold, folder in decoded.items()}
    has_realis = any(mention.realis for part in gold.values() for found in part.values() for mention in found)
    for condition in CONDITIONS:
        pooled: dict[str, list[Mention]] = {}
        for fold, folder in decoded.items():
            pooled |= (predicted := read_decoded(folder, condition))
            if condition == "realis_on_gold" and not has_realis:
                continue
            if released:
                scores[fold][condition] = score_as_in_2015(
                    released, predicted, out / f"{condition}.tokens.tbf"
                ).to_json()
            else:
                scores[fold][condition] = score_mentions(gold[fold], predicted).to_json()
        write_text(out / f"{condition}.tbf", format_tbf(dict(sorted(pooled.items())), run="sluice"))
    write_text(out / "scores.json", json.dumps(scores))


def score_as_in_2015(corpus: Path, predicted: Mapping[str, list[Mention]], submission: Path) -> Scores:
    """Write the mentions with the ids of the release's tokens, and score that file against the released gold."""
    tables = {name: read_token_table(path) for name, path in find_token_tables(corpus / TOKEN_TABLES).items()}
    fitted, changes = fit_for_2015(dict(sorted(predicted.items())), tables)
    for change in changes:
        logger.warning("%s: %s", submission.name, change)
    write_text(submission, format_token_tbf(fitted, tables, "sluice"))
    return score_files(corpus / RELEASED_GOLD, submission, tokens=corpus / TOKEN_TABLES, edition=2015)


def read_decoded(folder: Path, name: str) -> dict[str, list[Mention]]:
    doc_ids = read_table(folder / "documents.parquet")["doc_id"].to_pylist()
    return mentions_in(read_table(folder / f"{name}.parquet"), doc_ids)
