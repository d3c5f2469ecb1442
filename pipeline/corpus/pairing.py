"""Which annotation files go with which source, told from their names alone."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Span
from pipeline.corpus.findings import noting
from pipeline.corpus.folders import document_id, is_source, same_id
from pipeline.errors import FileError

ACE, BRAT = "ACE 2005", "brat"
FORMATS = {  # the richest first: a document that has several is read through one
    ".rich_ere.xml": "Rich ERE",
    ".event_hoppers.xml": "TAC 2015 hoppers",
    ".apf.xml": ACE,
    ".ann": BRAT,
    ".event_nuggets.xml": "TAC 2015 nuggets",
}

_PART_NAME = re.compile(r"(?P<document>.+)_(?P<first>\d+)-(?P<last>\d+)")


class Annotation(NamedTuple):
    path: Path
    format: str
    region: Span | None = None  # the part of the source that it covers; None is all of it


class Entry(NamedTuple):
    """The files of one document."""

    source: Path
    annotations: list[Annotation]


class Sources:
    """The files that may be sources, by document id."""

    def __init__(self, folder: Path, files: Sequence[Path]) -> None:
        self.folder = folder
        self.by_id: dict[str, list[Path]] = {}
        for path in filter(is_source, files):
            self.by_id.setdefault(document_id(path), []).append(path)

    def nearest(self, name: str, annotation: Path, line: int | None = None) -> Path:
        """A document's source. Of several, it is the one whose folders are most like the annotation's."""
        if not (candidates := self.by_id.get(name)):
            problem = f"has no source: there is no {name}.txt or {name}.xml under {self.folder}."
            raise FileError(annotation, f"{problem} Add it, or name the folder of the sources with --sources.", line)
        if not candidates[1:]:
            return candidates[0]

        def likeness(source: Path) -> tuple[int, int, bool]:
            ours, theirs = annotation.parent.parts, source.parent.parts
            common_ancestors = len({*annotation.parents} & {*source.parents})
            return common_ancestors, len(set(ours) & set(theirs)), "source" in map(str.lower, theirs)

        best, second, *_ = sorted(candidates, key=likeness, reverse=True)
        if likeness(best) == likeness(second):
            raise same_id(second, best)
        return best

    def beside(self, names: Sequence[str]) -> list[Path]:
        """The sources of other documents that lie in the same folders as those of these."""
        folders, used = {path.parent for name in names for path in self.by_id.get(name, ())}, set(names)
        others = (paths for name, paths in self.by_id.items() if name not in used)
        return [path for paths in others for path in paths if path.parent in folders]


def format_of(path: Path) -> str | None:
    """The format of a file that annotates one document."""
    name = path.name.lower()
    return next((format for suffix, format in FORMATS.items() if name.endswith(suffix)), None)


def pair(files: Sequence[Path], sources: Sources, faults: list[FileError]) -> list[Entry]:
    """An entry for each annotated document, sorted by id."""
    annotations: defaultdict[str, list[Annotation]] = defaultdict(list)
    for path in files:
        if format := format_of(path):
            name, region = _document_of(document_id(path), sources)
            annotations[name].append(Annotation(path, format, region))
    entries = []
    for name in sorted(annotations):
        with noting(faults):
            chosen = _richest(annotations[name])
            entries.append(Entry(sources.nearest(name, chosen[0].path), chosen))
    return entries


def _document_of(name: str, sources: Sources) -> tuple[str, Span | None]:
    """The source that an annotation file is named after, and the range of it that the name gives."""
    if name not in sources.by_id:
        if (part := _PART_NAME.fullmatch(name)) and part["document"] in sources.by_id:
            return part["document"], (int(part["first"]), int(part["last"]) + 1)
        if name.removesuffix("-kbp") in sources.by_id:
            return name.removesuffix("-kbp"), None
    return name, None


def _richest(annotations: list[Annotation]) -> list[Annotation]:
    """One document's files in its richest format, in the order of their ranges."""
    if not annotations[1:]:
        return annotations

    def rank(annotation: Annotation) -> tuple[int, bool]:
        return list(FORMATS.values()).index(annotation.format), "nugget" in annotation.path.parent.name.lower()

    best = min(map(rank, annotations))
    chosen = sorted((each for each in annotations if rank(each) == best), key=lambda each: each.region or (0, 0))
    for earlier, later in pairwise(chosen):
        if earlier.region in (None, later.region):
            raise same_id(later.path, earlier.path)
    return chosen
