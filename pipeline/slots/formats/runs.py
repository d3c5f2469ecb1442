"""A run: a response on each line, in eight columns."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import SluiceError
from pipeline.slots.formats.lines import parse_rows, report_lines
from pipeline.slots.formats.queries import Argument, Query, query_of
from pipeline.slots.formats.spans import (
    MAX_SPAN_CHARACTERS,
    MAX_SPANS,
    Provenance,
    canonical,
    hop_1_id,
    parse_provenance,
)
from pipeline.slots.inventory import FILLER_TYPES, slot_name

COLUMNS = ("query", "slot", "run", "provenance", "filler", "filler type", "filler provenance", "confidence")


class Response(NamedTuple):
    """A line of a run or of the assessments, with its spans as they are written."""

    line: int
    id: str  # of the hop-0 or hop-1 query that it answers
    query: Query
    hop: int
    slot: str
    provenance: Provenance
    filler: Argument
    run_id: str = ""  # in the validation task, the candidate's id

    @property
    def key(self) -> tuple[str, str, Provenance, Provenance]:
        """What it shares with its assessment."""
        return self.id, self.filler.text, canonical(self.provenance), canonical(self.filler.spans)

    @property
    def child_id(self) -> str:
        """The id under which its own filler is asked about at hop 1."""
        return hop_1_id(self.id, *self.filler)

    @property
    def cited(self) -> Provenance:
        return self.provenance + self.filler.spans

    @property
    def fits_query(self) -> bool:
        return self.slot == self.query.slot_at(self.hop)


def read_run(path: Path, queries: Mapping[str, Query]) -> list[Response]:
    responses = parse_rows(path, partial(_response, queries))
    parents = parents_of(responses)
    faults = {
        "has another slot than its query asks for, so it is neither judged nor scored.": (
            each for each in responses if not each.fits_query
        ),
        "answers a hop-1 query that no hop-0 line of the run gives rise to, so it scores as wrong.": (
            each for each in responses if each.hop and each.id not in parents
        ),
        f"has over {MAX_SPANS} spans or one of over {MAX_SPAN_CHARACTERS} characters, and is cut to that.": (
            each for each in responses if _is_over_limits(each.provenance) or _is_over_limits(each.filler.spans)
        ),
    }
    for fault, having in faults.items():
        report_lines(path, [each.line for each in having], fault)
    return responses


def parents_of(responses: Iterable[Response]) -> dict[str, list[Response]]:
    """The hop-0 responses by the id of their children. Several share one if they differ only in their provenance."""
    parents: dict[str, list[Response]] = {}
    for response in responses:
        if not response.hop and response.fits_query and response.query.slot_at(1):
            parents.setdefault(response.child_id, []).append(response)
    return parents


def parse_response(
    queries: Mapping[str, Query], line: int, query_id: str, slot: str, provenance: str, filler: str, place: str
) -> Response:
    """From the cells that runs and assessments share. The filler is not stripped, since ids are hashed from it."""
    spans = parse_provenance(provenance, "provenance")
    if not filler.strip():
        raise SluiceError("the filler is empty. Fill it in.")
    argument = Argument(filler, parse_provenance(place, "filler provenance"))
    return Response(line, query_id, *query_of(query_id, queries), slot_name(slot), spans, argument)


def _response(queries: Mapping[str, Query], cells: list[str], line: int) -> Response:
    if len(cells) != len(COLUMNS):
        problem = f"has {len(cells)} column{'s' * (len(cells) > 1)}, where a run of 2015 or 2016 has {len(COLUMNS)}"
        raise SluiceError(f"{problem}, separated by tabs and with no header: {', '.join(COLUMNS)}.")
    query_id, slot, run_id, provenance, _, filler_type, place, confidence = map(str.strip, cells)
    response = parse_response(queries, line, query_id, slot, provenance, cells[COLUMNS.index("filler")], place)
    if filler_type.upper() not in FILLER_TYPES:
        raise SluiceError(f'column 6 has "{filler_type:.80}", which is no filler type: {", ".join(FILLER_TYPES)}.')
    with suppress(ValueError):
        if 0 < float(confidence) <= 1:
            return response._replace(run_id=run_id)
    raise SluiceError(f'column 8 has "{confidence:.80}". Write a confidence above 0 and at most 1, such as 0.9.')


def _is_over_limits(spans: Provenance) -> bool:
    return len(spans) > MAX_SPANS or any(span.end - span.begin > MAX_SPAN_CHARACTERS for span in spans)
