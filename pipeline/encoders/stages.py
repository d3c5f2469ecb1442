"""The stages that fetch an encoder and read a corpus with it."""

import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pipeline.errors import FileError
from pipeline.runtime.stage import IN_PROCESS, Files, Shards, Stage

RUNNING = ("int8", "device", "threads")


def encoder(settings: Mapping[str, Any]) -> Stage:
    return pretrained("encoder", settings["encoder"], "fetch_encoder", depth=settings["depth"])


def pretrained(kind: str, name: str, fetcher: str, **settings: int) -> Stage:
    """One that is named is kept with the resources. A folder counts by its content."""
    function = f"pipeline.encoders.fetching:{fetcher}"
    if (folder := Path(name).expanduser()).is_dir():
        return Stage(kind, folder.name, function, {"source": _files(folder)}, settings)
    if folder.exists() or folder.is_absolute() or name.startswith("."):
        raise FileError(folder, f"is not a folder. Give the {kind}'s folder, or its name on Hugging Face.")
    return Stage(f"{kind}s", name, function, {}, {"source": name, **settings}, derived_resource=True)


def encoding(syntax: Stage, settings: Mapping[str, Any]) -> Stage:
    """A layer whose one column, `encoding`, holds each token's vector."""
    return Stage(
        "encode",
        syntax.label.removesuffix(" syntax"),
        "pipeline.encoders.vectors:encode",
        {"syntax": Shards(syntax), "encoder": encoder(settings)},
        running(settings),
        parallel_from=parallel_from(settings),
    )


def running(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: settings[name] for name in RUNNING}


def parallel_from(settings: Mapping[str, Any]) -> int:
    """Workers would each take their own threads, or their own share of a GPU's memory."""
    has_gpu = settings["device"] != "cpu" and shutil.which("nvidia-smi")
    return IN_PROCESS if settings["threads"] > 1 or has_gpu else 2


def _files(folder: Path) -> Files:
    paths = sorted(path for path in folder.absolute().iterdir() if path.is_file())
    return _as_changed(folder.absolute(), *((path, path.stat().st_ctime_ns, path.stat().st_size) for path in paths))


@cache
def _as_changed(folder: Path, *states: tuple[Path, int, int]) -> Files:
    """Many stages name an encoder, and its weights are digested once, until a file changes."""
    return Files(folder, [path for path, *_ in states])
