"""Events from documents: `train` a model, `extract` with it, and `score` the result as TAC KBP does."""

from pathlib import Path
from runpy import run_path

run_path(str(Path(__file__).parents[1] / "pipeline" / "runtime" / "shadowing.py"), run_name="__main__")

from pipeline.errors import SluiceError
from pipeline.events.outcome import IncompleteExtraction
from sluice import entities, slots
from sluice.cache import cache_usage, prune_cache, resources
from sluice.corpora import check, convert, read
from sluice.events import extract, extract_table, train
from sluice.scoring import compare, score

__all__ = [
    "IncompleteExtraction",
    "SluiceError",
    "cache_usage",
    "check",
    "compare",
    "convert",
    "entities",
    "extract",
    "extract_table",
    "prune_cache",
    "read",
    "resources",
    "score",
    "slots",
    "train",
]
