"""Progress on standard error, for the front ends that ask for it."""

import sys
from collections.abc import Iterable


class Progress:
    def __init__(self, *, shown: bool) -> None:
        self.shown = shown

    def say(self, message: str) -> None:
        if self.shown:
            sys.stderr.write(f"{message}\n")  # one write, so that the lines of parallel tasks never mix

    def follow(self, steps: Iterable[None], label: str, total: int | None) -> None:
        """Take the steps, with a bar on a terminal and a line at each tenth of a long job elsewhere."""
        if self.shown and sys.stderr.isatty():
            from rich.console import Console
            from rich.markup import escape
            from rich.progress import track

            steps = track(steps, escape(label), total, console=Console(stderr=True), transient=True)
        for done, _ in enumerate(steps, 1):
            if total and total >= 50 and done % (total // 10) == 0 and not sys.stderr.isatty():
                self.say(f"{label}: {done} of {total} shards")
