"""Assessments: 8 or 11 columns in 2015, and 10 in 2016."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from evaluation.slots import CORRECT, IGNORED, INEXACT, WRONG, Judgement
from pipeline.errors import FileError, SluiceError
from pipeline.slots.formats.lines import parse_rows, report_lines
from pipeline.slots.formats.queries import Argument, Query
from pipeline.slots.formats.runs import Response, parse_response
from pipeline.slots.formats.spans import Provenance, parse_provenance

VERDICTS = (CORRECT, INEXACT, WRONG, IGNORED, "S", "L")
MENTION_TYPES = ("NAM", "NOM", "0")

_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u2060\ufeff"))


class Assessment(NamedTuple):
    response: Response
    judgement: Judgement
    subject: Argument | None = None  # which only the 11 columns give


def read_assessments(path: Path, queries: Mapping[str, Query]) -> list[Assessment]:
    assessments = parse_rows(path, partial(_assessment, queries))
    if not assessments:
        raise FileError(path, "has no assessments. Name the file that has a judged response on each line.")
    strays = [each.response.line for each in assessments if not each.response.fits_query]
    report_lines(path, strays, "has another slot than its query asks for, so it is left out.")
    return [each for each in assessments if each.response.fits_query]


def best_of(judgements: Iterable[Judgement | None]) -> Judgement | None:
    """Of several that match one response, a correct one is preferred."""
    return min(filter(None, judgements), key=lambda judgement: VERDICTS.index(judgement.verdict), default=None)


def judgements_by_key(assessments: Iterable[Assessment]) -> dict[object, Judgement | None]:
    found: dict[object, Judgement | None] = {}
    for response, judgement, _ in assessments:
        key = response.key
        found[key] = best_of([found.get(key), judgement])
    return found


def report_lookalikes(run: Path, responses: Iterable[Response], assessments: Sequence[Assessment]) -> None:
    """Warn of the responses that have no assessment only because fillers are compared exactly."""
    assessed = {each.response.key for each in assessments}
    if unassessed := [each for each in responses if each.key not in assessed]:
        looks = set(map(_looks, assessed))
        difference = "only in its spaces, such as a no-break one, or in the coding of its accents"
        outcome = "The official scorer takes it for another filler, and so does Sluice. Write the two alike."
        lines = [each.line for each in unassessed if _looks(each.key) in looks]
        report_lines(run, lines, f"has a filler that differs from the assessed one {difference}. {outcome}")


def _looks(key: tuple[str, str, Provenance, Provenance]) -> object:
    query, filler, *provenances = key
    return query, *normalize("NFC", filler.translate(_INVISIBLE)).split(), *provenances


def _assessment(queries: Mapping[str, Query], cells: list[str], line: int) -> Assessment:
    subject, kind, class_kind = None, "0", "0"
    match [cell.strip() for cell in cells]:
        case [_, asked, provenance, _, place, verdict, support, group]:
            filler = cells[3]
        case [_, asked, provenance, _, place, verdict, kind, support, group, class_kind]:
            filler = cells[3]
        case [_, _, asked, name, entry, provenance, _, place, verdict, support, group]:
            filler, subject = cells[6], Argument(name, parse_provenance(entry, "subject provenance"))
        case _:
            problem = f"has {len(cells)} column{'s' * (len(cells) > 1)}, where assessments have 8 or 11 (2015)"
            raise SluiceError(f"{problem} or 10 (2016), separated by tabs and with no header.")
    query_id, colon, slot = asked.partition(":")
    if not colon:
        raise SluiceError(f'has "{asked:.80}" where QUERY:SLOT should be.')
    response = parse_response(queries, line, query_id, slot, provenance, filler, place)
    verdict, _ = (_one_of(cell, VERDICTS, "judgement") for cell in (verdict, support))
    nominal, nominal_class = (_one_of(cell, MENTION_TYPES, "mention type") == "NOM" for cell in (kind, class_kind))
    judgement = Judgement(verdict, _classes(group, verdict, response.hop), nominal, nominal_class)
    return Assessment(response, judgement, subject)


def _one_of(cell: str, choices: tuple[str, ...], what: str) -> str:
    if cell.upper() not in choices:
        raise SluiceError(f'"{cell:.80}" is no {what}. Write one of {", ".join(choices)}.')
    return cell.upper()


def _classes(name: str, verdict: str, hop: int) -> tuple[int, ...]:
    """The numbers that end the name of a class, one for each hop."""
    if verdict not in (CORRECT, INEXACT):
        if name != "0":
            raise SluiceError(f'a filler that is judged {verdict} has the class "{name:.80}". Give it 0.')
        return ()
    numbers = name.split(":")[-hop - 1 :]
    if len(numbers) <= hop or not all(each.isdecimal() and len(each) < 10 and int(each) for each in numbers):
        wanted = "QUERY:K:J, where K is the class of its parent" if hop else "QUERY:K, with K from 1"
        raise SluiceError(f'a filler that is judged {verdict} has the class "{name:.80}". Write {wanted}.')
    return tuple(map(int, numbers))
