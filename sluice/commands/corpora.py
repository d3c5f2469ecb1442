"""The commands `convert` and `check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from sluice import corpora
from sluice.commands.options import Encoding, Sources

Language = Annotated[str, Option(help="Of the corpus, or the one to read of a release: en, es or zh.")]


def convert(
    corpus: Annotated[Path, Argument(help="A labelled corpus in any format.")],
    out: Annotated[Path, Option(help="The file or new folder to write.")],
    to: Annotated[
        str | None, Option(help="tbf, token-tbf, jsonl, parquet, brat or rich-ere.  [default: by suffix]")
    ] = None,
    sources: Sources = None,
    part: Annotated[corpora.Part, Option(help="Which data of a release that has both.")] = "training",
    language: Language = "en",
    encoding: Encoding = "utf-8",
) -> None:
    """Write a corpus in another format."""
    documents = corpora.convert(
        corpus, out=out, to=to, sources=sources, part=part, language=language, encoding=encoding
    )
    print(f"{out}: {sum(len(document.mentions) for document in documents)} nuggets in {len(documents)} documents")


def check(
    path: Annotated[Path, Argument(metavar="CORPUS_OR_FILE", help="A corpus, or a TBF file.")],
    sources: Sources = None,
    tokens: Annotated[Path | None, Option(metavar="DIR", help="The token tables of a token-style TBF file.")] = None,
    types: Annotated[Path | None, Option(metavar="FILE", help="The types that a TBF file may use, one a line.")] = None,
    language: Language = "en",
    encoding: Encoding = "utf-8",
) -> None:
    """Count a corpus or a submission, and list every fault in it."""
    from evaluation.report import counted
    from evaluation.tables import format_table
    from pipeline.corpus.submission import Submission

    found = corpora.check(path, sources=sources, tokens=tokens, types=types, language=language, encoding=encoding)
    if isinstance(found, Submission):
        rows = [["TBF", found.documents, found.mentions, found.hoppers]]
        notes = [f"Warning: {warning}" for warning in found.warnings]
    else:
        rows = [[part.layout, part.documents, part.mentions, part.hoppers] for part in found.parts]
        notes = [f"Repaired: {repair}" for repair in found.repairs]
    counts = format_table("", ["Data", "Documents", "Mentions", "Hoppers"], rows)
    print(*notes, *found.faults, counts, f"{counted(len(found.faults), 'fault')}.", sep="\n")
    raise Exit(1 if found.faults else 0)
