"""The record in each stage's folder: what made it, and a checksum that shows whether it is still as it was made."""

import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pipeline.errors import FileError
from pipeline.runtime.digests import digest, file_digests

RECORD = "_stage.json"  # pandas passes over names that begin with an underscore


def contents(folder: Path) -> dict[str, str]:
    """The digest of each file of an output. A hidden one is a file browser's."""
    files = [path for path in folder.rglob("[!.]*") if path.name != RECORD and path.is_file()]
    return dict(file_digests(folder, files))


def write_record(folder: Path, facts: Mapping[str, Any], seconds: float, files: Mapping[str, str]) -> None:
    record = {**facts, "seconds": seconds, "finished": time.time()}
    (folder / RECORD).write_text(json.dumps(record | {"checksum": digest([record, files])}))


def read_record(folder: Path) -> dict[str, Any]:
    return json.loads((folder / RECORD).read_bytes())


def is_intact(folder: Path) -> bool:
    try:
        record = dict(read_record(folder))
        return record.pop("checksum") == digest([record, contents(folder)])
    except (OSError, FileError, ValueError, KeyError, TypeError):
        return False
