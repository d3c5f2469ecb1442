"""What an extraction gives, when all of it succeeds and when some documents are left out."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.errors import FileError, SluiceError


class Extraction(list[Document]):
    """Documents with their mentions, and counts that hold even where the documents were not collected.

    `unprojected` counts the nuggets that found no word in the source, and is None where nothing was translated.
    """

    def __init__(self, collected: Iterable[Document], documents: int, nuggets: int, unprojected: int | None) -> None:
        super().__init__(collected)
        self.documents, self.nuggets, self.unprojected = documents, nuggets, unprojected

    def summary(self) -> str:
        counted = f"{self.nuggets} nuggets in {self.documents} documents"
        return counted if self.unprojected is None else f"{counted}; {self.unprojected} more could not be projected"


class IncompleteExtraction(SluiceError):
    """Raised once the good documents are written. `extraction` has those, and `faults` says what was left out."""

    def __init__(self, faults: Sequence[FileError], extraction: Extraction, out: Path | None) -> None:
        super().__init__(faults, extraction, out)
        self.faults, self.extraction, self.out = faults, extraction, out

    def __str__(self) -> str:
        rest = f"{self.out} has the rest" if self.out else "The rest gave"
        return "\n".join([*map(str, self.faults), f"That was left out. {rest}: {self.extraction.summary()}."])
