"""Progress on standard error, for the front ends that ask for it."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta

LINE_EVERY = 5, 60  # seconds, at least and at most, between the lines that stand in for a bar

Listener = Callable[[float, str], None]
"""Is told the share that is done, and the same in words."""


class Progress:
    def __init__(self, *, shown: bool, listener: Listener | None = None) -> None:
        self.shown, self.listener = shown, listener

    def say(self, message: str) -> None:
        if self.shown:
            sys.stderr.write(f"{message}\n")  # one write, so that the lines of parallel tasks never mix

    def follow(self, steps: Iterable[int], label: str, count: int, total: int) -> None:
        """Take `count` steps, each of which gives its part of the `total`, and say how long the rest will take.

        A terminal gets a bar. Elsewhere a long job writes a line for each tenth, or each minute.
        """
        done, said, first = 0, (time.time(), 0.0), None
        with self.bar(label, total) as show:
            for number, size in enumerate(steps, 1):
                done, now = done + size, time.time()
                first = first or (now, done)  # which had the start-up in it
                state = f"{number:,} of {count:,} shards"
                if done > first[1] and number < count:
                    left = (now - first[0]) * (total - done) / (done - first[1])
                    state += f", about {timedelta(seconds=round(left))} left"
                show(done, state)
                if self.listener:
                    self.listener(done / total, state)
                if not sys.stderr.isatty() and now - said[0] >= LINE_EVERY[done / total - said[1] < 0.1]:
                    self.say(f"{label}: {state}")
                    said = now, done / total

    @contextmanager
    def bar(self, label: str, total: int | None = None) -> Iterator[Callable[[int, str], None]]:
        """Only a terminal shows it. Without a total it only moves to and fro."""
        if not (self.shown and sys.stderr.isatty()):
            yield lambda done, state: None
            return
        from rich import progress
        from rich.console import Console

        name, words = (progress.TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[s]}"))
        columns = name, progress.BarColumn(), progress.TaskProgressColumn(), words
        with progress.Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total, s="")
            yield lambda done, state: bar.update(task, completed=done, s=state)
