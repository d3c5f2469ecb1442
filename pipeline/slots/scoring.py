"""Runs matched with their assessments, for the Cold Start scorer."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from evaluation.slots import Answer, Judgement, Question, slot_scores
from pipeline.corpus.findings import collected_repairs
from pipeline.errors import unknown
from pipeline.slots.formats.assessments import Assessment, best_of, judgements_by_key, read_assessments
from pipeline.slots.formats.layout import ASSESSMENTS, QUERIES, RUNS
from pipeline.slots.formats.queries import Query, read_queries
from pipeline.slots.formats.runs import Response, parents_of, read_run
from pipeline.slots.inventory import SLOTS

MATCHES: dict[str, Callable[[str], str] | None] = {"assessed": None, "filler": str, "caseless": str.casefold}
"""How fillers are compared when no assessment has the same provenance. By default they are not."""


class Scorer:
    """Scores any number of runs against one set of assessments. It leaves out what `queries` does not ask."""

    def __init__(
        self, queries: Mapping[str, Query], assessments: Sequence[Assessment], match: str = "assessed"
    ) -> None:
        if match not in MATCHES:
            raise unknown("match", match, MATCHES)
        self._queries, self._spell = queries, MATCHES[match]
        self._judgements = judgements_by_key(assessments)
        assessed = [each for each in assessments if self._is_asked(each.response)]
        parents = self._parents([each.response for each in assessed])
        self._truth = [Answer(r.query.id, r.hop, judgement, parents.get(r.id)) for r, judgement, _ in assessed]
        self._by_filler: dict[object, Judgement | None] = {}
        for each, answer in zip(assessed, self._truth, strict=True) if self._spell else ():
            key = self._filler_key(each.response, answer.parent)
            self._by_filler[key] = best_of([self._by_filler.get(key), each.judgement])

    def score(self, responses: Iterable[Response]) -> dict[str, Any]:
        scored = list(filter(self._is_asked, responses))
        parents = self._parents(scored, loosely=True)
        answers = [Answer(r.query.id, r.hop, self._judge(r, parents.get(r.id)), parents.get(r.id)) for r in scored]
        questions = [Question(q.id, q.ldc_id, tuple(SLOTS[s].single for s in q.slots)) for q in self._queries.values()]
        return slot_scores(questions, self._truth, answers)

    def _is_asked(self, response: Response) -> bool:
        query = self._queries.get(response.query.id)
        return query is not None and query.slot_at(response.hop) == response.slot

    def _parents(self, responses: Iterable[Response], *, loosely: bool = False) -> dict[str, Judgement | None]:
        return {
            child: best_of(self._judge(each, None) if loosely else self._judgements.get(each.key) for each in parents)
            for child, parents in parents_of(responses).items()
        }

    def _judge(self, response: Response, parent: Judgement | None) -> Judgement | None:
        return self._judgements.get(response.key) or self._by_filler.get(self._filler_key(response, parent))

    def _filler_key(self, response: Response, parent: Judgement | None) -> object:
        filler = self._spell(response.filler.text) if self._spell else None
        return response.query.id, response.hop, parent.classes if parent else (), filler


class AssessedRuns:
    """The runs of a corpus that has been ingested into `folder`, to be scored under any filter."""

    def __init__(self, folder: Path) -> None:
        from pipeline.slots.claims import read_fates

        self.queries = folder / QUERIES
        self.files = {file.stem: file for file in sorted((folder / RUNS).iterdir())}
        fates = read_fates(folder)
        self.fates = {name: [fate for fate in fates if fate.run == name] for name in self.files}
        with collected_repairs():  # ingest has reported them
            queries = read_queries(self.queries)
            self._scorer = Scorer(queries, read_assessments(folder / ASSESSMENTS, queries))
            self._responses = {name: read_run(file, queries) for name, file in self.files.items()}

    def dropped(self, run: str, rejected: Collection[str]) -> set[int]:
        """The lines that go with these claims, hop-1 children included."""
        from pipeline.slots.filtering import rejected_lines, with_children

        return with_children(self._responses[run], rejected_lines(self.fates[run], rejected))

    def scores(self, rejected: Collection[str] = ()) -> dict[str, dict[str, Any]]:
        """Each run's scores without the `rejected` claims, as `evaluation.slots.slot_scores` gives them."""
        dropped = {name: self.dropped(name, rejected) for name in self.files}
        return {
            name: self._scorer.score(each for each in responses if each.line not in dropped[name])
            for name, responses in self._responses.items()
        }
