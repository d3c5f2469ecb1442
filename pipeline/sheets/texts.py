"""Texts that a Python program holds, as the lines of an input file."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from pipeline.corpus.articles import text_id
from pipeline.corpus.safe_json import Record
from pipeline.errors import SluiceError

Texts: TypeAlias = str | Iterable[str] | Mapping[str, str] | pd.DataFrame


def write_texts(texts: Texts, path: Path) -> None:
    seen, number = dict[str, int](), 0
    with path.open("w", encoding="ascii") as file:
        for number, record in enumerate(_records(texts), 1):
            if not isinstance(text := record.get("text"), str):
                raise SluiceError(f"Text {number} is {text!r:.60}, not a string. Make it one, or leave it out.")
            file.write(json.dumps(record if "id" in record else {"id": text_id(text, seen), **record}) + "\n")
    if not number:
        raise SluiceError("There are no texts. Give at least one.")


def _records(texts: Texts) -> Iterator[Record]:
    if isinstance(texts, str):
        if texts.strip(". ") and os.path.exists(texts):  # noqa: PTH110 (`Path.exists` raises on a long text)
            raise SluiceError(f'"{texts}" is a file or folder. Give Path("{texts}") to read it, or a list of texts.')
        texts = [texts]
    if isinstance(texts, Mapping):
        return ({"id": str(name), "text": text} for name, text in texts.items())
    frame = texts if isinstance(texts, pd.DataFrame) else pd.Series(texts, dtype=object).to_frame("text")
    if "text" not in frame.columns:
        raise SluiceError(
            f'The DataFrame has no column "text" beside {", ".join(map(str, frame.columns))}. Rename one.'
        )
    if "id" not in frame.columns and "index" not in frame.columns:
        frame = frame.assign(index=frame.index.to_list())
    return iter(
        json.loads(frame.to_json(orient="records", date_format="iso", double_precision=15, default_handler=str))
    )
