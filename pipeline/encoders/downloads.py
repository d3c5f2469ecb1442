"""Noticing a broken download from Hugging Face."""

import hashlib
import re
from pathlib import Path

CHECKSUM = "[0-9a-f]{40}|[0-9a-f]{64}"


def cause_of(error: BaseException) -> str:
    """transformers reports a broken transfer as a missing file, with the true error beneath."""
    from httpx2 import TransportError

    beneath: BaseException | None = error
    while beneath and not isinstance(beneath, TransportError):
        beneath = beneath.__cause__
    said = f"the download failed: {beneath}" if beneath else str(error)
    return said.strip().partition("\n")[0].rstrip(":. ") or type(error).__name__


def refuse_damaged_files(name: str) -> None:
    """The hub's client names each file by its checksum, but checks only the size, and would keep a wrong one."""
    from huggingface_hub import constants
    from huggingface_hub.file_download import repo_folder_name

    blobs = Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=name, repo_type="model")).glob("blobs/*")
    if damaged := [blob for blob in blobs if re.fullmatch(CHECKSUM, blob.name) and not _is_intact(blob)]:
        for blob in damaged:
            blob.resolve().unlink()
            blob.unlink(missing_ok=True)  # if it was a link
        raise ValueError("a download did not have its checksum, and was removed. Try again")


def _is_intact(blob: Path) -> bool:
    """The checksum is of the content alone, or with git's header before it."""
    algorithm = hashlib.sha256 if len(blob.name) == 64 else hashlib.sha1
    for header in (b"", b"blob %d\0" % blob.stat().st_size):
        with blob.open("rb") as file:
            if hashlib.file_digest(file, algorithm(header).copy).hexdigest() == blob.name:
                return True
    return False
