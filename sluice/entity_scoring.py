"""The verb that judges entity mentions. It imports what it needs when it is called, so that it starts quickly."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pipeline.errors import FileError
from pipeline.runtime.collector import collector_paused
from sluice.locations import Location

logger = logging.getLogger(__name__)


def score(
    gold: Location,
    system: Location,
    *,
    by: str | Sequence[str] = (),
    exclude: Location | None = None,
    encoding: str = "utf-8",
) -> dict[str, Any]:
    """The TAC EDL scores of one table against another: `{measure: {p, r, f1}}`, in percent.

    `by` names any of language, genre, kind and type, and the result is then such scores for each group.
    `exclude` is a file of regions whose mentions count on neither side.
    """
    from evaluation.report import listed
    from pipeline.entities.formats.regions import read_regions
    from pipeline.entities.formats.tab import read_tab
    from pipeline.entities.scoring import score_entities, score_groups

    aspects = ",".join([by] if isinstance(by, str) else by).lower().replace(",", " ").split()
    with collector_paused():
        wanted, found = (read_tab(Path(path), encoding=encoding) for path in (gold, system))
        if not wanted:
            raise FileError(Path(gold), "has no mentions to score against. Name the gold table first.")
        if strays := sorted({each.doc_id for each in found} - {each.doc_id for each in wanted}):
            logger.warning("%s: the gold lacks %s, whose mentions count as wrong.", system, listed(strays, "document"))
        excluded = read_regions(Path(exclude), encoding=encoding) if exclude else None
        if aspects:
            return score_groups(wanted, found, aspects, excluded=excluded)
        return score_entities(wanted, found, excluded=excluded)
