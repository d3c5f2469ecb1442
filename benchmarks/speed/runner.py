"""Times the cases."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from benchmarks.commands import CommandError, Run, run
from benchmarks.speed.interfaces import Case, Command
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench

BRIEF = 0.7  # seconds. A quicker command runs three times, and the median counts
TITLE = """Seconds include start-up. Peak MB is the largest process's. F1 is of nugget types.
Growth is from usual to large, which is ten times the work.
Size "least" is the smallest input of a feature that cannot run on one document"""
WIDTHS = {"Feature": 19, "Interface": 0, "Size": 5, "Input": 15, "Seconds": 0, "CPU s": 7, "Peak MB": 0, "Growth": 0}
WIDTHS |= {"MB growth": 0, "F1": 6, "Peer s": 0, "Times as fast": 0, "Peer F1": 0}


class Timed(NamedTuple):
    run: Run
    folder: Path
    f1: float | None


@dataclass
class Runner:
    bench: Workbench
    done: dict[tuple[Command, int], Timed] = field(default_factory=dict)
    failed: list[str] = field(default_factory=list)

    def time(self, command: Command, count: int) -> Timed:
        """Each runs once for a count, however many rows need it."""
        if (command, count) not in self.done:
            runs = [self._once(command, count)]
            if runs[0].run.seconds < BRIEF:
                runs += [self._once(command, count) for _ in range(2)]
            self.done[command, count] = sorted(runs, key=lambda each: each.run.seconds)[len(runs) // 2]
        return self.done[command, count]

    def _once(self, command: Command, count: int) -> Timed:
        folder = self.time(command.after, count).folder if command.after else self.bench.new_folder()
        finished = run(command.words(self.bench, count), folder=folder)
        return Timed(finished, folder, command.f1(self.bench, folder, finished) if command.f1 else None)

    def prepare(self, cases: Sequence[Case]) -> None:
        for case, size, command in self._selected(cases):
            for each in filter(None, (command, self._peer(case, size, command))):
                each.words(self.bench, case.counts[size])

    def table(self, cases: Sequence[Case]) -> Table:
        return Table(TITLE, list(WIDTHS), self._rows(cases), list(WIDTHS.values()))

    def _selected(self, cases: Sequence[Case]) -> Iterator[tuple[Case, str, Command]]:
        options = self.bench.options
        for case in cases:
            for command in (each for each in case.commands if each.interface in options.interfaces):
                yield from ((case, size, command) for size in case.counts if size in options.sizes)

    def _peer(self, case: Case, size: str, command: Command) -> Command | None:
        """A peer stands beside the commands that read its input."""
        if case.peer and size in self.bench.options.peer_sizes and case.peer.inputs[0] in command.inputs:
            return case.peer
        return None

    def _rows(self, cases: Sequence[Case]) -> Iterator[list[object]]:
        """A command that fails does not cost the rest."""
        for case, size, command in self._selected(cases):
            try:
                yield self._row(case, size, command)
            except CommandError as error:
                print(error, file=sys.stderr)
                self.failed.append(f"{case.feature} ({command.interface}, {size})")

    def _row(self, case: Case, size: str, command: Command) -> list[object]:
        count = case.counts[size]
        ours, _, f1 = self.time(command, count)
        growth, compared = [None] * 2, [None] * 3
        if size == "large" and (usual := self.done.get((command, case.counts["usual"]))):
            growth = [ours.seconds / usual.run.seconds, ours.megabytes / usual.run.megabytes]
        if peer := self._peer(case, size, command):
            theirs = self.time(peer, count)
            compared = [theirs.run.seconds, theirs.run.seconds / ours.seconds, theirs.f1]
        name = "least" if size == "one" and count > 1 else size
        amount = case.input and f"{count:,} {case.input.unit.removesuffix('s' * (count == 1))}"
        measured = ours.seconds, ours.cpu, ours.megabytes
        return [case.feature, command.interface, name, amount, *measured, *growth, f1, *compared]
