"""The format and the parts of a corpus, recognised from its files."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import get_args

from pipeline.corpus.folders import files_under
from pipeline.corpus.pairing import FORMATS, Entry, Sources, format_of, pair
from pipeline.corpus.releases import Division, Role, annotates_quotes, by_folder, data_files, divide, in_language
from pipeline.corpus.token_tables import SUFFIXES as TABLE_SUFFIXES
from pipeline.errors import FileError

CASIE, ECBPLUS, TBF, JSON_LINES, PARQUET = "CASIE", "ECB+", "TBF", "JSON Lines", "Parquet"
TAC_2015_EVALUATION = Division("2015", "evaluation")

_ECBPLUS_NAME = re.compile(r"\d+_\d+ecb(plus)?\.xml", re.IGNORECASE)


@dataclass(frozen=True)
class Part:
    """Documents that belong together: a whole corpus, or one year's training or evaluation data of a release."""

    format: str
    division: Division = field(default_factory=Division)
    entries: Sequence[Entry] = ()  # where each document has annotation files of its own beside its source
    files: Sequence[Path] = ()  # in the other formats
    tables: Sequence[Path] = ()  # TBF's token tables, or ECB+'s table of sentences
    sources: Sources | None = None
    faults: Sequence[FileError] = ()  # in the names of the files

    @property
    def annotates_quotes(self) -> bool:
        first = self.entries[0].annotations[0].path if self.entries else next(iter(self.files), Path())
        return annotates_quotes(first.parent)

    @property
    def has_released_gold(self) -> bool:
        """Whether this is the token-style TBF that the systems of 2015 were scored against."""
        return self.division == TAC_2015_EVALUATION and len(self.files) == 1 and bool(self.tables)

    def __str__(self) -> str:
        tables = "with token tables" if self.format == TBF and self.tables else ""
        quotes = "" if self.annotates_quotes else "quotes unannotated"
        return ", ".join(filter(None, [str(self.division), f"{self.format} {tables}".strip(), quotes]))


def find_parts(path: Path, *, sources: Path | None = None, language: str = "en") -> list[Part]:
    """The parts of a folder, or the one of a file. Sources are sought under `sources`, and then in that folder."""
    root = path.parent if path.is_file() else path
    found = [path] if path.is_file() else files_under(path)
    files = in_language(root, data_files(root, found), language)

    @cache
    def find_sources() -> Sources:
        own = files if path == root else data_files(root, files_under(root))
        if sources is None:
            return Sources(root, own)
        given = Sources(sources, data_files(sources, files_under(sources)))
        given.by_id = Sources(root, own).by_id | given.by_id  # another corpus of the run may have its own
        return given

    divided = divide(root, files).items()
    recognised = ((division, _recognise(members, division, find_sources)) for division, members in divided)
    parts = [replace(part, division=division) for division, part in recognised if part]
    if any(part.division.role for part in parts):  # beside a release's parts, a TBF file repeats their gold
        parts = [part for part in parts if part.division.role or part.format != TBF]
    if not parts:
        wanted = ", ".join(f"*{suffix}" for suffix in (*FORMATS, ".tbf", ".jsonl", ".parquet"))
        advice = f"Name a folder that holds CASIE, ECB+ or annotation files ({wanted})."
        raise FileError(path, f"{'has no annotations' if found else 'is empty'}. {advice}")
    return parts


def choose(parts: Sequence[Part], role: Role) -> list[Part]:
    """The parts that serve for training or for evaluation. A corpus without both serves whole for either."""
    if not has_both_roles(parts):
        return list(parts)
    training, evaluation = ([part for part in parts if part.division.role == each] for each in get_args(Role))
    year = training[-1].division.year  # the latest: 2014 had other guidelines, and no hoppers
    candidates = training if role == "training" else evaluation
    return [part for part in candidates if part.division.year == year] or candidates[-1:]


def has_both_roles(parts: Sequence[Part]) -> bool:
    return {"training", "evaluation"} <= {part.division.role for part in parts}


def _recognise(files: list[Path], division: Division, find_sources: Callable[[], Sources]) -> Part | None:
    """The files in the one format that is read. Others beside them hold the same documents again."""

    def ending(*suffixes: str) -> list[Path]:
        return [path for path in files if path.name.lower().endswith(suffixes)]

    tbf = _gold_files(ending(".tbf"))
    tables = _token_tables(ending(*TABLE_SUFFIXES), find_sources()) if tbf else []
    released = tables and division == TAC_2015_EVALUATION  # gold that is made from the XML differs from this TBF
    if any(map(format_of, files)) and not released:
        faults: list[FileError] = []
        entries = pair(files, find_sources(), faults)
        formats = {entry.annotations[0].format for entry in entries} or {format_of(path) or "" for path in files}
        name = " and ".join(format for format in FORMATS.values() if format in formats)
        return Part(name, entries=entries, sources=find_sources(), faults=faults)
    if casie := _casie_files(ending(".json")):
        return Part(CASIE, files=casie)
    if ecbplus := [path for path in files if _ECBPLUS_NAME.fullmatch(path.name)]:
        return Part(ECBPLUS, files=ecbplus, tables=[path for path in ending(".csv") if "sentence" in path.name.lower()])
    if tbf:
        return Part(TBF, files=tbf, tables=tables, sources=find_sources())
    for format, suffix in ((JSON_LINES, ".jsonl"), (PARQUET, ".parquet")):
        if collections := ending(suffix):
            return Part(format, files=collections)
    return None


def _gold_files(files: list[Path]) -> list[Path]:
    """A release has its gold with and without hoppers, and a user may keep a system's output beside the gold."""
    for word in ("hopper", "gold"):
        files = [path for path in files if word in path.name.lower()] or files
    return files


def _token_tables(files: list[Path], sources: Sources) -> list[Path]:
    """Those that are named after a source, which a table of entities is not."""
    return [path for path in files if re.sub(r"(?i)(\.txt)?\.tab$", "", path.name) in sources.by_id]


def _casie_files(files: list[Path]) -> list[Path]:
    """All the JSON of each folder that has any of CASIE's, so that a damaged file is refused and not passed over."""
    if not files:
        return []
    from pipeline.corpus.casie import is_casie

    return [path for siblings in by_folder(files).values() if any(map(is_casie, siblings)) for path in siblings]
