"""What a night found of one suite."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pipeline.regression.suite import Outcome

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Check(NamedTuple):
    name: str
    failure: str = ""  # none if it passed


@dataclass
class Verdict:
    suite: str
    outcome: Outcome | None = None  # none if the suite could not run
    checks: list[Check] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # paragraphs that explain, and fail nothing
    changed_mentions: list[str] = field(default_factory=list)  # all of them, where the notes have the first
    digests: dict[str, str] = field(default_factory=dict)  # of each run's last stage
    times: dict[str, float] = field(default_factory=dict)  # that each stage took when it was built
    seconds: float = 0.0
    accepted: bool = False

    @property
    def failures(self) -> list[Check]:
        return [check for check in self.checks if check.failure]

    @property
    def status(self) -> str:
        if self.outcome is None:
            return "error"
        return "failed" if self.failures else "accepted" if self.accepted else "passed"

    @property
    def paragraphs(self) -> list[str]:
        failures = "\n".join(f"FAILED {check.name}: {check.failure}" for check in self.failures)
        return [printable(paragraph) for paragraph in (failures, *self.notes) if paragraph]


def printable(text: str) -> str:
    """Spell out the characters that XML forbids and that a terminal would obey."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
