"""What the folder names of an LDC release say: which files are data, and which part of it they belong to."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from pipeline.errors import FileError

Role = Literal["training", "evaluation"]

BESIDE_DATA = {"docs", "dtd", "tools"}  # these hold demonstration files in the formats of the data
PREFERRED_COPIES = ("timex2norm", "mpdfxml")  # their sibling folders hold the same documents again
FIRST_PASSES = {"fp1", "fp2"}  # of ACE, which its folder "adj" adjudicates
LANGUAGES = {"eng": "en", "english": "en", "spa": "es", "cmn": "zh", "chinese": "zh", "arabic": "ar"}

_GOLD_OF_2016 = "2016coreeng.tbf"  # in tbf/ beside data/, and all that tells LDC2016E72 from its training data
_LANGUAGE = re.compile(rf"/({'|'.join(LANGUAGES)})/(?:nw|df|bc|bn|cts|un|wl)/")
_DIVISION = re.compile(r"/(?:(?P<year>20\d\d)/)?(?P<role>training|eval)/")
_SINCE_2016 = re.compile(r"/(?:eng|spa|cmn)/(?:nw|df)/|/201[67]/eval/|/ldc2016e31")


class Division(NamedTuple):
    """The year and role of some data, as far as they are known."""

    year: str = ""
    role: Role | None = None

    def __str__(self) -> str:
        return f"{self.year} {self.role or ''}".strip()


def by_folder(files: Sequence[Path]) -> dict[Path, list[Path]]:
    folders: defaultdict[Path, list[Path]] = defaultdict(list)
    for path in files:
        folders[path.parent].append(path)
    return folders


def data_files(root: Path, files: Sequence[Path]) -> list[Path]:
    """The files less a release's documentation and tools, and less the second copies of its documents."""
    folders = by_folder(files)
    children = _children(root, list(folders))

    def is_left_out(folder: Path) -> bool:
        siblings, name = children.get(folder.parent, set()), folder.name.lower()
        preferred = next((copy for copy in PREFERRED_COPIES if copy in siblings), name)
        superseded = name != preferred or (name in FIRST_PASSES and "adj" in siblings)
        return superseded or (name in BESIDE_DATA and "data" in siblings)

    kept = (folder for folder in folders if not any(map(is_left_out, _down_to(folder, root))))
    return [path for folder in kept for path in folders[folder]]


def in_language(root: Path, files: Sequence[Path], language: str) -> list[Path]:
    """The files less those that a release keeps under another language."""
    folders = by_folder(files)
    named = {folder: LANGUAGES[found[1]] for folder in folders if (found := _LANGUAGE.search(_within(folder, root)))}
    if named and language not in named.values():
        problem = f'has no documents in "{language}", only in {", ".join(sorted(set(named.values())))}.'
        raise FileError(root, f"{problem} Name one of them with --language.")
    return [path for folder, paths in folders.items() if named.get(folder, language) == language for path in paths]


def divide(root: Path, files: Sequence[Path]) -> dict[Division, list[Path]]:
    """The files of each part of a release. A folder that is no release has one part, with no year or role."""
    folders = by_folder(files)
    children = _children(root, list(folders))
    releases_of_2016 = {path.parent.parent for path in files if path.name.lower() == _GOLD_OF_2016}

    def division_of(folder: Path) -> Division:
        named = _DIVISION.search(_within(folder, root))
        if named and named["year"]:
            return Division(named["year"], "training" if named["role"] == "training" else "evaluation")
        for ancestor in (root, *_down_to(folder, root)):
            if ancestor in releases_of_2016 and {"tbf", "data"} <= children[ancestor]:
                return Division("2016", "evaluation")
            if {"tbf", "tkn"} <= children[ancestor]:
                return Division("2015", "evaluation")
            if {"event_hopper", "event_nugget"} & children[ancestor] and not (named and named["role"] == "eval"):
                return Division("2015", "training")
        return Division("", "training" if named["role"] == "training" else "evaluation") if named else Division()

    parts: defaultdict[Division, list[Path]] = defaultdict(list)
    for folder, paths in folders.items():
        parts[division_of(folder)] += paths
    return dict(sorted(parts.items(), key=lambda part: (part[0].year, part[0].role != "training")))


def annotates_quotes(folder: Path) -> bool:
    """Whether events were marked in quoted forum text, which LDC stopped doing in 2016."""
    return not _SINCE_2016.search(f"{folder.absolute().as_posix().lower()}/")


def _within(folder: Path, root: Path) -> str:
    return f"/{folder.relative_to(root).as_posix().lower()}/"


def _down_to(folder: Path, root: Path) -> list[Path]:
    """The folders below `root`, as far as this one."""
    names = folder.relative_to(root).parts
    return [root.joinpath(*names[:depth]) for depth in range(1, len(names) + 1)]


def _children(root: Path, folders: Sequence[Path]) -> defaultdict[Path, set[str]]:
    """The names of each folder's subfolders, in lower case."""
    children: defaultdict[Path, set[str]] = defaultdict(set)
    for folder in folders:
        for step in _down_to(folder, root):
            children[step.parent].add(step.name.lower())
    return children
