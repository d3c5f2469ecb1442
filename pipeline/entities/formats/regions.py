"""Lists of regions that are not scored, such as a forum's quotes: DOCID, START and END on each line."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pipeline.corpus.document import Span
from pipeline.corpus.folders import document_id
from pipeline.entities.formats.rows import rows_of
from pipeline.entities.mention import Named
from pipeline.errors import FileError

Regions = Mapping[str, Sequence[Span]]

_ROW = re.compile(r"^([^\t]+)\t *(\d{1,10}) *\t *(\d{1,10}) *(?:\t|\r?$)")


def read_regions(path: Path, *, encoding: str = "utf-8") -> dict[str, list[Span]]:
    """The file's END is a region's last character, and its DOCID may be the name of the source file."""
    regions: dict[str, list[Span]] = {}
    for number, line in rows_of(path, encoding, _ROW):
        if not (row := _ROW.match(line)) or int(row[2]) > int(row[3]):
            advice = "Write DOCID, START and END, in order and separated by tabs, with plain digits and no quotes."
            raise FileError(path, f"is no region. {advice}", number)
        for name in {row[1].strip(), document_id(Path(row[1].strip()))}:
            regions.setdefault(name, []).append((int(row[2]), int(row[3]) + 1))
    return regions


def outside(mentions: Iterable[Named], regions: Regions) -> list[Named]:
    """The mentions that have neither their first nor their last character in a region."""
    begins = {name: sorted(begin for begin, _ in spans) for name, spans in regions.items()}
    ends = {name: sorted(end for _, end in spans) for name, spans in regions.items()}

    def is_covered(name: str, offset: int) -> bool:
        return name in regions and bisect_right(begins[name], offset) > bisect_right(ends[name], offset)

    return [
        each for each in mentions if not (is_covered(each.doc_id, each.begin) or is_covered(each.doc_id, each.end - 1))
    ]
