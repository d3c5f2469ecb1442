"""Documents into any format that Sluice writes: whole or not at all, and with a report of what it cannot hold."""

import logging
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus import losses
from pipeline.corpus.document import Document
from pipeline.corpus.folders import RICH_ERE_SUFFIX, document_id, is_stray
from pipeline.errors import FileError, SluiceError, unknown
from pipeline.runtime.files import atomic, write_text

RUN = "sluice"
MAX_NAME_BYTES = 255

_UNSAFE_IN_NAME = re.compile(r"[/\\\x00-\x1f]" if os.name == "posix" else r'[/\\\x00-\x1f:*?"<>|]')

logger = logging.getLogger(__name__)


class Format(NamedTuple):
    write: Callable[[Iterable[Document], Path], None]
    is_folder: bool = False
    cannot_hold: tuple[losses.Loss, ...] = ()


def format_of(out: Path, to: str | None = None) -> str:
    """The format that `to` names, or else the suffix of `out`. An `out` that cannot take it is refused here too."""
    name = to.lower().replace("_", "-") if to else BY_SUFFIX.get(out.suffix.lower())
    if name is None:
        advice = f"End the name in {' or '.join(BY_SUFFIX)}, or give --to with one of: {', '.join(FORMATS)}."
        raise FileError(out, f"does not say which format to write. {advice}")
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    if FORMATS[name].is_folder:
        _check_free(out)
    elif out.is_dir():
        raise FileError(out, f"is a folder, and {name} is one file. Name a file.")
    if name == "token-tbf":
        _check_free(tables_folder(out))
    return name


def write_documents(documents: Iterable[Document], out: Path, *, to: str | None = None) -> None:
    """Write a file, which replaces any of that name, or a folder, which must be new or empty."""
    name = format_of(out, to)
    lost: Counter[str] = Counter()

    def tallied() -> Iterator[Document]:
        written = set()
        for document in documents:
            if document.id in written:
                raise SluiceError(f"Two documents have the id {document.id!r}. Rename one of them.")
            written.add(document.id)
            lost.update({loss.name: loss.count(document) for loss in FORMATS[name].cannot_hold})
            yield document

    FORMATS[name].write(tallied(), out.resolve())
    if +lost:
        counts = "; ".join(f"{what} ({count:,})" for what, count in (+lost).items())
        logger.warning("%s: %s cannot hold %s. jsonl and parquet keep everything.", out, name, counts)


def tables_folder(out: Path) -> Path:
    """Where the token tables of a token-style TBF go."""
    return out.with_name(f"{out.stem}-tokens")


def _check_free(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FileError(folder, "is already there, and is not an empty folder. Remove it, or choose another --out.")
    if folder.resolve() == Path.cwd():
        raise FileError(folder, "is the current folder, which cannot be replaced. Name a new folder inside it.")


def _write_tbf(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.tbf import format_tbf

    write_text(out, "".join(format_tbf({document.id: document.mentions}, run=RUN) for document in documents))


def _write_token_tbf(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.plain_tokens import plain_tokens
    from pipeline.corpus.token_tables import format_token_table
    from pipeline.corpus.token_tbf import format_token_tbf

    with atomic(out) as file, atomic(tables_folder(out)) as folder:
        folder.mkdir()
        blocks = []
        for document in documents:
            tokens = plain_tokens(document)
            suffix = ".txt.tab" if document.id.lower().endswith(".txt") else ".tab"  # readers strip the longer
            _create(folder, document, suffix, format_token_table(tokens))
            blocks.append(format_token_tbf({document.id: document.mentions}, {document.id: tokens}, RUN))
        file.write_text("".join(blocks), encoding="utf-8", newline="")


def _write_jsonl(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.jsonl import write_jsonl

    with atomic(out) as file:
        write_jsonl(documents, file)


def _write_parquet(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.parquet_corpus import write_parquet

    with atomic(out) as file:
        write_parquet(documents, file)


def _write_html(documents: Iterable[Document], out: Path) -> None:
    from pipeline.reports.viewing import format_html

    write_text(out, format_html(documents, "Events"))


def _write_brat(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.brat import format_brat

    with atomic(out) as folder:
        folder.mkdir()
        for document in documents:
            _create_source(folder, document)
            _create(folder, document, ".ann", format_brat(document))


def _write_rich_ere(documents: Iterable[Document], out: Path) -> None:
    from pipeline.corpus.rich_ere import format_rich_ere

    with atomic(out) as folder:
        (folder / "source").mkdir(parents=True)
        (folder / "ere").mkdir()
        for document in documents:
            _create_source(folder / "source", document)
            try:
                xml = format_rich_ere(document)
            except ValueError:
                raise SluiceError(f"{document.id!r} marks a character that XML cannot hold. Use jsonl.") from None
            _create(folder / "ere", document, RICH_ERE_SUFFIX, xml)


def _create_source(folder: Path, document: Document) -> None:
    if "\0" in document.text:
        raise SluiceError(f"{document.id!r} has NUL characters, which a text file cannot hold. Use jsonl.")
    if (read_as := document_id(Path(_file_name(document, ".txt")))) != document.id:
        raise SluiceError(f"The document id {document.id!r} would be read back as {read_as!r}. Rename it.")
    mark = "\ufeff" if document.text.startswith("\ufeff") else ""  # for readers to drop, in place of the text's own
    _create(folder, document, ".txt", mark + document.text)


def _create(folder: Path, document: Document, suffix: str, content: str) -> None:
    try:
        with (folder / _file_name(document, suffix)).open("x", encoding="utf-8", newline="") as file:
            file.write(content)
    except FileExistsError:
        raise SluiceError(f"This disk cannot tell the document id {document.id!r} from another. Rename it.") from None


def _file_name(document: Document, suffix: str) -> str:
    """A name that stays inside its folder, and that readers do not take for a hidden or stray file."""
    name = document.id + suffix
    if _UNSAFE_IN_NAME.search(name) or is_stray(name) or len(os.fsencode(name)) > MAX_NAME_BYTES:
        raise SluiceError(f"The document id {document.id!r:.80} cannot name a file. Rename it, or use jsonl.")
    return name


_BEYOND_EVENTS = (losses.ARGUMENTS, losses.ENTITIES, losses.FILLERS)
_BEYOND_TEXT = (losses.LANGUAGES, losses.GENRES)

FORMATS = {
    "tbf": Format(_write_tbf, cannot_hold=(*_BEYOND_EVENTS, losses.UNANNOTATED)),
    "token-tbf": Format(_write_token_tbf, cannot_hold=(*_BEYOND_EVENTS, losses.UNANNOTATED, losses.SPACES)),
    "jsonl": Format(_write_jsonl),
    "parquet": Format(_write_parquet),
    "html": Format(_write_html),
    "brat": Format(_write_brat, is_folder=True, cannot_hold=(losses.CONFIDENCES, *_BEYOND_EVENTS, *_BEYOND_TEXT)),
    "rich-ere": Format(
        _write_rich_ere,
        is_folder=True,
        cannot_hold=(losses.CONFIDENCES, losses.GAPS, losses.UNANNOTATED, *_BEYOND_TEXT),
    ),
}
BY_SUFFIX = {".tbf": "tbf", ".jsonl": "jsonl", ".parquet": "parquet", ".html": "html"}
