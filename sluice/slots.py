"""The verbs that validate slot fillers. Each imports what it needs when it is called."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.errors import FileError
from pipeline.runtime.collector import collector_paused
from sluice.locations import Location, optional_path, refuse_overwriting

if TYPE_CHECKING:
    from pipeline.slots.filtering import Filtered

__all__ = ["filter", "score", "train"]


def train(
    corpus: Location,
    *,
    model: Location,
    system: str = "linear",
    dev: Location | None = None,
    encoder: Location | None = None,
    seed: int = 0,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Path:
    """Train a validator on a corpus of assessed responses, and store it in the folder `model`.

    `dev`, another such corpus, sets how readily claims are rejected. Without it, folds of `corpus` do.
    """
    from pipeline.events.jobs import check_model_target
    from pipeline.runtime.workspace import workspace
    from pipeline.slots.corpora import slot_corpus
    from pipeline.slots.jobs import train_model
    from pipeline.slots.systems import slot_system

    chosen, folder = slot_system(system, encoder=str(encoder) if encoder else None), Path(model)
    check_model_target(folder)
    claims = slot_corpus(Path(corpus), label="train", encoding=encoding)
    held_out = slot_corpus(Path(dev), label="dev", encoding=encoding) if dev else None
    with workspace(folder, optional_path(cache), workers=workers, progress=progress) as work:
        train_model(claims, chosen, folder, work, dev=held_out, seed=seed)
    return folder


def filter(
    run: Location,
    *,
    queries: Location,
    source: Location,
    model: Location,
    out: Location,
    decisions: Location | None = None,
    encoding: str = "utf-8",
    workers: int | None = None,
    cache: Location | None = None,
    progress: bool = False,
) -> Filtered:
    """Write to `out` the lines of a run that the model does not reject, and count what became of the responses.

    `source` holds the cited documents, in `encoding`. `decisions` gets the validation task's 1 or -1 for each response.
    """
    from pipeline.runtime.workspace import workspace
    from pipeline.slots.claims import read_fates
    from pipeline.slots.corpora import claims_of
    from pipeline.slots.filtering import filter_run
    from pipeline.slots.jobs import judge

    run, queries, out, decisions = Path(run), Path(queries), Path(out), optional_path(decisions)
    for file in (out, decisions) if decisions else (out,):
        refuse_overwriting(file, run, queries)
        if file.is_dir():
            raise FileError(file, "is a folder. Name a file to write.")
    if decisions and decisions.resolve() == out.resolve():
        raise FileError(out, "is both --out and --decisions. Name two files.")
    claims = claims_of([run], queries, Path(source), encoding=encoding)
    with workspace(out, optional_path(cache), workers=workers, progress=progress) as work:
        rejected = {claim for claim, (keep, _) in judge(claims, Path(model), work).items() if not keep}
        return filter_run(run, queries, read_fates(work.path(claims)), rejected, out=out, decisions=decisions)


def score(
    run: Location,
    *,
    queries: Location,
    assessments: Location,
    query_list: Location | None = None,
    match: str = "assessed",
) -> dict[str, Any]:
    """The Cold Start scores of a run, in percent: `micro` and `macro` over all hops, then each variant by hop.

    `query_list` is a file that names the queries to score, and the LDC query of each. With a `match` of "filler" or
    "caseless", a response whose provenance was not assessed takes the assessment of the same filler.
    """
    from pipeline.slots.formats.assessments import read_assessments, report_lookalikes
    from pipeline.slots.formats.queries import read_queries, read_query_list
    from pipeline.slots.formats.runs import read_run
    from pipeline.slots.scoring import Scorer

    with collector_paused():
        asked = read_queries(Path(queries))
        scored = read_query_list(Path(query_list), asked) if query_list else asked
        assessed, responses = read_assessments(Path(assessments), asked), read_run(Path(run), asked)
        report_lookalikes(Path(run), responses, assessed)
        return Scorer(scored, assessed, match).score(responses)
