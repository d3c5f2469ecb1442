"""Weights and training states as safetensors files."""

from pathlib import Path

from safetensors.torch import load_file, save_file

from learners.encoder.training import Tensors
from pipeline.runtime.files import atomic


def save_tensors(path: Path, tensors: Tensors) -> None:
    with atomic(path) as temporary:
        save_file({name: each.detach().cpu().contiguous() for name, each in tensors.items()}, temporary)


def load_checkpoint(path: Path) -> Tensors | None:
    return load_file(path) if path.exists() else None
