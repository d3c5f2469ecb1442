"""Named entities, in OntoNotes types."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.annotation.encoding import Encoder
from pipeline.annotation.transitions import BEGIN, NAMING, UNIT, Mover
from pipeline.runtime.parquet import LABEL, labels_of, read_table

if TYPE_CHECKING:
    from spacy.language import Language

SCHEMA = pa.schema({"entity": LABEL, "starts_entity": pa.bool_()})  # the type is empty outside a name
NEEDS = ("word", "starts_sentence", "starts_passage")


def annotate(*, syntax: Path, spacy: Path) -> pa.Table:
    tokens = read_table(syntax, NEEDS)
    return spacy_models.load(spacy).part(Recogniser)(tokens) if len(tokens) else SCHEMA.empty_table()


class Recogniser:
    """What the name recogniser of a spaCy pipeline would find in our tokens and sentences."""

    def __init__(self, nlp: Language) -> None:
        component: Any = nlp.get_pipe("ner")
        self.vocab, self.encoder, self.mover = nlp.vocab, Encoder(component.model), Mover(component, NAMING)

    def __call__(self, tokens: pa.Table) -> pa.Table:
        from spacy.tokens import Doc

        word = tokens["word"].cast(pa.string()).combine_chunks().dictionary_encode()
        distinct = spacy_models.attributes([Doc(self.vocab, word.dictionary.to_pylist())], *self.encoder.attributes)
        ends_sentence = np.append(tokens["starts_sentence"].to_numpy()[1:], True)
        batches = self.encoder.batches(distinct[word.indices.to_numpy()], tokens["starts_passage"].to_numpy())
        kinds, labels = np.hstack([self.mover.name(batch, ends_sentence[batch.rows]) for batch in batches])
        return pa.table([labels_of(labels, self.mover.labels), np.isin(kinds, (BEGIN, UNIT))], schema=SCHEMA)
