"""The ingest stage of each kind of slot input. `claims.py` describes its output."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from pipeline.corpus.findings import collected_repairs
from pipeline.corpus.folders import files_under
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.stage import Files, Input, Stage
from pipeline.slots.formats.assessments import read_assessments
from pipeline.slots.formats.layout import by_run_name, cited_documents, find_layout
from pipeline.slots.formats.queries import read_queries
from pipeline.slots.formats.runs import read_run

SAMPLE = Path(__file__).with_name("sample")


def slot_corpus(path: Path | None, *, label: str, encoding: str = "utf-8") -> Stage:
    """A corpus with assessments and any runs, or with no path the sample."""
    if path is None:
        return in_notation(SAMPLE)
    queries, assessments, runs, source = find_layout(path)
    return claims_of(list(runs.values()), queries, source, assessments=assessments, label=label, encoding=encoding)


@cache
def in_notation(folder: Path) -> Stage:
    inputs = {"notation": Files(folder, files_under(folder))}
    return Stage("ingest", "sample", "pipeline.slots.claims_ingest:ingest_notation", inputs)


def claims_of(
    run_files: Sequence[Path],
    queries: Path,
    source: Path,
    *,
    assessments: Path | None = None,
    label: str = "input",
    encoding: str = "utf-8",
) -> Stage:
    """Of the source folder, only the cited documents are read, and only they enter the digest."""
    with collected_repairs(), collector_paused():  # the stage reports them
        asked = read_queries(queries)
        responses = [response for file in run_files for response in read_run(file, asked)]
        responses += [each.response for each in read_assessments(assessments, asked)] if assessments else []
        documents = cited_documents(source, responses)
    inputs: dict[str, Input | Mapping[str, Input]] = {
        "queries": Files(queries, [queries]),
        "runs": {name: Files(file, [file]) for name, file in by_run_name(run_files).items()},
        "source": Files(source, list(documents.values())),
    }
    inputs |= {"assessments": Files(assessments, [assessments])} if assessments else {}
    return Stage("ingest", label, "pipeline.slots.claims_ingest:ingest_runs", inputs, {"encoding": encoding})
