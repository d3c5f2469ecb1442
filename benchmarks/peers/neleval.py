"""Print neleval's counts for each folder's tables: `PACKAGES MEASURES FOLDER...`."""

import collections.abc
import io
import json
import os
import sys
from contextlib import redirect_stdout
from pathlib import Path

import numpy as np


def main(packages: str, measures: str, *folders: str) -> None:
    # neleval 3.1.1 uses three names that Python and numpy have since dropped.
    vars(collections).update(Sequence=collections.abc.Sequence, Mapping=collections.abc.Mapping)
    vars(np).update(int=int)
    sys.path.append(packages)
    from neleval.__main__ import main as neleval

    for folder in folders:
        os.chdir(folder)
        for side in ("gold", "system"):
            with Path(side).open("w") as file, redirect_stdout(file):
                neleval(["prepare-tac15", f"{side}.tab", "-x", "excluded.tsv"])
        with redirect_stdout(io.StringIO()) as table:
            neleval(["evaluate", "-g", "gold", "-f", "json", *(f"-m{name}" for name in measures.split(",")), "system"])
        print(json.dumps(json.loads(table.getvalue())))


if __name__ == "__main__":
    main(*sys.argv[1:])
