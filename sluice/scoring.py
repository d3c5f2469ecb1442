"""The verbs that judge output. Each imports what it needs when it is called, so that it starts quickly."""

from __future__ import annotations

from collections.abc import Collection
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sluice.locations import Location, optional_path

if TYPE_CHECKING:
    from evaluation.scores import Scores
    from evaluation.significance import Comparison


def score(
    gold: Location,
    system: Location,
    *,
    tokens: Location | None = None,
    types: Location | Collection[str] | None = None,
    edition: int = 2017,
    align: str = "type",
    threshold: float = 1.0,
    hoppers: bool = True,
    encoding: str = "utf-8",
) -> Scores:
    """The TAC KBP nugget and coreference scores of one TBF file against another.

    `tokens` is the folder of token tables, for spans that are token ids. `types` is a file that lists the types to
    score, or their names. In coreference, two mentions are the same if they agree in `align` (span, type, realis or
    all) and overlap by `threshold`. Without `hoppers`, only the nuggets are read and scored.
    """
    from pipeline.events.scoring import score_files

    inputs = _inputs(tokens, types, encoding)
    return score_files(
        Path(gold), Path(system), edition=edition, align=align, threshold=threshold, hoppers=hoppers, **inputs
    )


def compare(
    gold: Location,
    a: Location,
    b: Location,
    *,
    samples: int = 10_000,
    seed: int = 0,
    tokens: Location | None = None,
    types: Location | Collection[str] | None = None,
    encoding: str = "utf-8",
    **rules: Any,
) -> Comparison:
    """How far system B's scores are from system A's, by a paired bootstrap. It takes every option of `score`."""
    from pipeline.events.comparing import compare_files

    inputs = _inputs(tokens, types, encoding)
    return compare_files(Path(gold), Path(a), Path(b), samples=samples, seed=seed, **inputs, **rules)


def _inputs(tokens: Location | None, types: Location | Collection[str] | None, encoding: str) -> dict[str, Any]:
    from pipeline.corpus.type_lists import read_type_list

    return {
        "tokens": optional_path(tokens),
        "types": read_type_list(Path(types), encoding=encoding) if isinstance(types, str | PathLike) else types,
        "encoding": encoding,
    }
