"""`Ablate` on `linear` after a run of it, which should cost its trainings and little else."""

from collections import defaultdict
from collections.abc import Iterator

from benchmarks.commands import stages_built
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench


def ablate(bench: Workbench) -> Iterator[Table]:
    bench.luigi("--systems", "linear")
    run, by_kind = bench.luigi("--system", "linear", task="Ablate"), defaultdict(list)
    for stage in stages_built(run):
        by_kind[stage.kind].append(stage.seconds)
    if "features" in by_kind:
        raise SystemExit(f"An ablation should extract nothing, but {len(by_kind['features'])} features stages ran.")
    rows = [[kind, len(seconds), sum(seconds)] for kind, seconds in by_kind.items()]
    title = "Ablate on linear after a run; no features stage ran. Stages overlap"
    yield Table(title, ["Kind", "Stages", "Seconds"], [*rows, ["Wall time", None, run.seconds]])
