"""The document and the span that a corrected row speaks of."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pipeline.corpus.articles import Article
from pipeline.corpus.document import Span
from pipeline.corpus.folders import document_id
from pipeline.errors import SluiceError
from pipeline.sheets.marks import read_offset
from pipeline.sheets.prose import Prose

MAX_SUFFIXES = 4

Row = Mapping[str, str]


class Library:
    """The source's documents, by whatever a row may call them."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self.by_id: dict[str, Prose] = {}
        self._by_file, self._by_rewritten_id = (defaultdict[str, list[Prose]](list) for _ in range(2))
        for document, file, _ in articles:
            self.by_id[document.id] = prose = Prose(document)
            self._by_file[file.name.lower()].append(prose)
            self._by_rewritten_id[_rewritten(document.id)].append(prose)

    def document_of(self, row: Row) -> Prose:
        """By its id. Where a row has none, or a spreadsheet made it a number or a date, by its file or its sentence."""
        name, file = row["document"], row["file"].replace("\\", "/").rpartition("/")[2]
        if name in self.by_id:
            return self.by_id[name]
        named = self._by_rewritten_id.get(_rewritten(name or file)) or []
        if len(found := named or self._by_file.get(file.lower()) or []) == 1 and (named or not name):
            return found[0]
        found = found or list(self.by_id.values())
        if row["sentence"]:
            found = [prose for prose in found if prose.find(row["sentence"])]
        if len(found) == 1:
            return found[0]
        if name or (file and file.lower() not in self._by_file):
            raise SluiceError(f'--source has no document "{name or file}". Name the input that the sheet came from.')
        if not found:
            raise SluiceError("its sentence is in no document. Copy it from the text, or give its document.")
        raise SluiceError("it does not say which document it is about. Give its document, as a row beside it does.")


def offsets_of(row: Row) -> Span | None:
    begin, end = read_offset(row["begin"]), read_offset(row["end"])
    return None if begin is None or end is None else (begin, end)


def span_of(row: Row, prose: Prose, *, is_added: bool) -> Span:
    """Its offsets if the trigger is there, and else where its text is. An added row may be a copy of another."""
    trigger, offsets, name = row["trigger"], offsets_of(row), prose.document.id
    if not trigger:
        raise SluiceError("it has no trigger. Give the words that name the event.")
    if offsets and not is_added and offsets[1] <= len(prose.document.text) and prose.reads(offsets, trigger):
        return offsets
    if not (fits := prose.find(trigger)):
        raise SluiceError(f'the trigger "{trigger}" is not in "{name}". Copy it from the text.')
    if row["sentence"]:
        if not (sentences := prose.find(row["sentence"])):
            raise SluiceError(f'its sentence is not in "{name}". Copy it from the text, or leave the cell empty.')
        if not (fits := [fit for fit in fits if _is_inside(fit, sentences)]):
            raise SluiceError(f'the trigger "{trigger}" is not in its sentence. Give the sentence that has it.')
    near = [fit for fit in fits if offsets and fit[0] < offsets[1] and offsets[0] < fit[1]]
    if len(near or fits) > 1:
        places = ", ".join(f"{begin} to {end}" for begin, end in fits[:5])
        advice = "Put just the words around it under sentence, or give its begin and end."
        raise SluiceError(f'the trigger "{trigger}" fits {len(fits)} places in "{name}" ({places}). {advice}')
    return (near or fits)[0]


def _is_inside(span: Span, sentences: Sequence[Span]) -> bool:
    """The sentences are in order, and do not overlap."""
    begun = bisect_right(sentences, span[0], key=lambda sentence: sentence[0])
    return begun > 0 and span[1] <= sentences[begun - 1][1]


def _rewritten(name: str) -> str:
    """What an id shares with its file's name, and with the number that a spreadsheet makes of it."""
    for _ in range(MAX_SUFFIXES):
        with suppress(ValueError):
            return repr(float(name.replace(",", ".")))
        name = document_id(Path(name)).lower()
    return name
