"""Encoders from files, onto the device that is to run them."""

from functools import lru_cache
from pathlib import Path

import torch

from learners.encoder.pretrained import Encoder
from pipeline.encoders.fetching import load_pretrained
from pipeline.errors import SluiceError


def prepare(device: str, threads: int) -> str:
    """Set this process up for torch, and return the device: with `auto`, a GPU if there is one."""
    torch.set_num_threads(threads)
    if device == "cuda" and not torch.cuda.is_available():
        raise SluiceError('The device is "cuda", but PyTorch finds no GPU. Set network.device to auto.')
    return "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"


def load_encoder(folder: Path) -> Encoder:
    """From what the encoder stage wrote."""
    return Encoder(*load_pretrained(folder))


@lru_cache(maxsize=1)
def frozen_encoder(folder: Path, device: str, int8: bool) -> Encoder:
    """Loaded once in a process, so the folder's name must say what it holds."""
    return load_encoder(folder).to(device).frozen(in_int8=int8)
