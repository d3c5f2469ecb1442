"""What a model folder says of itself, read with no heavy library."""

import json
from pathlib import Path
from typing import Any

from pipeline.errors import FileError
from pipeline.runtime.digests import file_digest
from pipeline.runtime.files import read_bytes

FORMAT = 1
MANIFEST = "model.json"
PROBE = "probe"
KEYS = {"system", "language", "resources", "fingerprints", "files"}


def checksums(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in sorted(folder.glob("*/*"))}


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a model whose files are all there and unchanged."""
    if not (path := folder / MANIFEST).is_file():
        raise FileError(folder, f"is not a Sluice model: it has no {MANIFEST}. Make one with `sluice train`.")
    try:
        manifest = json.loads(read_bytes(path))
        version = manifest["format"]
    except (ValueError, KeyError, TypeError):
        raise FileError(path, "is damaged, or is not Sluice's. Copy the model again, or train it again.") from None
    if version != FORMAT:
        raise FileError(folder, f"is a model of format {version}, and this release reads {FORMAT}. Upgrade Sluice.")
    if missing := KEYS - manifest.keys():
        raise FileError(path, f"lacks {', '.join(sorted(missing))}. Copy the model again, or train it again.")
    for name, checksum in manifest["files"].items():
        if not (folder / name).is_file() or file_digest(folder / name) != checksum:
            raise FileError(folder / name, "is missing or damaged. Copy the model again, or train it again.")
    return manifest
