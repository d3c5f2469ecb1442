"""A run less its rejected responses, and the validation task's decision file."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from evaluation.report import counted
from pipeline.corpus.findings import collected_repairs
from pipeline.runtime.files import atomic, write_text
from pipeline.slots.claims import Fate
from pipeline.slots.formats.lines import raw_lines
from pipeline.slots.formats.queries import read_queries
from pipeline.slots.formats.runs import Response, parents_of, read_run

KEEP, REJECT = "1", "-1"


class Filtered(NamedTuple):
    """How many responses went which way."""

    kept: int
    rejected: int  # on their own account
    children: int  # at hop 1, which went with a rejected parent
    unjudged: dict[str, int]  # of those kept, by reason

    def summary(self) -> str:
        told = f"kept {self.kept:,} of {counted(self.kept + self.rejected + self.children, 'response')}"
        told += f", rejected {self.rejected:,}"
        told += f", and {self.children:,} more with their parents" if self.children else ""
        reasons = "".join(f"\n  {count:,} kept unjudged: {reason}" for reason, count in self.unjudged.items())
        return told + reasons


def filter_run(
    run: Path,
    queries: Path,
    fates: Iterable[Fate],
    rejected: Collection[str],
    *,
    out: Path | None = None,
    decisions: Path | None = None,
) -> Filtered:
    """Write the run without the lines of the `rejected` claims. `fates` are those of this run's lines."""
    with collected_repairs():  # ingest has reported them
        responses = read_run(run, read_queries(queries))
    fates = list(fates)
    own = rejected_lines(fates, rejected)
    dropped = with_children(responses, own)
    if out:
        with atomic(out) as temporary:
            temporary.write_bytes(b"".join(line for at, line in enumerate(raw_lines(run), 1) if at not in dropped))
    if decisions:
        named = zip(candidate_ids(responses), responses, strict=True)
        write_text(decisions, "".join(f"{name}\t{REJECT if r.line in dropped else KEEP}\n" for name, r in named))
    unjudged = Counter(fate.reason for fate in fates if fate.reason and fate.line not in dropped)
    return Filtered(len(responses) - len(dropped), len(own), len(dropped - own), dict(unjudged.most_common()))


def rejected_lines(fates: Iterable[Fate], rejected: Collection[str]) -> set[int]:
    return {fate.line for fate in fates if fate.claim is not None and fate.claim in rejected}


def with_children(responses: Sequence[Response], lines: set[int]) -> set[int]:
    """These lines, and those at hop 1 that they would leave with no parent."""
    lost = {child for child, parents in parents_of(responses).items() if all(each.line in lines for each in parents)}
    return lines | {response.line for response in responses if response.id in lost}


def candidate_ids(responses: Sequence[Response]) -> list[str]:
    """Column 3, where it numbers the candidates as the task's input does. Otherwise they are numbered here."""
    names = [response.run_id for response in responses]
    if len(set(names)) == len(names) and all(re.search(r"_\d+$", name) for name in names):
        return names
    return [f"{name}_{number}" for number, name in enumerate(names, 1)]
