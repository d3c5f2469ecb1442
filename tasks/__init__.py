"""The Luigi tasks: `luigi --module tasks RunTAC2015`. Wiring only; the stages are in `pipeline`."""

from pathlib import Path
from runpy import run_path

run_path(str(Path(__file__).parents[1] / "pipeline" / "runtime" / "shadowing.py"), run_name="__main__")

from tasks.ablation import Ablate
from tasks.default import TrainDefault
from tasks.defaults import set_defaults
from tasks.entities import RunEDL
from tasks.frames import TrainFrames
from tasks.lexicons import BuildConcepts, LearnClusters, LearnDefaultClusters, LearnDefaultEmbeddings, LearnEmbeddings
from tasks.nightly import NightlyRegression
from tasks.resources import FetchResources
from tasks.roles import TrainRoles
from tasks.runs import RunTAC2015, RunTAC2016
from tasks.slots import RunSFV
from tasks.spanish import TrainSpanish
from tasks.spawning import hand_over_the_command_line
from tasks.stages import Annotate, Decode, ExtractFeatures, Ingest, Score, Train

__all__ = [
    "Ablate",
    "Annotate",
    "BuildConcepts",
    "Decode",
    "ExtractFeatures",
    "FetchResources",
    "Ingest",
    "LearnClusters",
    "LearnDefaultClusters",
    "LearnDefaultEmbeddings",
    "LearnEmbeddings",
    "NightlyRegression",
    "RunEDL",
    "RunSFV",
    "RunTAC2015",
    "RunTAC2016",
    "Score",
    "Train",
    "TrainDefault",
    "TrainFrames",
    "TrainRoles",
    "TrainSpanish",
]

set_defaults()
hand_over_the_command_line()
