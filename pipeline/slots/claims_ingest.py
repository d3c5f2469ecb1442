"""The ingest stages: responses become the shards `documents`, of distinct passages, and `claims`."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow as pa

from pipeline.corpus.document import Document
from pipeline.corpus.sources import read_source
from pipeline.corpus.tables import document_table
from pipeline.errors import FileError
from pipeline.runtime.collector import collector_paused
from pipeline.runtime.parquet import write_table
from pipeline.slots.claims import CLAIM_SCHEMA, CLAIMS, DOCUMENTS, RESPONSE_SCHEMA, RESPONSES, Claim, Fate, Reason
from pipeline.slots.claims_finding import find_claim
from pipeline.slots.formats import layout
from pipeline.slots.formats.assessments import judgements_by_key, read_assessments, report_lookalikes
from pipeline.slots.formats.notation import expand_notation
from pipeline.slots.formats.queries import Argument, read_queries
from pipeline.slots.formats.runs import Response, parents_of, read_run
from pipeline.slots.formats.spans import language_of
from pipeline.slots.passages import CleanText

SHARD_PASSAGES = 512  # at most, on average. A passage is a sentence or two, so a shard takes many


class Line(NamedTuple):
    path: Path
    run: str | None  # None in the assessments
    response: Response
    subject: Argument | None
    correct: bool | None


def ingest_runs(
    out: Path, *, queries: Path, runs: Mapping[str, Path], source: Path, encoding: str, assessments: Path | None = None
) -> None:
    """Every assessment gives a claim too, whether or not a run has it."""
    with collector_paused():
        lines = _read_lines(queries, runs, assessments)
        passages, outcomes = _find_claims(lines, source, encoding)
        claims: dict[str, Claim] = {}
        fates = []
        for line, outcome in zip(lines, outcomes, strict=True):
            if isinstance(outcome, Claim):
                votes = {claims.get(outcome.id, outcome).correct, line.correct} - {None}
                claims[outcome.id] = outcome._replace(correct=any(votes) if votes else None)
            if line.run is not None:
                claim, reason = (outcome.id, None) if isinstance(outcome, Claim) else (None, outcome.value)
                fates.append(Fate(line.run, line.response.line, claim, reason, line.correct))
        if assessments and not any(claim.correct is not None for claim in claims.values()):
            problem = "has no response whose subject and filler are found near its provenance."
            raise FileError(assessments, f"{problem} Does {source} hold the texts that were assessed?")
        _write_shards(out, passages, claims.values())
        write_table(out / RESPONSES, _table(fates, RESPONSE_SCHEMA))
    if assessments:  # for scoring, so that a later stage needs this folder alone
        (out / layout.RUNS).mkdir()
        copies = {f"{layout.RUNS}/{name}.tsv": path for name, path in runs.items()}
        for name, path in {layout.QUERIES: queries, layout.ASSESSMENTS: assessments, **copies}.items():
            shutil.copyfile(path, out / name)


def ingest_notation(out: Path, *, notation: Path) -> None:
    """A corpus in the sample's notation, which passes through the Cold Start files and their readers."""
    with TemporaryDirectory(dir=out) as expanded:
        expand_notation(notation, Path(expanded))
        ingest_runs(out, **layout.find_layout(Path(expanded))._asdict(), encoding="utf-8")


def _read_lines(queries: Path, runs: Mapping[str, Path], assessments: Path | None) -> list[Line]:
    asked = read_queries(queries)
    assessed = read_assessments(assessments, asked) if assessments else []
    files: list[tuple[Path, str | None, list[Response]]] = [(p, name, read_run(p, asked)) for name, p in runs.items()]
    if assessments:
        for path, _, responses in files:
            report_lookalikes(path, responses, assessed)
        files.append((assessments, None, [each.response for each in assessed]))
    judgements = judgements_by_key(assessed)
    named = {each.response.id: each.subject for each in assessed if each.subject}
    lines = []
    for path, run, responses in files:
        subjects = named | {child: parents[0].filler for child, parents in parents_of(responses).items()}
        for response in responses:
            subject = subjects.get(response.id) if response.hop else response.query.subject
            judgement = judgements.get(response.key) if judgements and response.fits_query else None
            lines.append(Line(path, run, response, subject, judgement.supports if judgement else None))
    return lines


def _find_claims(lines: Sequence[Line], source: Path, encoding: str) -> tuple[dict[str, str], list[Claim | Reason]]:
    """The passages by id, and each line's outcome. One document is in memory at a time."""
    citing = defaultdict(list)
    for number, line in enumerate(lines):
        for doc_id in {span.doc_id for span in line.response.cited}:
            citing[doc_id].append(number)
    obstacles = list(map(_obstacle, lines))
    outcomes: list[Claim | Reason] = [obstacle or Reason.NO_DOCUMENT for obstacle in obstacles]
    passages = {}
    for doc_id, file in layout.cited_documents(source, (line.response for line in lines)).items():
        document = read_source(file, encoding=encoding)
        text = CleanText(document)
        for number in citing[doc_id]:
            _check_spans(line := lines[number], document)
            if line.subject and not obstacles[number]:
                if isinstance(found := find_claim(line.response, line.subject, text), Reason):
                    outcomes[number] = found
                else:
                    outcomes[number], passages[found[0].doc_id] = found
    return passages, outcomes


def _obstacle(line: Line) -> Reason | None:
    """What rules a response out before its document is read."""
    documents = {span.doc_id for span in line.response.cited}
    if not line.response.fits_query:
        return Reason.OTHER_SLOT
    if not line.subject:
        return Reason.NO_PARENT
    if len(documents) > 1:
        return Reason.SEVERAL_DOCUMENTS
    return None if language_of(documents.pop()) == "ENG" else Reason.NOT_ENGLISH


def _check_spans(line: Line, document: Document) -> None:
    for span in line.response.cited:
        if span.doc_id == document.id and span.end > len(document.text):
            problem = f"the span {span} lies outside its document, which has {len(document.text)} characters."
            raise FileError(line.path, f"{problem} Is this the source that the run was made from?", line.response.line)


def _write_shards(out: Path, passages: Mapping[str, str], claims: Iterable[Claim]) -> None:
    """A passage's id is a digest of its text, and picks its shard."""
    count = 1 << (max(len(passages) - 1, 0) // SHARD_PASSAGES).bit_length()
    shards: dict[int, list[Claim]] = defaultdict(list, {} if passages else {0: []})
    for claim in sorted(claims, key=lambda claim: (claim.doc_id, claim.id)):
        shards[int(claim.doc_id, 16) % count].append(claim)
    for table in (DOCUMENTS, CLAIMS):
        (out / table).mkdir()
    for number, members in shards.items():
        documents = (Document(name, passages[name]) for name in dict.fromkeys(claim.doc_id for claim in members))
        write_table(out / DOCUMENTS / f"shard{number:04}.parquet", document_table(documents))
        write_table(out / CLAIMS / f"shard{number:04}.parquet", _table(members, CLAIM_SCHEMA))


def _table(rows: Iterable[Claim | Fate], schema: pa.Schema) -> pa.Table:
    return pa.Table.from_pylist([row._asdict() for row in rows], schema)
