"""Named entities, in OntoNotes types."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.annotation import spacy_models
from pipeline.runtime.parquet import LABEL, read_table

SCHEMA = pa.schema({"entity": LABEL, "starts_entity": pa.bool_()})  # the type is empty outside a name
BEGIN = 3  # spaCy's code for the first token of a name


def annotate(*, syntax: Path, spacy: Path) -> pa.Table:
    spacy_models.import_spacy()
    from spacy.tokens import Doc

    tokens = read_table(syntax)
    if not len(tokens):
        return SCHEMA.empty_table()
    nlp = spacy_models.load(spacy, "ner")
    words, sentence_starts = tokens["word"].cast(pa.string()).to_pylist(), tokens["starts_sentence"].to_pylist()
    bounds = [*np.flatnonzero(tokens["starts_passage"]), len(tokens)]
    passages = (Doc(nlp.vocab, words[a:b], sent_starts=sentence_starts[a:b]) for a, b in pairwise(bounds))
    docs = spacy_models.run(nlp, passages)
    entity = spacy_models.strings(nlp, spacy_models.attribute(docs, "ENT_TYPE"))
    return pa.table([entity, spacy_models.attribute(docs, "ENT_IOB") == BEGIN], schema=SCHEMA)
