"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Encoder = Annotated[str | None, Option(help="For the neural system: a Hugging Face name, or a folder.")]
Encoding = Annotated[str, Option(help="The encoding of the text files.")]
Sources = Annotated[Path | None, Option(metavar="DIR", help="The source texts, where they lie apart from the labels.")]
Workers = Annotated[int | None, Option(help="How many processes to use.  [default: all cores]")]
CacheFolder = Annotated[Path | None, Option(help="Keep each stage's output, text included, in this folder.")]
