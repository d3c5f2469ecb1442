"""What the model folders of events, entities and slots have in common, besides their manifest."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from pipeline.events.manifest import PROBE
from pipeline.runtime.files import atomic, remove


def copy_output(source: Path, target: Path) -> None:
    """A stage's output without the cache's own records, beside whatever `target` holds."""
    target.mkdir(parents=True, exist_ok=True)
    for path in source.glob("[!_]*"):  # `copytree` would go on after a full disk, and list every file
        (copy_output if path.is_dir() else shutil.copyfile)(path, target / path.name)


def copy_model(source: Path, target: Path) -> None:
    """An earlier model goes only when its successor is whole."""
    with atomic(target) as temporary:
        copy_output(source, temporary)
        remove(target)


def write_probe(model: Path, tables: Mapping[str, Path]) -> None:
    """A model keeps a fixed text as it was annotated, so that a fingerprint depends on a family's code alone."""
    from pipeline.runtime.parquet import read_table, write_table

    (model / PROBE).mkdir()
    for name, table in tables.items():
        write_table(model / PROBE / f"{name}.parquet", read_table(table))


def probe_tables(model: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted((model / PROBE).glob("*.parquet"))}
