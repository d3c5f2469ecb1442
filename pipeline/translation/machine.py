"""The translate stage: one shard's sentences through a sequence-to-sequence model."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Any
from unicodedata import normalize

import pyarrow as pa
import torch

from pipeline.annotation.reading import read_tokens
from pipeline.corpus.markup import is_markup
from pipeline.corpus.tables import documents_in
from pipeline.encoders.hub import load_translator
from pipeline.encoders.loading import prepare
from pipeline.encoders.vectors import TEXT_COLUMNS, texts_of
from pipeline.errors import SluiceError
from pipeline.languages import LANGUAGES
from pipeline.runtime.parquet import read_table
from pipeline.translation.segments import Segment, segment_table

MAX_PIECES = 128  # a longer sentence is translated in parts
GROWTH = 3  # a translation of more times its source's pieces is a model that repeats itself
BATCH_PIECES = 1024
PROMPTED = ("t5", "mt5", "umt5")  # the kinds of model that must be told their task
_CUTS = [re.compile(cut) for cut in (r"[,;:] |[，；：、]", r" ", r"(?s).")]

logger = logging.getLogger(__name__)


def translate(*, documents: Path, syntax: Path, translator: Path, language: str, device: str, threads: int) -> pa.Table:
    tokens = read_tokens({"syntax": syntax}, TEXT_COLUMNS)
    if not len(tokens):
        return segment_table([])
    marked_up = {document.id for document in documents_in(read_table(documents)) if is_markup(document.text)}
    bounds, text = list(pairwise(tokens.table.sentence_bounds.tolist())), texts_of(tokens)
    english = _load_once(translator, language, prepare(device, threads))([text(*each).string for each in bounds])
    doc_ids, begins, ends = tokens.doc_id.to_list(), tokens.begin.tolist(), tokens.end.tolist()
    return segment_table(
        Segment(doc_ids[a], begins[a], ends[b - 1], each.replace("<", "&lt;") if doc_ids[a] in marked_up else each)
        for (a, b), each in zip(bounds, english, strict=True)
    )


class Translator:
    def __init__(self, model: Any, tokenizer: Any, language: str) -> None:
        self.model, self.tokenizer, self.language = model, tokenizer, LANGUAGES[language]
        self.prompt = f"Translate {self.language} to English: " if model.config.model_type in PROMPTED else ""
        self.positions = getattr(model.config, "max_position_embeddings", 512)

    def __call__(self, sentences: Sequence[str]) -> list[str]:
        """What has no letter is its own translation, and what is repeated is translated once."""
        respelled = self._respellings(sentences)
        parts = [list(self._parts(sentence.translate(respelled).strip())) for sentence in sentences]
        worded = {part: self._pieces(part) for own in parts for part in own if any(map(str.isalpha, part))}
        waiting, english = sorted(worded, key=lambda part: (-len(worded[part]), part)), dict[str, str]()
        while batch := waiting[len(english) :]:
            batch = batch[: BATCH_PIECES // len(worded[batch[0]])]
            english |= zip(batch, self._generate([worded[part] for part in batch]), strict=True)
        return [" ".join(" ".join(english.get(part, part) for part in own).split()) for own in parts]

    def _pieces(self, text: str) -> list[int]:
        return self.tokenizer(self.prompt + text, verbose=False)["input_ids"]

    def _parts(self, text: str) -> Iterator[str]:
        """Halves, cut at a comma if one is near the middle, until each is short enough."""
        if len(text) < 4 or len(self._pieces(text)) <= min(MAX_PIECES, self.positions // GROWTH):
            yield text
            return
        found = (cut.search(text, len(text) // 3, 2 * len(text) // 3) for cut in _CUTS)
        middle = next(filter(None, found)).end()
        yield from self._parts(text[:middle].strip())
        yield from self._parts(text[middle:].strip())

    def _respellings(self, sentences: Sequence[str]) -> dict[int, str]:
        """A letter that the model does not know loses its accent. A model that knows few of the letters is refused."""
        letters = Counter(filter(str.isalpha, "".join(sentences)))
        unknown = [letter for letter in letters if self.tokenizer.unk_token_id in self.tokenizer(letter)["input_ids"]]
        if 2 * sum(letters[letter] for letter in unknown) > letters.total():
            raise SluiceError(f"The translator lacks most letters of this {self.language} text. Name another one.")
        return {ord(letter): normalize("NFKD", letter)[0] for letter in unknown}

    def _generate(self, inputs: list[list[int]]) -> list[str]:
        batch = self.tokenizer.pad({"input_ids": inputs}, return_tensors="pt").to(self.model.device)
        limit = min(GROWTH * len(inputs[0]) + 16, self.positions)
        with torch.inference_mode():
            pieces = self.model.generate(**batch, do_sample=False, max_length=limit, max_new_tokens=None)
        if endless := int(((pieces != self.tokenizer.pad_token_id).sum(1) >= limit - 1).sum()):
            logger.warning("The translator did not end %d sentences, and was stopped at %d pieces.", endless, limit)
        return self.tokenizer.batch_decode(pieces, skip_special_tokens=True)


@lru_cache(maxsize=1)
def _load_once(folder: Path, language: str, device: str) -> Translator:
    model, tokenizer = load_translator(folder)
    return Translator(model.to(device), tokenizer, language)
