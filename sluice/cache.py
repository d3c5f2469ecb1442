"""The verbs that look after a cache and the language resources."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.errors import SluiceError
from sluice.locations import Location

if TYPE_CHECKING:
    from pipeline.runtime.resources import Resource
    from pipeline.runtime.stage import Stage
    from pipeline.runtime.storage import Pruned, Usage

KEPT_COMMANDS = 20
UNITS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9, "t": 10**12}


def cache_usage(folder: Location = "output", *, keep: int = KEPT_COMMANDS) -> dict[str, Usage]:
    """For each kind of stage: its outputs, their bytes, and the bytes that the last `keep` commands do not need."""
    from pipeline.runtime.storage import find_cache, usage

    return usage(find_cache(Path(folder)), _checked(keep))


def prune_cache(folder: Location = "output", *, max_size: int | str = 0, keep: int = KEPT_COMMANDS) -> Pruned:
    """Remove what the last `keep` commands do not need, oldest first, until the cache fits in `max_size`."""
    from pipeline.runtime.storage import find_cache, prune

    return prune(find_cache(Path(folder)), _checked(keep), parse_size(str(max_size)))


def resources(*, language: str = "en", neural: bool = False, progress: bool = False) -> dict[str, Path]:
    """Fetch what is missing for working offline in this language, and give the folder of each resource."""
    from pipeline.offline import needed_offline
    from pipeline.runtime.workspace import workspace

    needed = needed_offline(language, neural=neural)
    with workspace(None, None, workers=1, progress=progress) as work:
        work.build_all(*needed)
        return {_name(node): work.path(node) for node in needed}


def parse_size(text: str) -> int:
    if not (match := re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?([kmgt]?)b?", text.strip().lower())):
        raise SluiceError(f'--max-size is "{text}". Give a size such as 500MB or 2GB.')
    return round(float(match[1]) * UNITS[match[2]])


def _name(node: Stage | Resource) -> str:
    """An encoder is kept once for each depth at which it is used."""
    depth = getattr(node, "settings", {}).get("depth")
    return f"{node}, {depth} layers" if depth else str(node)


def _checked(keep: int) -> int:
    if keep < 0:
        raise SluiceError(f"--keep is {keep}. Give 0 or more.")
    return keep
