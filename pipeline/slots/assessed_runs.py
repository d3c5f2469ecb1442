"""The runs of an ingested corpus, scored with and without a filter."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from pipeline.corpus.findings import collected_repairs
from pipeline.slots.claims import Fate, read_fates
from pipeline.slots.filtering import rejected_lines, with_children
from pipeline.slots.formats.assessments import read_assessments
from pipeline.slots.formats.layout import ASSESSMENTS, QUERIES, RUNS
from pipeline.slots.formats.queries import read_queries
from pipeline.slots.formats.runs import read_run
from pipeline.slots.scoring import Scorer


class AssessedRuns:
    """The runs of a corpus that has been ingested into `folder`, to be scored under any filter."""

    def __init__(self, folder: Path) -> None:
        self.queries = folder / QUERIES
        self.files = {file.stem: file for file in sorted((folder / RUNS).iterdir())}
        self.fates: dict[str, list[Fate]] = {name: [] for name in self.files}
        for fate in read_fates(folder):
            self.fates[fate.run].append(fate)
        with collected_repairs():  # ingest has reported them
            queries = read_queries(self.queries)
            self._scorer = Scorer(queries, read_assessments(folder / ASSESSMENTS, queries))
            self._responses = {name: read_run(file, queries) for name, file in self.files.items()}

    def dropped(self, run: str, rejected: Collection[str]) -> set[int]:
        """The lines that go with these claims, hop-1 children included."""
        return with_children(self._responses[run], rejected_lines(self.fates[run], rejected))

    def scores(self, rejected: Collection[str] = ()) -> dict[str, dict[str, Any]]:
        """Each run's scores without the `rejected` claims, as `evaluation.slots.slot_scores` gives them."""
        dropped = {name: self.dropped(name, rejected) for name in self.files}
        return {
            name: self._scorer.score(each for each in responses if each.line not in dropped[name])
            for name, responses in self._responses.items()
        }
