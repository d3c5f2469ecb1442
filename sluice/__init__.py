"""Events from documents: `train` a model, `extract` with it, and `score` the result as TAC KBP does."""

from pathlib import Path
from runpy import run_path

run_path(str(Path(__file__).parents[1] / "pipeline" / "runtime" / "shadowing.py"), run_name="__main__")

from pipeline.errors import SluiceError
from sluice.api import extract, score, train

__all__ = ["SluiceError", "extract", "score", "train"]
