"""Encoders from files, onto the device that is to run them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch

from learners.encoder.pretrained import Encoder
from pipeline.encoders.hub import load_pretrained
from pipeline.errors import SluiceError


def prepare(device: str, threads: int) -> str:
    """Set this process up for torch, and return the device: with `auto`, a GPU if there is one."""
    torch.set_num_threads(threads)
    if device == "cuda" and not torch.cuda.is_available():
        raise SluiceError('The device is "cuda", but PyTorch finds no GPU. Set network.device to auto.')
    return "cuda" if device != "cpu" and torch.cuda.is_available() else "cpu"


def prepare_for_model(settings: Mapping[str, Any]) -> str:
    """The same for a stored model. One that was trained on a GPU runs wherever it is taken."""
    return prepare("cpu" if settings["device"] == "cpu" else "auto", settings["threads"])


def load_encoder(folder: Path) -> Encoder:
    """From what the encoder stage wrote."""
    return Encoder(*load_pretrained(folder))


def frozen_encoder(folder: Path, device: str, int8: bool) -> Encoder:
    return load_encoder(folder).to(device).frozen(in_int8=int8)
