"""The sample corpus: invented, model-labelled documents, kept in notation and expanded to Rich ERE."""

from pathlib import Path

from pipeline.corpus.folders import RICH_ERE_SUFFIX
from pipeline.corpus.notation import read_notation
from pipeline.corpus.reading import input_files
from pipeline.runtime.files import write_text

SAMPLE = Path(__file__).with_name("sample")


def expand_sample(notation_folder: Path, out: Path) -> None:
    """Write each document of the folder into `out/source` and `out/ere`."""
    from pipeline.corpus.rich_ere import format_rich_ere  # finding the sample does not wait for lxml

    documents = [read_notation(path) for path in input_files(notation_folder)]
    for document in documents:
        write_text(out / "source" / f"{document.id}.txt", document.text)
        write_text(out / "ere" / f"{document.id}{RICH_ERE_SUFFIX}", format_rich_ere(document))
