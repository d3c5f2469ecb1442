"""Where a command works: a lasting cache if the user names one, and otherwise a private folder beside the result."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from pipeline.errors import Interruption, SluiceError
from pipeline.runtime.cache import SHARD_STORE, Cache
from pipeline.runtime.executor import cores
from pipeline.runtime.files import remove

KEPT_FROM = 100  # stored shards. Less is redone in seconds, and is no reason to keep the text after a failure

logger = logging.getLogger(__name__)


@contextmanager
def workspace(
    result: Path | None, cache: Path | None, *, workers: int | None, progress: bool, cluster: str | None = None
) -> Iterator[Cache]:
    if workers is not None and workers < 1:
        raise SluiceError(f"--workers is {workers}. Give 1 or more.")
    if workers and cluster:
        raise SluiceError("--workers counts this machine's processes, and --cluster has its own. Leave one out.")
    open_cache = partial(Cache, workers=workers or cores(), cluster=cluster, progress=progress)
    if cache:
        yield open_cache(cache)
    elif result is None:
        with TemporaryDirectory(prefix="sluice-") as folder:
            yield open_cache(Path(folder))
    else:
        with _private_folder(result.resolve()) as private:
            yield open_cache(private)


@contextmanager
def _private_folder(result: Path) -> Iterator[Path]:
    """It holds the user's text, and stays only after an interruption, for a rerun to resume."""
    folder = result.with_name(f".{result.name}.sluice")
    with _in_turn(result, folder.with_suffix(".sluice-lock")):
        folder.mkdir(mode=0o700, exist_ok=True)
        try:
            yield folder
        except Exception as error:
            if isinstance(error, Interruption | OSError) and len(list(folder.glob(f"{SHARD_STORE}/*"))) >= KEPT_FROM:
                logger.warning("The work so far is kept in %s, and the same command resumes it.", folder)
            else:
                remove(folder)
            raise
        remove(folder)


@contextmanager
def _in_turn(result: Path, file: Path) -> Iterator[None]:
    """Two runs with one result would share a folder, which the first to end removes."""
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.warning("Waiting for another run, which is writing %s.", result)
        lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):  # Windows leaves that to the lock
            file.unlink()
        lock.release()
