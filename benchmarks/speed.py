"""Sluice's speed beside the peer's, measured in one run. Give it an idle Linux machine."""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import speed_crf, speed_features, speed_runs
from benchmarks.workbench import Workbench
from pipeline.errors import SluiceError

# In the order of running: `folds` needs the cache empty and this process small, and `again` the source unedited.
MEASUREMENTS = {
    "folds": speed_runs.folds,
    "again": speed_runs.again,
    "edit": speed_runs.edit,
    "features": speed_features.extraction,
    "crf": speed_crf.training,
}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", choices=MEASUREMENTS, action="append", help="may be given more than once")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        bench = Workbench(args.corpus.resolve(), Path(folder))
        try:
            for name, measure in MEASUREMENTS.items():
                if not args.only or name in args.only:
                    print(measure(bench), end="\n\n", flush=True)
        except SluiceError as error:
            raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
