"""Times each feature through Luigi, the command line and Python, on one document, a usual corpus and ten times that.

Give it an idle Linux machine. With no --only it runs `cases`, and `scale` too unless --sizes or --interfaces is given.
A name also selects those that start with it and a hyphen. The neural cases run only when they are named.
"""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import fill

from benchmarks.commands import ROOT, run
from benchmarks.speed import scale
from benchmarks.speed.cases import CASES, WARM_UPS
from benchmarks.speed.details import (
    ablate,
    clusters,
    crf,
    default,
    entity_scorer,
    entity_tagger,
    features,
    hoppers,
    nil,
    report,
    runs,
    scorer,
    slot_filter,
)
from benchmarks.speed.interfaces import INTERFACES, SIZES
from benchmarks.speed.output import Output
from benchmarks.speed.runner import Runner
from benchmarks.speed.workbench import Workbench
from pipeline.errors import SluiceError

SCALE = {"scale-growth": scale.growth, "scale-workers": scale.workers, "scale-script": scale.script}
# In the order of running: `default` needs the shared cache empty, and `again` the source unedited.
DETAILS = {
    "folds": runs.folds,
    "again": runs.again,
    "report": report.opening,
    "default": default.default,
    "ablate": ablate.ablate,
    "edit": runs.edit,
    "features": features.extraction,
    "crf": crf.training,
    "hoppers": hoppers.hoppers,
    "scorer": scorer.scorer,
    "entity-scorer": entity_scorer.entity_scorer,
    "entity-tagger": entity_tagger.tagging,
    "nil": nil.clustering,
    "slot-filter": slot_filter.slot_filter,
    "clusters": clusters.clusters,
}
SETS = {"cases": [case.feature for case in CASES if not case.opt_in], "scale": [*SCALE], "details": [*DETAILS]}
NAMES = [*(case.feature for case in CASES), *SCALE, *DETAILS]


def named(name: str) -> list[str]:
    return SETS.get(name) or [each for each in NAMES if f"{each}-".startswith(f"{name}-")]


def parse_options() -> Namespace:
    listed = SETS | {"neural": named("neural")}
    names = "\n".join(fill(f"{name}: {', '.join(own)}", 100, break_on_hyphens=False) for name, own in listed.items())
    parser = ArgumentParser("python -m benchmarks.speed", None, __doc__, names, [], RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("corpora", type=Path, help="a folder with events/, entities/, slots/ and kb/; see docs/benchmarks.md")
    add("--only", nargs="+", action="extend", metavar="NAME", help="features or groups, of those below")
    add("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    add("--sizes", nargs="+", choices=SIZES, default=SIZES)
    add("--peer-sizes", nargs="*", choices=SIZES, default=["usual"], help="at which peers run too (usual)")
    add("--work", type=Path, metavar="DIR", help="keeps the inputs and models for later calls")
    add("--prepare", action="store_true", help="only fill --work, for which the machine need not be idle")
    add("--jsonl", type=Path, metavar="FILE", help="append each row to this file")
    add = parser.add_argument_group("scale").add_argument
    add("--documents", type=int, default=2_000, help="for scale-growth and scale-workers (%(default)s)")
    add("--large", type=int, default=20_000, help="for scale-growth (%(default)s)")
    add("--script-documents", type=int, default=500, help="for scale-script (%(default)s)")
    add("--no-model", action="store_true", help="the default extractor in place of `linear`")
    add("--format", choices=("csv", "tbf"), default="csv")
    add = parser.add_argument_group("details").add_argument
    add("--neleval", type=Path, metavar="DIR", help="for entity-scorer: `pip install --no-deps --target DIR neleval`")
    add("--mentions", type=int, default=100_000, help="for entity-scorer and nil (%(default)s)")
    add("--responses", type=int, default=slot_filter.RESPONSES, help="for slot-filter (%(default)s)")
    add("--words", type=int, default=1_000_000, help="for clusters (%(default)s)")
    options = parser.parse_args()
    if unknown := [name for name in options.only or () if not named(name)]:
        parser.error(f"nothing is named {unknown[0]}. The names are:\n{names}")
    if not options.corpora.is_dir():
        parser.error(f"{options.corpora} is not a folder")
    if options.prepare and not options.work:
        parser.error("--prepare needs --work")
    if not 1 < options.documents < options.large:
        parser.error("--documents must be above 1 and below --large")
    return options


def measure(bench: Workbench, names: Sequence[str]) -> list[str]:
    """What failed."""
    cases, runner = [case for case in CASES if case.feature in names], Runner(bench)
    runner.prepare(cases)
    if at_scale := SCALE.keys() & names:
        scale.prepare(bench)
    if cases or at_scale:
        print("Warming up", file=sys.stderr)
        folder = bench.work / "warm-up" / ROOT.relative_to(ROOT.anchor)  # each checkout has kernels of its own
        folder.mkdir(parents=True, exist_ok=True)
        for command in WARM_UPS:
            run(command.words(bench, 1), folder=folder)
    if bench.options.prepare:
        return []
    output = Output(bench.options.jsonl)
    if cases:
        output.show("cases", runner.table(cases))
    for name, tables in (SCALE | DETAILS).items():
        try:
            for table in tables(bench) if name in names else ():
                output.show(name, table)
        except SystemExit as error:
            print(error, file=sys.stderr)
            runner.failed.append(name)
    return runner.failed


def main() -> None:
    options = parse_options()
    is_narrowed = (options.sizes, options.interfaces) != (SIZES, INTERFACES)
    names = [
        each for name in options.only or (["cases"] if is_narrowed else ["cases", "scale"]) for each in named(name)
    ]
    with TemporaryDirectory() as folder:
        (work := (options.work or Path(folder, "work")).resolve()).mkdir(parents=True, exist_ok=True)
        try:
            failed = measure(Workbench(options.corpora.resolve(), work, Path(folder), options), names)
        except SluiceError as error:
            raise SystemExit(str(error)) from None
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
