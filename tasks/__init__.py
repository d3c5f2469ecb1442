"""The Luigi tasks: `luigi --module tasks RunTAC2015`. Wiring only; the stages are in `pipeline`."""

from pathlib import Path
from runpy import run_path

run_path(str(Path(__file__).parents[1] / "pipeline" / "runtime" / "shadowing.py"), run_name="__main__")

from tasks.ablation import Ablate
from tasks.defaults import set_defaults
from tasks.resources import FetchResources
from tasks.runs import RunTAC2015
from tasks.stages import Annotate, Decode, ExtractFeatures, Ingest, Score, Train

__all__ = [
    "Ablate",
    "Annotate",
    "Decode",
    "ExtractFeatures",
    "FetchResources",
    "Ingest",
    "RunTAC2015",
    "Score",
    "Train",
]

set_defaults()
