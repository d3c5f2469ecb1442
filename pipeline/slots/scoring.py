"""Runs matched with their assessments, for the Cold Start scorer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from evaluation.slots import Answer, Judgement, Question, slot_scores
from pipeline.errors import unknown
from pipeline.slots.formats.assessments import Assessment, best_of, judgements_by_key
from pipeline.slots.formats.queries import Query
from pipeline.slots.formats.runs import Response, parents_of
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
