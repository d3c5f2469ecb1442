"""The ingest stage of each kind of entity input. Its output has the shards `documents` and `names`."""

from functools import cache
from pathlib import Path

from pipeline.corpus.findings import collected_repairs
from pipeline.corpus.sources import input_files
from pipeline.entities.formats.layout import find_layout
from pipeline.runtime.stage import Files, Stage

SAMPLE = Path(__file__).with_name("sample")
SAMPLE_KB = SAMPLE / "kb"  # plain tables


def entity_corpus(path: Path | None, *, label: str, language: str = "en", encoding: str = "utf-8") -> Stage:
    """A labelled corpus, or with no path the sample in that language."""
    if path is None:
        return in_notation(SAMPLE / language, language)
    with collected_repairs():  # the stage reports them
        layout = find_layout(path, encoding=encoding, language=language)
    settings = {
        "layout": "; ".join(map(str, layout.parts)) or layout.format,
        "encoding": encoding,
        "language": language,
    }
    inputs = {"corpus": Files(path, layout.members)}
    return Stage("ingest", label, "pipeline.entities.ingest:ingest_corpus", inputs, settings)


@cache
def in_notation(folder: Path, language: str = "en") -> Stage:
    inputs = {"notation": Files(folder, input_files(folder))}
    function = "pipeline.entities.ingest:ingest_notation"
    return Stage("ingest", f"sample {language}", function, inputs, {"language": language})


def entity_input(path: Path, *, mentions: Path | None = None, language: str = "en", encoding: str = "utf-8") -> Stage:
    """A user's documents, perhaps with a TAC table of the mentions to link."""
    inputs = {"source": Files(path, input_files(path))}
    inputs |= {"mentions": Files(mentions, [mentions])} if mentions else {}
    settings = {"encoding": encoding, "language": language}
    return Stage("ingest", "input", "pipeline.entities.ingest:ingest_input", inputs, settings)
