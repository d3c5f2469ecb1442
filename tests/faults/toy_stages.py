"""Stages that take no time. Files in the folder `controls` make them wait or die, and they note there who ran them."""

import os
import signal
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

SHARDS = 6


def obey(controls, name):
    (Path(controls) / f"began-{name}-{os.getpid()}").touch()
    while (Path(controls) / f"hold-{name}").exists():
        time.sleep(0.02)
    if (Path(controls) / f"die-{name}").exists():
        os.kill(os.getpid(), signal.SIGKILL)


def split(out):
    (out / "numbers").mkdir()
    for number in range(SHARDS):
        pq.write_table(pa.table({"n": [number]}), out / "numbers" / f"{number}.parquet", write_statistics=False)


def lexicon(out):
    (out / "offset").write_text("100")


def square(numbers, lexicon, controls):
    (number,) = read(numbers)
    obey(controls, f"square{number}")
    return pa.table({"n": [number**2 + int((lexicon / "offset").read_text())]})


def double(squares):
    return pa.table({"n": [2 * read(squares)[0]]})


def fold(out, doubles, number, controls):
    obey(controls, f"fold{number}")
    (out / "sum").write_text(str(sum(read(file)[0] for file in sorted(doubles.glob("*.parquet"))[number::2])))


def score(out, folds):
    (out / "sums").write_text(" ".join((folder / "sum").read_text() for folder in folds.values()))


def read(file):
    return pq.ParquetFile(file).read(use_threads=False)["n"].to_pylist()
