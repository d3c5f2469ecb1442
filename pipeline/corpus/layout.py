"""Which annotation files of a corpus go with which source, told from their names alone."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from pipeline.corpus.document import Span
from pipeline.corpus.folders import RICH_ERE_SUFFIX, by_document_id, document_id, files_under, is_source
from pipeline.errors import FileError

_PART_NAME = re.compile(r"(?P<document>.+)_(?P<first>\d+)-(?P<last>\d+)")


class Annotation(NamedTuple):
    path: Path
    region: Span | None = None  # the part of the source that it covers; None is all of it


class Entry(NamedTuple):
    """The files of one document."""

    source: Path
    annotations: list[Annotation]


class Layout(NamedTuple):
    entries: list[Entry]  # sorted by document id
    unpaired_sources: list[Path]  # beside the sources in use, but with no annotation


def find_layout(folder: Path) -> Layout:
    """Pair each annotation file under `folder` with the source of the same name, wherever that lies."""
    files = files_under(folder)
    annotation_files = by_document_id(path for path in files if path.name.lower().endswith(RICH_ERE_SUFFIX))
    if not annotation_files:
        problem = f"has no *{RICH_ERE_SUFFIX} files" if files else "is empty"
        raise FileError(folder, f"{problem}. Name a folder that holds both Rich ERE annotations and their sources.")

    sources: defaultdict[str, list[Path]] = defaultdict(list)
    for path in filter(is_source, files):
        sources[document_id(path)].append(path)

    annotations: defaultdict[str, list[Annotation]] = defaultdict(list)
    for name, path in annotation_files.items():
        if name in sources:
            annotations[name].append(Annotation(path))
        elif (part := _PART_NAME.fullmatch(name)) and part["document"] in sources:
            annotations[part["document"]].append(Annotation(path, (int(part["first"]), int(part["last"]) + 1)))
        else:
            raise FileError(
                path,
                f"has no source: there is no {name}.txt or {name}.xml under {folder}. "
                "Add it, or name a folder that holds both the annotations and their sources.",
            )

    paired = by_document_id(path for name in sorted(annotations) for path in sources.pop(name))
    source_folders = {path.parent for path in paired.values()}
    return Layout(
        [Entry(source, annotations[name]) for name, source in paired.items()],
        [path for paths in sources.values() for path in paths if path.parent in source_folders],
    )
