"""Building a knowledge base from dumps and tables."""

import hashlib
import json
import os
import sqlite3
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from itertools import chain, islice
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from pipeline.corpus.folders import files_under
from pipeline.entities.kb import embeddings, merging, plain_tables, wikidata, wikipedia
from pipeline.entities.kb.index import FORMAT, INDEX, LINK_FORMS, MANIFEST, KnowledgeBase
from pipeline.entities.kb.rows import Batch, Rows
from pipeline.errors import FileError, SluiceError, unknown
from pipeline.lexicons.streams import head, plain_name
from pipeline.runtime.executor import spawned_pool
from pipeline.runtime.files import PARTIAL, remove
from pipeline.runtime.progress import Progress

PARALLEL_FROM = 4  # batches that repay starting worker processes
REPORT_EVERY = 500  # batches, which is about a gigabyte


def build_kb(
    sources: Sequence[Path],
    out: Path,
    *,
    links: str = "title",
    vectors: bool = True,
    workers: int = 1,
    progress: bool = False,
) -> dict[str, Any]:
    """Write the folder whole or not at all, in the place of any earlier knowledge base, and return its manifest."""
    if (links := links.lower()) not in LINK_FORMS:
        raise unknown("form of link", links, LINK_FORMS)
    if workers < 1:
        raise SluiceError(f"--workers is {workers}. Give 1 or more.")
    files, out = _files(sources), out.resolve()
    _check_replaceable(out)
    work = out.with_name(f".{out.name}{PARTIAL}")  # one name, so that a rerun clears away what a killed build left
    work.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(work / "lock", timeout=0):
            try:
                for left in work.glob("[!l]*"):
                    remove(left)
                manifest = _build(files, work, links, vectors, workers, Progress(shown=progress))
                _check_replaceable(out)
                remove(out)
                (work / "built").rename(out)
            finally:
                remove(work)
    except Timeout:
        raise FileError(out, "is being built by another command. Wait for it, or name another folder.") from None
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
            raise FileError(out, f"cannot be written: {error}. Make room there, and in TMPDIR.") from None
        raise
    return manifest


def build_stage(out: Path, *, sources: Path) -> None:
    """As a stage, for a folder of sources."""
    build_kb([sources], out)


def _check_replaceable(out: Path) -> None:
    if out.exists() and (not out.is_dir() or {path.name for path in out.iterdir()} - {MANIFEST, INDEX}):
        raise FileError(out, "holds something other than a knowledge base. Name a new folder with --out.")


def _files(sources: Sequence[Path]) -> list[Path]:
    """Each once. A folder's notes are not sources."""
    found: dict[Path, Path] = {}
    for source in sources:
        if not source.exists():
            raise FileError(source, "does not exist. Check the path.")
        files = [path for path in files_under(source) if not _is_note(path)] if source.is_dir() else [source]
        if not files:
            raise FileError(source, "holds no dump or table.")
        found |= {path.resolve(): path for path in files}
    return list(found.values())


def _is_note(path: Path) -> bool:
    return path.suffix.lower() == ".md" or path.stem.lower() in ("readme", "license", "licence")


def _build(
    files: list[Path], work: Path, links: str, vectors: bool, workers: int, progress: Progress
) -> dict[str, Any]:
    (folder := work / "built").mkdir()
    with closing(merging.create(folder / INDEX, work / "staged.sqlite", workers=workers)) as database:
        passed_over: Counter[str] = Counter()
        texts: dict[str, Any] = {}
        with ExitStack() as stack:
            for rows in _parsed(_batches(files, vectors, progress), workers):
                merging.stage(database, rows)
                passed_over += rows.passed_over
                for language, terms in rows.texts:
                    if language not in texts:
                        file = (work / f"{language}.txt").open("w", encoding="utf-8", newline="\n")
                        texts[language] = stack.enter_context(file)
                    print(terms, file=texts[language])
        progress.say("indexing")
        passed_over += merging.merge(database)
        _check_contents(merging.contents(database), links)
        if texts:
            progress.say("learning embeddings")
        paths = {language: Path(texts[language].name) for language in sorted(texts)}
        learned = embeddings.learn(KnowledgeBase(database, folder), paths, workers=workers)
        contents = merging.contents(database)
        database.commit()
    with (folder / INDEX).open("r+b") as index:
        os.fsync(index.fileno())
        identity = {"digest": hashlib.file_digest(index, "sha256").hexdigest(), "bytes": index.tell()}
    manifest = {"format": FORMAT, "links": links, **identity, "contents": contents, "embeddings": learned}
    manifest["passed over"] = dict(passed_over)
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1))
    return manifest


def _check_contents(contents: dict[str, int], links: str) -> None:
    if not contents["entries"]:
        raise SluiceError("The sources hold no title. Add a table of titles, or a Wikipedia or Wikidata dump.")
    if links != "title" and not contents[ids := f"{links.title()} ids"]:
        raise SluiceError(f"The sources hold no {ids}. Add a Wikidata dump, or leave out --links.")


def _batches(files: list[Path], texts: bool, progress: Progress) -> Iterator[Batch]:
    for path in files:
        progress.say(f"reading {path}")
        for done, batch in enumerate(_reader(path, texts), 1):
            if done % REPORT_EVERY == 0:
                progress.say(f"reading {path}: {done // REPORT_EVERY} GB")
            yield batch


def _reader(path: Path, texts: bool) -> Iterator[Batch]:
    start = head(path).removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start:
        raise FileError(path, "is empty. Copy or download it again.")
    if start.startswith(b"<"):
        if b"<mediawiki" not in start:
            raise FileError(path, "is XML, but not a Wikipedia dump: it has no <mediawiki> element.")
        return wikipedia.batches(path, texts=texts)
    if start.startswith((b"[", b"{")) or plain_name(path).suffix == ".json":
        return wikidata.batches(path)
    return plain_tables.batches(path, texts=texts)


def _parsed(batches: Iterable[Batch], workers: int) -> Iterator[Rows]:
    """In order. Only a few batches are under way at a time, so memory does not grow with the sources."""
    batches = iter(batches)
    first = list(islice(batches, PARALLEL_FROM))
    if workers == 1 or len(first) < PARALLEL_FROM:
        yield from (batch() for batch in chain(first, batches))
        return
    pool = spawned_pool(workers)
    pending: deque[Future[Rows]] = deque()
    try:
        for batch in chain(first, batches):
            pending.append(pool.submit(batch))
            if len(pending) > 2 * workers:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown()
