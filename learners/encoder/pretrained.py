"""A pretrained Hugging Face encoder as a function from texts to word vectors."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from learners.encoder import int8
from learners.encoder.windows import Text, pieces_of, windows

WINDOW = 256  # word pieces; a longer one costs more attention and reads no better
MARGIN = 16
BATCH_PIECES = 1024


class Encoder(nn.Module):
    """A word's vector is the mean of its pieces' states in the last layer."""

    def __init__(self, model: Any, tokenizer: Any) -> None:
        super().__init__()
        self.model, self.tokenizer = model, tokenizer
        self.width = model.config.hidden_size
        self.model.get_input_embeddings().requires_grad_(False)  # most of a small encoder's weights, and rarely seen
        framed = tokenizer("a", return_special_tokens_mask=True)
        at = np.flatnonzero(np.equal(framed["special_tokens_mask"], 0))
        self.opening, self.closing = framed["input_ids"][: at[0]], framed["input_ids"][at[-1] + 1 :]
        positions = getattr(model.config, "max_position_embeddings", np.inf) - 2  # RoBERTa keeps two for itself
        self.window = int(min(WINDOW, tokenizer.model_max_length, positions)) - len(self.opening + self.closing)

    def frozen(self, *, in_int8: bool) -> "Encoder":
        """For reading only. Integers are used where they are faster, which is on an x86 CPU."""
        self.eval().requires_grad_(False)
        if in_int8 and self.model.device.type == "cpu" and int8.is_supported():
            int8.quantize(self.model)
        return self

    def forward(self, texts: Sequence[Text]) -> list[Tensor]:
        """For each text, a row for each word."""
        encoded = self.tokenizer(
            [text.string for text in texts],
            add_special_tokens=False,
            return_offsets_mapping=True,
            split_special_tokens=True,  # "<s>" in a document is text
            verbose=False,
        )
        cuts = [windows(len(ids), self.window, min(MARGIN, self.window // 4)) for ids in encoded["input_ids"]]
        inputs = [ids[w.start : w.stop] for ids, own in zip(encoded["input_ids"], cuts, strict=True) for w in own]
        states, vectors = self._states(inputs), []
        for text, offsets, own in zip(texts, encoded["offset_mapping"], cuts, strict=True):
            pieces = [next(states)[w.first - w.start : w.last - w.start] for w in own]
            vectors.append(self._pool(text, np.array(offsets), pieces))
        return vectors

    def _states(self, inputs: list[list[int]]) -> Iterator[Tensor]:
        """Each window's states in turn. Neighbours of about one length are read together."""
        start = 0
        while start < len(inputs):
            lengths = np.array([len(each) for each in inputs[start : start + BATCH_PIECES]])
            padded = np.maximum.accumulate(lengths) * np.arange(1, len(lengths) + 1)
            wasted = padded - np.cumsum(lengths)
            count = int(np.argmin(np.append((padded <= BATCH_PIECES) & (wasted <= 24 + padded // 32), False))) or 1
            batch = [self.opening + each + self.closing for each in inputs[start : start + count]]
            ids = nn.utils.rnn.pad_sequence(
                list(map(torch.tensor, batch)), batch_first=True, padding_value=self.tokenizer.pad_token_id or 0
            )
            mask = torch.arange(ids.shape[1]) < torch.tensor([len(each) for each in batch])[:, None]
            device = self.model.device
            yield from self.model(ids.to(device), attention_mask=mask.to(device))[0][:, len(self.opening) :]
            start += count

    def _pool(self, text: Text, offsets: np.ndarray, pieces: list[Tensor]) -> Tensor:
        if not pieces or not len(text.begins):
            return torch.zeros(len(text.begins), self.width, device=self.model.device)
        return mean_of_ranges(torch.cat(pieces), *pieces_of(text, offsets))


def mean_of_ranges(rows: Tensor, starts: np.ndarray, stops: np.ndarray) -> Tensor:
    """The mean of the rows from each start up to its stop, or zeros where there are none."""
    sizes = stops - starts
    bounds = np.cumsum(sizes) - sizes
    members = np.arange(sizes.sum()) + np.repeat(starts - bounds, sizes)
    indices, offsets = (torch.as_tensor(each, dtype=torch.long, device=rows.device) for each in (members, bounds))
    return nn.functional.embedding_bag(indices, rows, offsets, mode="mean")
