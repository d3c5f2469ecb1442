"""What the tasks that rebuild shipped weights have in common."""

import json
from pathlib import Path

from pipeline.errors import FileError
from pipeline.models import copy_output
from pipeline.runtime.stage import Files


def input_file(path: Path, options: str) -> Files:
    if not (path := path.expanduser()).is_file():
        raise FileError(path, f"is not a file. Check {options}.")
    return Files(path, [path])


def install(folder: Path, trained: Path, *scored: Path) -> None:
    """Copy a training's output to the folder, and print any scores."""
    copy_output(trained, folder := folder.expanduser())
    for result in scored:
        for measure, value in json.loads((result / "scores.json").read_text()).items():
            print(f"{measure:22}{value:6.2f}")
    print(folder)
