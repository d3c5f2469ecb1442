"""Language resources: conda-forge packages, pinned by version and checksum and fetched once for each user."""

import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from pipeline.errors import SluiceError
from pipeline.runtime.files import PARTIAL, remove

SETTING = "SLUICE_RESOURCES"


def resource_folder() -> Path:
    return Path(os.environ.get(SETTING) or user_cache_path("sluice")).expanduser().absolute()


@dataclass(frozen=True)
class Resource:
    package: str
    version: str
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
        """Download the package, check it, and keep the members that are not here yet."""
        import asyncio
        from tempfile import TemporaryDirectory

        from filelock import FileLock

        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path / ".lock"):
                for leftover in list(self.path.glob(f".*{PARTIAL}")):  # of a killed fetch, and perhaps gigabytes
                    remove(leftover)
                if self.exists():  # another run fetched it while this one waited
                    return
                with TemporaryDirectory(prefix=".", suffix=PARTIAL, dir=self.path) as unpacked:
                    asyncio.run(self._download(Path(unpacked)))
                    for member in map(Path, self.keep):
                        if not (kept := self.path / member.name).exists():
                            _protect(unpacked / member).rename(kept)
        except Exception as error:  # rattler's errors have no base class of their own
            raise SluiceError(
                f"{self} could not be fetched from conda-forge into {self.path}: {' '.join(str(error).split())}\n"
                f"Check the connection and the free space, or set {SETTING} to a folder that already holds it."
            ) from None

    async def _download(self, folder: Path) -> None:
        from rattler import Client, Gateway
        from rattler.package_streaming import download_and_extract

        gateway = Gateway(cache_dir=folder / ".index")
        found = await gateway.query(  # data only, whichever platform it is listed under
            ["conda-forge"], ["noarch", "linux-64"], [f"{self.package}=={self.version}"], recursive=False
        )
        checksum = bytes.fromhex(self.sha256)
        url = next((record.url for records in found for record in records if record.sha256 == checksum), None)
        if url is None:
            raise LookupError("the channel lists no build with the pinned checksum")
        received, _ = await download_and_extract(Client(), url, folder, checksum)
        if received != checksum:
            raise ValueError("the download does not have the pinned checksum")


def _protect(path: Path) -> Path:
    """Leave writing to the owner. Packages have group-writable files, which NLTK refuses to read."""
    for member in (path, *path.rglob("*")):
        member.chmod(member.stat().st_mode & ~0o022)
    return path
