"""The commands `cache` and `resources`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pipeline.errors import SluiceError
from sluice import cache as verbs


def cache(
    folder: Annotated[Path, Argument(help="A run's --output or --cache.")] = Path("output"),
    last: Annotated[int, Option(min=0, help="Say what would run again for this many of the last commands.")] = 3,
    prune: Annotated[bool, Option("--prune", help="Remove what no command needs.")] = False,
    max_size: Annotated[str | None, Option(metavar="SIZE", help="Prune only down to this size, such as 2GB.")] = None,
    keep: Annotated[int, Option(help="How many of the last commands count as needing their stages.")] = (
        verbs.KEPT_COMMANDS
    ),
) -> None:
    """Show what a cache holds and what will run again, or prune it."""
    if prune or max_size is not None:
        print(*_prune(folder, max_size, keep), sep="\n")
    else:
        print(_usage(folder, keep), *_forecasts(folder, last), sep="\n\n")


def resources(
    language: Annotated[str, Option(help="With es or zh, what that language needs too.")] = "en",
    neural: Annotated[bool, Option("--neural", help="The encoders and translator of the neural systems too.")] = False,
) -> None:
    """Fetch what is missing for working offline, and list it all."""
    for name, folder in verbs.resources(language=language, neural=neural, progress=True).items():
        print(f"{name}\t{folder}")


def _usage(folder: Path, keep: int) -> str:
    from evaluation.tables import format_table

    kinds: dict[str, tuple[int, ...]] = dict(verbs.cache_usage(folder, keep=keep))
    kinds["Total"] = tuple(map(sum, zip((0, 0, 0), *kinds.values(), strict=True)))
    rows = [[kind, outputs, _size(size), _size(unneeded)] for kind, (outputs, size, unneeded) in kinds.items()]
    return format_table("", ["Kind", "Outputs", "Size", "Unneeded"], rows)


def _forecasts(folder: Path, last: int) -> Iterator[str]:
    from evaluation.report import counted
    from pipeline.runtime.forecast import forecast
    from pipeline.runtime.ledger import Ledger
    from pipeline.runtime.snapshots import format_reasons
    from pipeline.runtime.storage import find_cache

    found = find_cache(folder)
    for entry in islice(Ledger(found).entries(), last):
        try:
            pending = forecast(entry, found)
            lines = [f"{counted(len(pending), 'stage')} will run:" if pending else "Nothing will run again."]
            lines += [f"  {reason}" for reason in format_reasons(pending)]
        except SluiceError as error:
            lines = [str(error)]
        yield "\n  ".join([f"{entry.title}  (in {entry.folder})", *lines])


def _prune(folder: Path, max_size: str | None, keep: int) -> Iterator[str]:
    limit = 0 if max_size is None else verbs.parse_size(max_size)
    pruned = verbs.prune_cache(folder, max_size=limit, keep=keep)
    yield f"Freed {_size(pruned.freed)}; {_size(pruned.left)} is left."
    if pruned.running:
        yield "A command is running, so its stages and the stored shards were spared."
    if max_size is not None and pruned.left > limit:
        yield f"That is over {max_size}: the rest is models, or is in use. A lower --keep spares fewer commands."


def _size(size: int) -> str:
    unit = next((unit for unit, scale in reversed(verbs.UNITS.items()) if size >= scale), "")
    return f"{size / verbs.UNITS[unit]:.1f} {unit.upper()}B" if unit else f"{size} B"
