"""The nugget type F1 that stands beside a ratio."""

import json
from pathlib import Path

from benchmarks.commands import Run
from benchmarks.speed.workbench import Workbench
from pipeline.corpus.tbf import read_tbf
from pipeline.events.scoring import score_mentions

NUGGETS = "events.tbf"


def f1_of_nuggets(bench: Workbench, folder: Path, run: Run) -> float:
    """On those documents of the output that are CASIE's `dev`."""
    gold, found = read_tbf(bench.corpus.with_name("dev") / "gold.tbf"), read_tbf(folder / NUGGETS)
    gold, found = ({doc_id: side[doc_id] for doc_id in gold if doc_id in found} for side in (gold, found))
    return score_mentions(gold, found).micro("mention_type").f1


def f1_of_folds(bench: Workbench, folder: Path, run: Run) -> float:
    (file,) = folder.glob("output/*/scores.json")
    return json.loads(file.read_bytes())["linear"]["folds"]["mean"]["type"]


def f1_of_peer_folds(bench: Workbench, folder: Path, run: Run) -> float:
    return json.loads(run.stdout)["f1"]["type"]
