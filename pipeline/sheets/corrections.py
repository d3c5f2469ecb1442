"""The ingest stage of a sheet that an analyst has corrected."""

from pathlib import Path

from pipeline.corpus.csv_rows import SUFFIXES, WORKBOOK_SUFFIXES, refuse_workbook
from pipeline.corpus.sources import input_files
from pipeline.ontologies import load_ontology
from pipeline.runtime.stage import Files, Stage


def is_sheet(path: Path) -> bool:
    """Whether this is named as a spreadsheet saves its files."""
    return path.suffix.lower() in (*SUFFIXES, *WORKBOOK_SUFFIXES, ".txt") and not path.is_dir()


def corrections_corpus(sheet: Path, source: Path, encoding: str = "utf-8", ontology: str | Path | None = None) -> Stage:
    """The documents of `source` that have marked rows. Their other events are unknown, not absent.

    Its `mentions` are the rows marked right, changed or added. Its `counterexamples.parquet` holds those marked wrong,
    and what the changed ones said before. With an `ontology`, other types than its own are refused.
    """
    refuse_workbook(sheet)
    inputs = {"sheet": Files(sheet, [sheet]), "source": Files(source, input_files(source))}
    types = [each.name for each in load_ontology(ontology).types] if ontology else None
    settings = {"encoding": encoding, "types": types}
    return Stage("ingest", sheet.stem, "pipeline.sheets.reading:ingest_corrections", inputs, settings)
