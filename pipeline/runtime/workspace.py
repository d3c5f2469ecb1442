"""Where a command works: a lasting cache if the user names one, and otherwise a private folder beside the result."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from pipeline.errors import Interruption, SluiceError
from pipeline.runtime.cache import SHARD_STORE, Cache
from pipeline.runtime.executor import INTERRUPTED, cores
from pipeline.runtime.files import remove, remove_leftovers
from pipeline.runtime.progress import Progress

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
    try:
        with ExitStack() as stack:
            if result:
                stack.enter_context(_in_turn(result.resolve()))
                cache = cache or stack.enter_context(_private_folder(result.resolve()))
            folder = cache or Path(stack.enter_context(TemporaryDirectory(prefix="sluice-")))
            yield Cache(folder, workers=workers or cores(), cluster=cluster, progress=progress)
    except KeyboardInterrupt:
        Progress(shown=progress).say(INTERRUPTED)
        raise


@contextmanager
def _private_folder(result: Path) -> Iterator[Path]:
    """It holds the user's text, and stays only after an interruption, for a rerun to resume."""
    folder = result.with_name(f".{result.name}.sluice")
    remove_leftovers(folder)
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
def _in_turn(result: Path) -> Iterator[None]:
    """Of two runs with one result, each would remove what the other is writing."""
    file = result.with_name(f".{result.name}.sluice-lock")
    file.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.warning("Waiting for another run, which is writing %s.", result)
        lock.acquire()
    try:
        remove_leftovers(result)
        yield
    finally:
        with suppress(OSError):  # Windows leaves that to the lock
            file.unlink()
        lock.release()
