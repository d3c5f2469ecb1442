"""Where a command works: a lasting cache if the user names one, and otherwise a private folder beside the result."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.runtime.executor import cores
from pipeline.runtime.files import remove


@contextmanager
def workspace(result: Path | None, cache: Path | None, *, workers: int | None, progress: bool) -> Iterator[Cache]:
    """The private folder holds the user's text. It stays only after an interruption, for a rerun to resume."""
    if workers is not None and workers < 1:
        raise SluiceError(f"--workers is {workers}. Give 1 or more.")

    def open_cache(folder: Path) -> Cache:
        return Cache(folder, workers=workers or cores(), progress=progress)

    if cache:
        yield open_cache(cache)
    elif result is None:
        with TemporaryDirectory(prefix="sluice-") as folder:
            yield open_cache(Path(folder))
    else:
        result = result.resolve()
        private = result.with_name(f".{result.name}.sluice")
        private.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            yield open_cache(private)
        except Exception:
            remove(private)
            raise
        remove(private)
