"""The nightly regression: which suites there are, and how their stages are scheduled."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any, NamedTuple

import luigi

from pipeline.errors import SluiceError, unknown
from pipeline.regression import entities, events, slots
from pipeline.regression.night import Night, describe, format_verdict
from pipeline.regression.suite import Limits, Suite
from pipeline.regression.verdict import printable
from pipeline.runtime.cache import Cache
from pipeline.runtime.stage import in_order
from tasks.command import Command, NumberParameter, names_in, optional
from tasks.config import check_keys, check_task, config_files, sections
from tasks.entities import RunEDL
from tasks.processes import AlreadyTold, tied_to_the_run
from tasks.runs import RunTAC2015
from tasks.slots import RunSFV
from tasks.step import Plan, Step

DEFAULT_SUITE, TYPED_SUITE = "sample", "corpus"


class Job(NamedTuple):
    """A kind of suite: the task that plans it, that task's keys with their defaults, and its scores."""

    task: Callable[..., Any]
    suite: Callable[[Any, Limits, str], Suite]
    keys: dict[str, str]
    scores: Sequence[str]


_KEYS = {"corpus": "", "test_corpus": "", "encoding": "utf-8", "folds": "5", "seed": "0"}
_EVENT_KEYS = _KEYS | {"sources": "", "language": "en", "test_language": "", "systems": "lti1,linear"}
_ENTITY_KEYS = _KEYS | {"kb": "", "language": "", "systems": "illinois,linear"}
JOBS = {
    "events": Job(RunTAC2015, events.event_suite, _EVENT_KEYS, events.SCORES),
    "entities": Job(RunEDL, entities.entity_suite, _ENTITY_KEYS, entities.SCORES),
    "slots": Job(RunSFV, slots.slot_suite, _KEYS | {"systems": "relaxed,linear"}, slots.SCORES),
}


