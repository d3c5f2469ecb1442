"""Sluice's speed beside the peer's, measured in one run. Give it an idle Linux machine."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import (
    speed_ablate,
    speed_crf,
    speed_default,
    speed_extract,
    speed_features,
    speed_hoppers,
    speed_runs,
    speed_train,
)
from benchmarks.workbench import Workbench
from pipeline.errors import SluiceError

# In the order of running: `default` needs the shared cache empty, and `again` and `extract` the source unedited.
MEASUREMENTS = {
    "folds": speed_runs.folds,
    "again": speed_runs.again,
    "default": speed_default.default,
    "extract": speed_extract.extract,
    "train": speed_train.train,
    "ablate": speed_ablate.ablate,
    "edit": speed_runs.edit,
    "features": speed_features.extraction,
    "crf": speed_crf.training,
    "hoppers": speed_hoppers.hoppers,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("held_out", type=Path, nargs="?", help="a labelled corpus of other documents, for `extract`")
    parser.add_argument("--only", choices=MEASUREMENTS, action="append", help="may be given more than once")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        bench = Workbench(args.corpus.resolve(), Path(folder), args.held_out and args.held_out.resolve())
        try:
            for name, measure in MEASUREMENTS.items():
                if not args.only or name in args.only:
                    print(measure(bench), end="\n\n", flush=True)
        except SluiceError as error:
            raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
