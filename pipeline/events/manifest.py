"""What a model folder says of itself, read with no heavy library."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from pipeline.errors import FileError
from pipeline.runtime.digests import digest, file_digest
from pipeline.runtime.files import read_bytes

FORMAT = 1
MANIFEST = "model.json"
PROBE = "probe"
CALIBRATION = "calibration"
COMMANDS = {"events": "sluice", "entities": "sluice entities", "slots": "sluice slots"}  # that train each job's models
DAMAGED = "is missing or damaged. Copy the model again, or train it again."


def checksums(folder: Path) -> dict[str, str]:
    return {path.relative_to(folder).as_posix(): file_digest(path) for path in sorted(folder.glob("*/*"))}


def write_manifest(folder: Path, facts: dict[str, Any]) -> None:
    manifest = {"format": FORMAT, **facts, "files": checksums(folder)}
    (folder / MANIFEST).write_text(json.dumps({**manifest, "checksum": digest(manifest)}, indent=1))


def has_confidences(manifest: dict[str, Any]) -> bool:
    return any(name.startswith(f"{CALIBRATION}/") for name in manifest["files"])


def holds_only_a_model(folder: Path) -> bool:
    """Whether the folder is a model, of any format and perhaps damaged, with no file of the user's in it."""
    try:
        manifest = json.loads(read_bytes(folder / MANIFEST))
        own = {MANIFEST, *manifest["files"]} if "fingerprints" in manifest else set()
    except (FileError, ValueError, KeyError, TypeError, RecursionError):
        return False
    files = (path for path in folder.rglob("*") if not path.is_dir() and path.name != ".DS_Store")
    return all(path.relative_to(folder).as_posix() in own for path in files)


def read_manifest(folder: Path, job: str = "events") -> dict[str, Any]:
    """The manifest of a model whose files are all there and unchanged."""
    if not (path := folder / MANIFEST).is_file():
        raise FileError(folder, f"is not a Sluice model: it has no {MANIFEST}. Make one with `{COMMANDS[job]} train`.")
    try:
        manifest = json.loads(read_bytes(path))
        version = int(manifest["format"])
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise FileError(path, "is damaged, or is not Sluice's. Copy the model again, or train it again.") from None
    if version != FORMAT:
        fix = "Upgrade Sluice" if version > FORMAT else "Train it again"
        raise FileError(folder, f"is a model of format {version}, and this release reads {FORMAT}. {fix}.")
    if manifest.pop("checksum", None) != digest(manifest):
        raise FileError(path, DAMAGED)
    if (own := manifest.get("job", "events")) != job:
        raise FileError(folder, f"is a model for {own}, not for {job}. Make one with `{COMMANDS[job]} train`.")
    for name, checksum in manifest["files"].items():
        if not (folder / name).is_file() or file_digest(folder / name) != checksum:
            raise FileError(folder / name, DAMAGED)
    return manifest


def refuse_other_features(folder: Path, then: Mapping[str, str], now: Mapping[str, str]) -> None:
    """Fingerprints are keyed by their family, perhaps after what it serves."""
    if changed := sorted({key.rpartition(" ")[2] for key in then if now.get(key) != then[key]}):
        problem = f"was trained on other features: {', '.join(changed)} has changed since."
        raise FileError(folder, f"{problem} Train it again, or restore the family and give the new version a new name.")


def refuse_other_resources(folder: Path, then: Iterable[str], now: Iterable[str]) -> None:
    if missing := sorted(set(then) - set(now)):
        problem = f"was trained with {', '.join(missing)}, and another is in use now."
        raise FileError(folder, f"{problem} Restore it, or train again.")
