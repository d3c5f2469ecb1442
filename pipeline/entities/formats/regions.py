"""Lists of regions that are not scored, such as a forum's quotes: DOCID, START and END on each line."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pipeline.corpus.document import Span
from pipeline.corpus.folders import document_id
from pipeline.entities.formats.rows import rows_of
from pipeline.entities.mention import Named
from pipeline.errors import FileError

Regions = Mapping[str, Sequence[Span]]

_ROW = re.compile(r"([^\t]+)\t *(\d{1,10}) *\t *(\d{1,10}) *(?:\t|\r?$)")


def read_regions(path: Path, *, encoding: str = "utf-8") -> dict[str, list[Span]]:
    """The file's END is a region's last character, and its DOCID may be the name of the source file."""
    regions: dict[str, list[Span]] = {}
    for number, line in rows_of(path, encoding, _ROW):
        if not (row := _ROW.match(line)) or int(row[2]) > int(row[3]):
            raise FileError(path, "is no region. Write DOCID, START and END, in order and separated by tabs.", number)
        for name in {row[1].strip(), document_id(Path(row[1].strip()))}:
            regions.setdefault(name, []).append((int(row[2]), int(row[3]) + 1))
    return regions


def outside(mentions: Iterable[Named], regions: Regions) -> list[Named]:
    """The mentions that have neither their first nor their last character in a region."""
    return [
        mention
        for mention in mentions
        if mention.doc_id not in regions
        or not any(begin <= mention.begin < end or begin < mention.end <= end for begin, end in regions[mention.doc_id])
    ]
