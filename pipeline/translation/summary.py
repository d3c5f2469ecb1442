"""What a command says of the nuggets that found no word in the source."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document

COUNTS = "projected.json"


class Extraction(list[Document]):
    """Documents with their mentions. `unprojected` counts the others, and is None where nothing was translated."""

    def __init__(self, documents: Iterable[Document], *, translated: bool) -> None:
        documents = list(documents)
        lost = sum(not mention.spans for document in documents for mention in document.mentions)
        super().__init__(replace(d, mentions=tuple(m for m in d.mentions if m.spans)) for d in documents)
        self.unprojected = lost if translated else None

    def summary(self) -> str:
        counted = f"{sum(len(document.mentions) for document in self)} nuggets in {len(self)} documents"
        return counted if self.unprojected is None else f"{counted}; {self.unprojected} more could not be projected"


def describe_projection(system: str, decoded: Path) -> str:
    counts = json.loads((decoded / COUNTS).read_bytes())
    lost = counts["found"] - counts["projected"]
    return f"{system} found {counts['found']} nuggets in the translation, of which {lost} could not be projected."