class NightlyRegression(Command):
    """Hold each suite against the accepted baseline, and fail if a score has fallen."""

    baseline: Any = luigi.Parameter(default="baseline.json", description="The file of accepted results")
    accept: Any = luigi.BoolParameter(description="Write tonight's results to the baseline")
    fresh: Any = luigi.BoolParameter(description="Recompute everything, and check the cache against that")
    suites: Any = optional("Some of the suites in luigi.cfg, with commas between them; without it, all")
    corpus: Any = optional("A labelled corpus to run in place of the suites")
    job: Any = optional("In place of each suite's own: events, entities or slots")
    kb: Any = optional("In place of each entity suite's own")
    test_corpus: Any = optional("In place of each suite's own")
    sources: Any = optional("In place of each suite's own")
    language: Any = optional("In place of each suite's own")
    test_language: Any = optional("In place of each suite's own")
    encoding: Any = optional("In place of each suite's own")
    systems: Any = optional("In place of each suite's own")
    folds: Any = optional("In place of each suite's own")
    seed: Any = optional("In place of each suite's own")
    tolerance: Any = optional("In place of each suite's own")

    def requires(self) -> list[Step]:
        """None, since the night must outlive a stage that fails. It is planned here, before Luigi forks."""
        with suppress(SluiceError, OSError):  # `run` meets it again, and reports it
            _ = self.night
        return []

    def run(self) -> None:
        night = self.night
        print(f"Configuration: {', '.join(map(str, config_files())) or 'no luigi.cfg, so the defaults'}")
        print(f"Baseline: {night.baseline}")
        for name, suite in self.planned.items():
            print(printable(f"Suite {name}: {getattr(suite, 'description', 'cannot be planned')}"), flush=True)
        with tied_to_the_run():
            verdicts = night.run(self.planned, self._is_expected)
        print("", *(f"{format_verdict(verdict)}\n" for verdict in verdicts), night.folder, sep="\n", flush=True)
        if failed := ", ".join(printable(verdict.suite) for verdict in verdicts if verdict.failures):
            raise SluiceError(f"The nightly failed in {failed}.{' Nothing was accepted.' if self.accept else ''}")

    @cached_property
    def night(self) -> Night:
        cache, suites = self.cache, (suite for suite in self.planned.values() if isinstance(suite, Suite))
        cache.claim(*(stage for suite in suites for stage in suite.stages.values()), task=self.task_family)
        return Night(cache, _build, Path(self.baseline).expanduser().absolute(), self.accept, self.fresh)

    @cached_property
    def planned(self) -> dict[str, Suite | Exception]:
        try:
            check_task(self)
            chosen = self._chosen()
        except SluiceError as error:
            return {"configuration": error}
        planned: dict[str, Suite | Exception] = {}
        for name, options in chosen.items():
            try:
                planned[name] = self._suite(name, options)
            except Exception as error:  # a family that cannot be imported, too
                planned[name] = error
        return planned

    def _chosen(self) -> dict[str, dict[str, str]]:
        configured = sections("suite") or {DEFAULT_SUITE: {}}
        if self.corpus and self.suites:
            raise SluiceError("--corpus runs in place of the suites. Give it or --suites, and not both.")
        if self.corpus:
            return {TYPED_SUITE: configured.get(TYPED_SUITE, {})}
        for name in (names := names_in(self.suites or "")):
            if name not in configured:
                raise unknown("suite", name, configured)
        return {name: configured[name] for name in names or configured}

    def _is_expected(self, suite: str) -> bool:
        return not (self.corpus or self.suites or suite == TYPED_SUITE or "configuration" in self.planned)

    def _suite(self, name: str, section: Mapping[str, str]) -> Suite:
        if (job := JOBS.get(kind := (self.job or section.get("job", "events")).strip().lower())) is None:
            raise unknown("job", kind, JOBS)
        check_keys(f"suite.{name}", section, ["job", *job.keys, *Limits.keys(job.scores)])
        typed = {key: str(value) for key in (*job.keys, "tolerance") if (value := getattr(self, key)) is not None}
        options = job.keys | {key.replace("-", "_"): value for key, value in section.items()} | typed
        numbers = {key: NumberParameter().parse(options[key]) for key in ("folds", "seed")}
        run = job.task(**{key: options[key] for key in job.keys} | numbers)
        run.complete()  # which makes it look at the files anew
        suite = job.suite(run.experiment, Limits.from_options(options), options["corpus"] or "the sample")
        _ = suite.recipes  # reads the code and the data, whose faults are this suite's alone
        return suite


class _WatchedPlan(Plan):
    """A plan whose steps leave the reason of a failure in a folder, since they fail in other processes."""

    failures: Path


@Step.event_handler(luigi.Event.FAILURE)
@Step.event_handler(luigi.Event.BROKEN_TASK)
def _leave_reason(step: Step, error: BaseException) -> None:
    if isinstance(step.plan, _WatchedPlan) and not isinstance(error, AlreadyTold):
        (step.plan.failures / step.stage.digest).write_text(printable(describe(error)), "utf-8")


def _build(suite: Suite, cache: Cache) -> None:
    if not (missing := [stage for stage in suite.stages.values() if not cache.has(stage)]):
        return
    plan = _WatchedPlan(cache, missing, suite.checks, force=False)
    with TemporaryDirectory(prefix="sluice-") as folder:
        plan.failures = Path(folder)
        # Even with one worker, a stage that crashes its process must not take the night with it.
        luigi.configuration.get_config().set("worker", "force_multiprocessing", "true")
        luigi.worker.fork_lock = Lock()  # Luigi held the old one when it forked this task, so it is never released
        luigi.build(plan.steps(), local_scheduler=True)
        if unbuilt := [node for node in in_order(*plan.gates, *missing) if not cache.has(node)]:
            for node in unbuilt:
                if (reason := plan.failures / node.digest).exists():
                    raise SluiceError(f"the stage {node} failed: {reason.read_text('utf-8')}")
            raise SluiceError(f"the process of the stage {unbuilt[0]} died.")
