"""The score stage: a system's verdicts against the assessments, and what they do to each run."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from evaluation.validation import keeping, outcomes
from pipeline.runtime.parquet import read_table, write_table
from pipeline.slots.assessed_runs import AssessedRuns
from pipeline.slots.claims import Claim, read_claims
from pipeline.slots.filtering import filter_run
from pipeline.slots.verdicts import FILE, Verdict, read_verdicts

SCORES, RUNS, DECISIONS = "scores.json", "runs", "decisions"


def assess(out: Path, *, corpus: Path, judged: Mapping[str, Path], only_conservative: bool) -> None:
    """Also leaves all the verdicts, and each run as it is filtered with its decision file."""
    write_table(out / FILE, pa.concat_tables(read_table(folder / FILE) for folder in judged.values()))
    verdicts, runs = read_verdicts(out), AssessedRuns(corpus)
    rejected = {name for name, verdict in verdicts.items() if not verdict.keep}
    claims = [claim for claim in read_claims(corpus) if claim.correct is not None]
    before, after, decided, reasons = runs.scores(), runs.scores(rejected), [], Counter[str]()
    for name, file in runs.files.items():
        filtered, decisions = (out / folder / file.name for folder in (RUNS, DECISIONS))
        counts = filter_run(file, runs.queries, runs.fates[name], rejected, out=filtered, decisions=decisions)
        reasons += counts.unjudged
        dropped = runs.dropped(name, rejected)
        decided += [(fate.line not in dropped, fate.correct) for fate in runs.fates[name] if fate.correct is not None]
    scores = {
        "keep": keeping((claim.id not in rejected for claim in claims), (claim.correct for claim in claims))._asdict(),
        "keep_all": keeping((True for _ in claims), (claim.correct for claim in claims))._asdict(),
        "classifiers": _by_slot([claim for claim in claims if claim.conservative or not only_conservative], verdicts),
        "responses": outcomes(decided),
        "unjudged": dict(reasons),
        "runs": {name: {"before": before[name], "after": after[name]} for name in runs.files},
    }
    (out / SCORES).write_text(json.dumps(scores))


def _by_slot(claims: Sequence[Claim], verdicts: Mapping[str, Verdict]) -> dict[str, Any]:
    """What the classifiers say, before any is dropped."""
    groups = {slot: [c for c in claims if c.slot == slot] for slot in sorted({claim.slot for claim in claims})}
    return {
        name: {
            "examples": len(own),
            **keeping((verdicts[claim.id].accepted for claim in own), (claim.correct for claim in own))._asdict(),
            "filtered": sum(verdicts[claim.id].trusted for claim in own),
        }
        for name, own in (groups | {"overall": claims}).items()
    }
