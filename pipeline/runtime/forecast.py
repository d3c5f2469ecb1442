"""Which stages of an earlier command would run if it were typed again, and why."""

import json
import os
import subprocess
import sys
from pathlib import Path

from pipeline.errors import SluiceError
from pipeline.runtime.ledger import CONFIG_PATH, PLAN_ONLY, PROGRAMS, Entry
from pipeline.runtime.resources import resource_folder
from pipeline.runtime.snapshots import Snapshot


def forecast(entry: Entry, cache: Path) -> dict[str, list[str]]:
    """The reasons of each stage that the cache lacks."""
    today = _plan_again(entry)
    changes = today.changes_since(entry.snapshot)
    pending: dict[str, list[str]] = {}
    for name, recipe in today.stages.items():
        if any((root / recipe.location).exists() for root in (cache, resource_folder())):
            continue
        if name in changes:
            pending[name] = changes[name]
        elif recipe.location == entry.snapshot.stages[name].location:
            pending[name] = ["never finished, or pruned"]
        else:
            pending[name] = ["a changed stage upstream"]
    return pending


def _plan_again(entry: Entry) -> Snapshot:
    """Only the command itself knows what its corpus and its configuration now say, so it is asked."""
    if not entry.words or entry.words[0] not in PROGRAMS:
        raise SluiceError("Only a typed command can be planned again.")
    if not Path(entry.folder).is_dir():
        raise SluiceError("Its folder is gone.")
    environment = {name: value for name, value in os.environ.items() if name != CONFIG_PATH}
    environment |= {PLAN_ONLY: "1", "PYTHONPATH": os.pathsep.join(str(Path(path).absolute()) for path in sys.path)}
    environment |= {CONFIG_PATH: entry.config} if entry.config else {}
    command = [sys.executable, "-P", "-m", *entry.words]
    result = subprocess.run(command, cwd=entry.folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        raise SluiceError(f"It would fail: {result.stderr.strip().rpartition(os.linesep)[2]}")
    return Snapshot.from_json(json.loads(result.stdout.splitlines()[-1]))
