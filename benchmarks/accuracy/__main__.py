"""The headline scores on a test corpus, as a mean and a standard deviation over seeds."""

from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev
from tempfile import TemporaryDirectory

from benchmarks.commands import run_task, scores_of
from evaluation.experiment import HEADLINES, Headline, Results, mean_of
from evaluation.tables import format_table

TYPE_RECALL = Headline("Type recall", "end_to_end", ("nugget", "mention_type", "micro", "r"))
MEASURES = [*HEADLINES.values(), TYPE_RECALL]


def mean_and_spread(runs: Sequence[Results], system: str, headline: Headline) -> str | None:
    values = [mean_of(results[system]["test"]["by_fold"], headline) for results in runs]
    if None in values:  # the corpus has no realis
        return None
    return f"{fmean(values):.2f} ± {stdev(values):.2f}" if values[1:] else f"{values[0]:.2f}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--systems", default="lti1,linear", help="any systems, with commas between them")
    parser.add_argument("--seeds", type=int, default=3, help="how many, counted from seed 0")
    parser.add_argument("--output", type=Path, help="a lasting folder for the cache; without it, a temporary one")
    args = parser.parse_args()
    if args.seeds < 1:
        parser.error("--seeds must be 1 or more")
    with TemporaryDirectory() as temporary:
        options = ["--corpus", args.train.resolve(), "--test-corpus", args.test.resolve(), "--systems", args.systems]
        options += ["--output", args.output.resolve() if args.output else temporary]
        runs = [scores_of(run_task("RunTAC2015", *options, "--folds", 0, "--seed", seed)) for seed in range(args.seeds)]
    rows = [[system, *(mean_and_spread(runs, system, measure) for measure in MEASURES)] for system in runs[0]]
    title = f"Test F1 and type recall, mean ± standard deviation of {args.seeds} seeds"
    print(format_table(title, ["System", *(measure.title for measure in MEASURES)], rows))


if __name__ == "__main__":
    main()
