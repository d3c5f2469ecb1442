"""Entity coreference within a document, over names, nominals and pronouns."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from pipeline.annotation.reading import read_tokens
from pipeline.chains.mentions import mentions_by_document
from pipeline.chains.sieves import resolve, type_of
from pipeline.runtime.parquet import LABEL

SCHEMA = pa.schema(
    {
        "chain": pa.int32(),  # on the head of each mention, from 1 within the document; 0 elsewhere
        "chain_type": LABEL,  # the entity type of the chain's name, if it has one
    }
)
NEEDS = ("word", "lemma", "relation", "entity", "starts_entity", "synsets", "hypernyms")


def annotate(*, syntax: Path, names: Path, lexicon: Path) -> pa.Table:
    tokens = read_tokens({"syntax": syntax, "names": names, "lexicon": lexicon}, NEEDS)
    chain, chain_type = np.zeros(len(tokens), np.int32), np.full(len(tokens), "", object)
    for mentions in mentions_by_document(tokens):
        for number, entity in enumerate(resolve(mentions), 1):
            type = type_of(entity) if entity.named else ""
            for mention in entity.mentions:
                chain[mention.row], chain_type[mention.row] = number, type
    return pa.table([chain, pa.array(chain_type, pa.string()).dictionary_encode()], schema=SCHEMA)
