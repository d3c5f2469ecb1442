"""Writing a lexicon's text file, compressed as its suffix says."""

import bz2
import gzip
from pathlib import Path

from pipeline.runtime.files import atomic


def write_compressed(out: Path, text: str) -> None:
    content = text.encode()
    if out.suffix == ".gz":
        content = gzip.compress(content, mtime=0)
    elif out.suffix == ".bz2":
        content = bz2.compress(content)
    with atomic(out) as temporary:
        temporary.write_bytes(content)
