"""Span networks as the pipeline trains and stores them: an ensemble, with the ids of the features that it knows."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import torch
from safetensors.torch import load_file
from scipy import sparse

from features import Tokens
from features.matrix import FeatureMatrix
from learners.encoder.pretrained import Encoder
from learners.encoder.span_data import Words
from learners.encoder.span_ensemble import Member
from learners.encoder.span_network import Shape, SpanNetwork
from learners.encoder.span_training import Labelled, SpanTask, fit_chain, steps_of
from learners.encoder.training import Trainer
from learners.span_chain import SpanChain
from pipeline.encoders.loading import frozen_encoder, load_encoder, prepare, prepare_for_model
from pipeline.encoders.tensors import load_checkpoint, save_tensors
from pipeline.encoders.vectors import texts_of

SAMPLE_SECTIONS = 40
NETWORK = "network.json"


def common_features(matrix: FeatureMatrix, rows: np.ndarray) -> np.ndarray:
    """The ids of the features that these rows have more than once, the commonest first."""
    counts = np.zeros(len(matrix.ids), int)
    for part in np.array_split(rows, 16):  # to spare memory
        counts += np.bincount(matrix.take(part).indices, minlength=len(counts))
    order = np.lexsort((matrix.ids, -counts))
    return matrix.ids[order[counts[order] > 1]]


def known_features(matrix: FeatureMatrix, ids: np.ndarray) -> sparse.csr_array:
    """With a column for each of `ids`."""
    columns = pc.index_in(pa.array(matrix.ids), pa.array(ids)).fill_null(-1).to_numpy()[matrix.indices]
    indptr = np.append(0, np.cumsum(columns >= 0))[matrix.indptr].astype(matrix.indptr.dtype)
    ones = np.ones(indptr[-1], np.int8)  # SciPy would copy a broadcast one whenever rows are taken
    return sparse.csr_array((ones, columns[columns >= 0], indptr), shape=(len(indptr) - 1, len(ids) + 1))


def words_of(tokens: Tokens, features: sparse.csr_array, vectors: np.ndarray | None) -> Words:
    bounds = tokens.table.sentence_bounds, tokens.table.document_bounds
    return Words(*bounds, features, texts_of(tokens), None if vectors is None else torch.from_numpy(vectors))


def member_data(
    everything: Labelled, is_learned: np.ndarray, slices: np.ndarray, dev: Labelled | None, member: int
) -> tuple[Labelled, Labelled | None]:
    """What a member learns from, and what it stops on: `dev`, or else its own slice. The arrays are by document."""
    held = (slices == member % max(slices.max() + 1, 1)) & (dev is None)
    train, own = (
        everything._replace(sections=everything.words.sections(np.flatnonzero(each)))
        for each in (is_learned & ~held, held)
    )
    return train, own if held.any() else dev


def train_members(
    out: Path,
    shape: Shape,
    data: Callable[[int], tuple[Labelled, Labelled | None]],
    *,
    settings: Mapping[str, Any],
    encoder: Path,
    seed: int,
    checkpoints: Path,
) -> Iterator[tuple[Member, Labelled | None, list[float]]]:
    """Train and store each member in turn. `data` gives the one with a number what to learn from and what to stop on.

    Yield it with the latter, and with its score there after each epoch.
    """
    device = prepare(settings["device"], settings["threads"])
    (out / NETWORK).write_text(json.dumps({"shape": shape._asdict(), "settings": dict(settings)}))
    for number in range(settings["members"]):
        (train, held_out), own_seed = data(number), int(np.random.default_rng([seed, number]).integers(2**32))
        torch.manual_seed(own_seed)
        network = SpanNetwork(shape, load_encoder(encoder) if settings["tuned"] else None).to(device).eval()
        network.standardise(train.words, train.sections[:: -(-len(train.sections) // SAMPLE_SECTIONS)])
        epochs = max(settings["epochs"], -(-settings["least_steps"] // steps_of(train)))
        checkpoint = checkpoints / f"{number}.safetensors"
        scores = Trainer(epochs=epochs, patience=max(3, epochs // 2), seed=own_seed).fit(
            network, SpanTask(network, train, held_out), load_checkpoint(checkpoint), partial(save_tensors, checkpoint)
        )
        chain = fit_chain(train, shape.labels, own_seed)
        save_tensors(out / f"{number}.safetensors", network.state_dict())
        save_tensors(out / f"{number}.chain.safetensors", {k: torch.tensor(v) for k, v in chain._asdict().items()})
        yield Member(network, chain), held_out, scores


def _settings_of(folder: Path) -> dict[str, Any]:
    return json.loads((folder / NETWORK).read_bytes())["settings"]


def encoder_for(folder: Path, encoder: Path) -> Encoder:
    """The frozen one whose vectors the networks of `folder` read."""
    settings = _settings_of(folder)
    return frozen_encoder(encoder, prepare_for_model(settings), settings["int8"])


def load_members(folder: Path, encoder: Path) -> Sequence[Member]:
    shape, settings = Shape(**json.loads((folder / NETWORK).read_bytes())["shape"]), _settings_of(folder)
    device, members = prepare_for_model(settings), []
    for number in range(settings["members"]):
        network = SpanNetwork(shape, load_encoder(encoder) if settings["tuned"] else None)
        network.load_state_dict(load_file(folder / f"{number}.safetensors"))
        network.to(device).eval()
        if network.encoder:
            network.encoder.frozen(in_int8=settings["int8"])
        chain = load_file(folder / f"{number}.chain.safetensors")
        members.append(Member(network, SpanChain(**{name: each.numpy() for name, each in chain.items()})))
    return members


def encoder_width(folder: Path) -> int:
    from transformers import AutoConfig

    return AutoConfig.from_pretrained(folder, trust_remote_code=False).hidden_size
