"""Tags, sentences and a dependency parse, as the tagger and the parser of a spaCy pipeline would give them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from pipeline.annotation.encoding import Encoder, parts
from pipeline.annotation.spacy_models import assign, attributes
from pipeline.annotation.transitions import PARSING, Mover

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class Parser:
    def __init__(self, nlp: Language) -> None:
        components: dict[str, Any] = dict(nlp.pipeline)
        tagger, parser = components["tagger"], components["parser"]
        self.encoder, self.mover = Encoder(components["tok2vec"].model), Mover(parser, PARSING)
        self.tag_weights, self.tag_bias = map(parts(tagger.model, "softmax")[0].get_param, "Wb")
        self.tags, self.relations = (
            np.array([nlp.vocab.strings.add(label or "ROOT") for label in labels], np.uint64)
            for labels in (tagger.labels, self.mover.labels)
        )
        self.finishing = parser.postprocesses  # which restore the arcs that cross others

    def __call__(self, docs: list[Doc]) -> None:
        """Annotate the documents, none of which is empty."""
        tokens = attributes(docs, "IDX", *self.encoder.attributes)
        found = np.empty((len(tokens), 3), np.uint64)
        for batch in self.encoder.batches(tokens[:, 1:], tokens[:, 0] == 0):
            tags = (batch.vectors @ self.tag_weights.T + self.tag_bias).argmax(axis=1)
            heads, labels = self.mover.parse(batch)
            found[batch.rows] = np.column_stack([self.tags[tags], heads.view(np.uint64), self.relations[labels]])
        for doc, own in zip(docs, np.split(found, np.flatnonzero(tokens[:, 0] == 0)[1:]), strict=True):
            assign(doc, own, "TAG", "HEAD", "DEP")
            for finish in self.finishing:
                finish(doc)
