"""The verb that builds a knowledge base."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from sluice.locations import Location


def kb(
    sources: Location | Iterable[Location],
    *,
    out: Location,
    links: str = "title",
    vectors: bool = True,
    workers: int | None = None,
    progress: bool = False,
) -> dict[str, Any]:
    """Index Wikipedia dumps, Wikidata dumps and tables in the folder `out`, and tell what it holds.

    `links` is how entries are written: "title", "wikidata" or "freebase".
    """
    from pipeline.entities.kb.building import build_kb
    from pipeline.runtime.executor import cores

    paths = [Path(each).expanduser() for each in ([sources] if isinstance(sources, str | PathLike) else sources)]
    workers = cores() if workers is None else workers
    return build_kb(paths, Path(out).expanduser(), links=links, vectors=vectors, workers=workers, progress=progress)
