"""Weights and training states as safetensors files."""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from learners.encoder.training import Tensors
from pipeline.runtime.files import atomic

logger = logging.getLogger(__name__)


def save_tensors(path: Path, tensors: Tensors) -> None:
    plain = {name: each.detach().cpu().contiguous() for name, each in tensors.items()}
    with atomic(path) as temporary:
        save_file(plain, temporary, _checksum(plain))


def load_checkpoint(path: Path) -> Tensors | None:
    if not path.exists():
        return None
    with suppress(SafetensorError), safe_open(path, "pt") as file:
        if file.metadata() == _checksum(tensors := load_file(path)):
            return tensors
    logger.warning("%s is damaged, so that training starts again.", path)
    return None


def _checksum(tensors: Tensors) -> dict[str, str]:
    checksum = hashlib.sha256()
    for name, each in sorted(tensors.items()):
        checksum.update(f"{name} {each.dtype} {list(each.shape)}".encode())
        checksum.update(each.reshape(-1).view(torch.uint8).numpy())
    return {"checksum": checksum.hexdigest()}
