"""Language resources: conda-forge packages, pinned by version and checksum and fetched once for each user."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from pipeline.errors import SluiceError
from pipeline.runtime.files import PARTIAL, remove

SETTING = "SLUICE_RESOURCES"
CHANNEL = "SLUICE_CHANNEL"  # the address of a mirror of conda-forge
PATIENCE = 60.0  # seconds for which a server may send nothing


def resource_folder() -> Path:
    return Path(os.environ.get(SETTING) or user_cache_path("sluice")).expanduser().absolute()


@dataclass(frozen=True)
class Resource:
    package: str
    version: str
    file: str  # within the channel
    sha256: str
    megabytes: int
    keep: tuple[str, ...]  # the files and folders that are used, each kept under its last name
    purpose: str = ""  # tells apart two choices of members from one package

    def __str__(self) -> str:
        return f"{self.package} {self.version}"

    @property
    def digest(self) -> str:
        return f"{self} {self.sha256[:12]} {self.purpose}".strip()

    @property
    def path(self) -> Path:
        return resource_folder() / f"{self.package}-{self.version}"

    def exists(self) -> bool:
        return all((self.path / Path(member).name).exists() for member in self.keep)

    def fetch(self) -> None:
        """Download the package, check it, and keep the members that are not here yet. Each appears whole."""
        from tempfile import TemporaryDirectory

        from filelock import FileLock

        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock"):
                for leftover in list(self.path.glob(f".*{PARTIAL}")):  # of a killed fetch
                    remove(leftover)
                if self.exists():  # another run fetched it while this one waited
                    return
                with TemporaryDirectory(prefix=".", suffix=PARTIAL, dir=self.path) as folder:
                    self._download(archive := Path(folder, Path(self.file).name))
                    self._unpack(archive, unpacked := Path(folder, "unpacked"))
                    for member in map(Path, self.keep):
                        if not (kept := self.path / member.name).exists():
                            _protect(unpacked / member).rename(kept)
        except Exception as error:  # the errors of the network and of archives share no class
            source = f"the mirror in {CHANNEL}" if os.environ.get(CHANNEL) else "conda-forge"
            cause = " ".join(str(error).split()).rstrip(".") or type(error).__name__
            raise SluiceError(
                f"{self} could not be fetched from {source} into {self.path}: {cause}.\n"
                f"Check the connection and the free space, and try again. {CHANNEL} can name a mirror, "
                f"and {SETTING} a folder that already holds it."
            ) from None

    def _download(self, archive: Path) -> None:
        import httpx2
        from rattler import Channel

        channel, checksum = os.environ.get(CHANNEL) or Channel("conda-forge").base_url, hashlib.sha256()
        address = f"{channel.strip().rstrip('/')}/{self.file}"
        with httpx2.stream("GET", address, timeout=PATIENCE, follow_redirects=True) as reply, archive.open("wb") as out:
            if not reply.is_success:  # httpx's own message would show any password in the address
                raise ConnectionError(f"the server answered {reply.status_code} {reply.reason_phrase} for {self.file}")
            for chunk in reply.iter_bytes():
                checksum.update(chunk)
                out.write(chunk)
        if checksum.hexdigest() != self.sha256:
            raise ValueError("the download does not have the pinned checksum")

    def _unpack(self, archive: Path, folder: Path) -> None:
        """Of a tar file, which may hold gigabytes, only the kept members are written."""
        import tarfile

        from rattler.package_streaming import extract

        if archive.suffix == ".conda":
            extract(archive, folder)
            return
        kept = tuple(f"{member}/" for member in self.keep)
        with tarfile.open(archive) as entries:
            for entry in entries:
                if f"{entry.name}/".startswith(kept) and (content := entries.extractfile(entry)):
                    (file := folder / entry.name).parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content.read())


def _protect(path: Path) -> Path:
    """Leave writing to the owner. NLTK refuses to read a group-writable file."""
    for member in (path, *path.rglob("*")):
        member.chmod(member.stat().st_mode & ~0o022)
    return path
