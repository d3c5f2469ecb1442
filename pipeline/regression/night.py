"""One night: run each suite, judge or accept it, and leave the records."""

import time
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from evaluation.report import counted, listed
from evaluation.tables import format_table
from pipeline.errors import SluiceError, explain
from pipeline.regression.baseline import read_baseline, write_baseline
from pipeline.regression.history import append_night, read_history, slower_stages
from pipeline.regression.judging import changed_recipes, judge
from pipeline.regression.junit import format_junit
from pipeline.regression.suite import Outcome, Suite
from pipeline.regression.verdict import Check, Verdict, printable
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import PARTIAL, remove, write_text

HISTORY, JUNIT, TREND, MENTIONS = "history.jsonl", "junit.xml", "trend.html", "mentions.txt"


@dataclass(frozen=True)
class Night:
    cache: Cache
    build: Callable[[Suite, Cache], None]  # raises if a stage fails
    baseline: Path
    accept: bool = False
    fresh: bool = False

    @property
    def folder(self) -> Path:
        return self.cache.folder.parent / "nightly"

    def run(self, suites: Mapping[str, Suite | Exception], is_expected: Callable[[str], bool]) -> list[Verdict]:
        """`suites` has the error of any that could not be planned. `is_expected` says which others may not be gone."""
        remove(self.folder / JUNIT)  # a killed night must not show the last one's pass
        accepted, fault = self._accepted()
        verdicts = [self._verdict(name, suite, accepted, fault) for name, suite in suites.items()]
        gone = [name for name in accepted if name not in suites and is_expected(name)]
        if not self.accept:
            failure = "is in the baseline, but no longer configured. Restore it, or --accept."
            verdicts += [Verdict(name, checks=[Check("suite", failure)]) for name in gone]
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / ".lock"):
            if self.accept and not any(verdict.failures for verdict in verdicts):
                self._accept(verdicts, gone)
            self._record(verdicts)
        return verdicts

    def _accepted(self) -> tuple[dict[str, Outcome], str]:
        try:
            return read_baseline(self.baseline), ""
        except SluiceError as error:
            return {}, str(error)

    def _verdict(self, name: str, suite: Suite | Exception, accepted: Mapping[str, Outcome], fault: str) -> Verdict:
        started, verdict = time.time(), Verdict(name)
        try:
            if isinstance(suite, Exception):
                raise suite
            outcome = self._measure(verdict, suite)
            if not self.accept:
                lacking = f"{self.baseline} lacks this suite. Add it with --accept."
                verdict.checks.append(Check("baseline", "" if name in accepted else fault or lacking))
                if name in accepted:
                    judge(verdict, suite, outcome, accepted[name], self.cache)
                if slower := list(slower_stages(verdict, read_history(self.folder / HISTORY), suite.limits.slowdown)):
                    verdict.notes.append("\n  ".join(["Much slower on this machine:", *slower]))
        except Exception as error:  # whatever stops a suite is its failure, and the others go on
            verdict.outcome = None
            verdict.checks.append(Check("suite", f"could not run: {describe(error)}"))
            if name in accepted and isinstance(suite, Suite):
                verdict.notes += changed_recipes(suite.recipes, accepted[name].recipes)
        verdict.seconds = time.time() - started
        return verdict

    def _measure(self, verdict: Verdict, suite: Suite) -> Outcome:
        verdict.digests = {name: run.stage.digest for name, run in suite.runs.items()}
        if not self.fresh:  # which reports damage, and so must not mend it
            self.cache.missing(*suite.stages.values())
        self.build(suite, self.cache)
        verdict.outcome = outcome = suite.outcome(self.cache)
        verdict.checks.append(Check("suite"))
        verdict.times = _times(suite, self.cache)
        if self.fresh:
            with self.cache.scratch() as scratch:
                self.build(suite, scratch)
                verdict.times = _times(suite, scratch)
                verdict.checks.append(self._against(scratch, suite, outcome))
        return outcome

    def _against(self, scratch: Cache, suite: Suite, outcome: Outcome) -> Check:
        stale = [name for name, stage in suite.stages.items() if scratch.output_digest(stage) != outcome.outputs[name]]
        if not stale:
            return Check("cache")
        first = self.cache.path(suite.stages[stale[0]])
        failure = (
            f"differs from a fresh run in {listed(stale, 'stage')}. The first is {first}: "
            "it is damaged, is not repeatable, or reads something that its digest leaves out."
        )
        return Check("cache", failure)

    def _accept(self, verdicts: list[Verdict], gone: Collection[str]) -> None:
        others = {name: outcome for name, outcome in self._accepted()[0].items() if name not in gone}
        try:
            write_baseline(self.baseline, others | {each.suite: each.outcome for each in verdicts if each.outcome})
            failure = ""
        except (SluiceError, OSError) as error:
            failure = describe(error)
        for verdict in verdicts:
            verdict.accepted = not failure
            verdict.checks.append(Check("baseline", failure))

    def _record(self, verdicts: list[Verdict]) -> None:
        from pipeline.regression.trend import format_trend

        for leftover in list(self.folder.glob(f".*{PARTIAL}")):  # of a killed night
            remove(leftover)
        append_night(self.folder / HISTORY, verdicts)
        write_text(self.folder / JUNIT, format_junit(verdicts))
        lines = (f"{verdict.suite}: {line}" for verdict in verdicts for line in verdict.changed_mentions)
        write_text(self.folder / MENTIONS, "".join(f"{printable(line)}\n" for line in lines))
        write_text(self.folder / TREND, format_trend(read_history(self.folder / HISTORY)))


def format_verdict(verdict: Verdict) -> str:
    heading = f"Suite {verdict.suite}: {verdict.status} ({counted(len(verdict.checks), 'check')})"
    return "\n\n".join([printable(heading), *_score_table(verdict), *verdict.paragraphs])


def describe(error: BaseException) -> str:
    """A user's mistake as it is told, and a fault in code with its place."""
    if message := explain(error):
        return message
    places = [f" ({frame.filename}, line {frame.lineno})" for frame in traceback.extract_tb(error.__traceback__)]
    return f"{type(error).__name__}: {error}{''.join(places[-1:])}"


def _score_table(verdict: Verdict) -> Iterator[str]:
    if verdict.outcome:
        names = list(dict.fromkeys(name for scores in verdict.outcome.scores.values() for name in scores))
        rows = [[run, *map(scores.get, names)] for run, scores in verdict.outcome.scores.items()]
        yield printable(format_table("", ["Run", *names], rows))


def _times(suite: Suite, cache: Cache) -> dict[str, float]:
    return {name: round(cache.record(stage)["seconds"], 2) for name, stage in suite.stages.items()}
