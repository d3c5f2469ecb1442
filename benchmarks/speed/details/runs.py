"""Whole runs of the `luigi` command: from an empty cache, again, and after an edit."""

from collections.abc import Iterator

from benchmarks.commands import Run, scores_of, stages_built
from benchmarks.speed.output import Table
from benchmarks.speed.plain import PLAIN
from benchmarks.speed.workbench import PLAIN_ONLY, Workbench
from evaluation.experiment import HEADLINES
from pipeline.runtime.executor import cores

FAMILY = "governor"  # nuggets and realis both use it


def folds(bench: Workbench) -> Iterator[Table]:
    runs = {
        f"{PLAIN.name}, {cores()} cores": bench.first_run,
        f"{PLAIN.name}, one core": bench.luigi(*PLAIN_ONLY, "--workers", 1, output="one-core", pinned=True),
        f"lti1 in full, {cores()} cores": bench.luigi("--systems", "lti1", output="full"),
    }
    scores = {name: found["folds"]["mean"] for name, run in runs.items() for found in scores_of(run).values()}
    runs["Peer"], scores["Peer"] = bench.peer, bench.peer_report["f1"]
    rows = [
        [name, run.seconds, run.seconds / bench.peer.seconds, run.megabytes, *map(scores[name].get, HEADLINES)]
        for name, run in runs.items()
    ]
    header = ["Run", "Seconds", "Of the peer's", "Peak MB", *(headline.title for headline in HEADLINES.values())]
    title = "Five folds from an empty cache, with F1. Sluice also trains a sixth model, on all the data"
    yield Table(title, header, rows)
    yield Table("The peer's phases", ["Phase", "Seconds"], bench.peer_report["seconds"].items())


def again(bench: Workbench) -> Iterator[Table]:
    first, second = bench.first_run, bench.run_plain()
    rows = [[name, run.seconds, len(stages_built(run))] for name, run in (("First", first), ("Again", second))]
    yield Table("The same command again", ["Run", "Seconds", "Stages built"], rows)


def edit(bench: Workbench) -> Iterator[Table]:
    rows = []
    for systems, options in {"default": (), "lti1": ("--systems", "lti1"), "linear": ("--systems", "linear")}.items():
        bench.luigi(*options)
        with (bench.source / "features" / "token" / f"{FAMILY}.py").open("a") as family:
            family.write(f'    yield feature("relation+head_tag for {systems}", tokens.relation, head.tag)\n')
        run = bench.luigi(*options)
        check_only_the_family_was_redone(run)
        rows.append([systems, run.seconds, len(stages_built(run))])
    title = f"After adding a feature to {FAMILY}; no annotation or other family was redone"
    yield Table(title, ["Systems", "Seconds", "Stages built"], rows)


def check_only_the_family_was_redone(run: Run) -> None:
    early = [stage for stage in stages_built(run) if stage.kind in ("ingest", "annotate", "features")]
    if not early or not all(stage.label.endswith(f" {FAMILY}") for stage in early):
        raise SystemExit(f"An edit should redo {FAMILY} and no other family or annotation, but it redid {early}.")
