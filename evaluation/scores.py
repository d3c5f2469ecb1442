"""The TAC KBP nugget and coreference scores of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from math import isnan, nan
from typing import Any

from evaluation.coreference import METRICS, blanc_of
from evaluation.counts import Counts, Score, add_up, total
from evaluation.documents import DocumentCounts, count_document
from evaluation.nuggets import ROWS, Nuggets
from evaluation.report import format_scores

AVERAGED = ("bcub", "ceafe", "muc", "blanc")  # in the official order of addition, which settles half-way cases


@dataclass(frozen=True)
class Scores:
    """The counts of each gold document in id order, and the scores that follow from them."""

    documents: Mapping[str, DocumentCounts] = field(repr=False)
    warnings: Sequence[str] = ()

    def micro(self, row: str) -> Score:
        """Nugget percentages over all mentions, NaN where undefined. Papers quote these."""
        return total(self._nugget_counts(row)).score(undefined=nan)

    def macro(self, row: str) -> Score:
        """The mean of the documents' nugget precision and of their recall, and the F1 of those means."""
        scores = [counts.score() for counts in self._nugget_counts(row)]
        return total(Counts(p, 1, r, 1) for p, r, _ in scores).score(undefined=nan)

    def _nugget_counts(self, row: str) -> list[Counts]:
        return [document.nugget(row) for document in self.documents.values() if document.gold_types]

    @cached_property
    def per_type(self) -> dict[str, Counts]:
        """The counts of span and type for each gold type, in order of name."""
        documents = self.documents.values()
        gold = Counter(chain.from_iterable(document.gold_types for document in documents))
        system = Counter(chain.from_iterable(document.system_types for document in documents))
        credit: dict[str, float] = defaultdict(float)
        for document in documents:
            for name, dice in document.type_credit.items():
                credit[name] += dice
        return {name: Counts(credit[name], system[name], credit[name], gold[name]) for name in sorted(gold)}

    @cached_property
    def coref_counts(self) -> dict[str, Counts]:
        return {name: total(document.coref[name] for document in self.documents.values()) for name in METRICS}

    @cached_property
    def coref(self) -> dict[str, Score]:
        """Each coreference metric in percent, truncated to two decimals as the official scorer does."""
        counts = self.coref_counts
        scores = {name: counts[name].score() for name in METRICS}
        scores["blanc"] = blanc_of(counts["blanc_coref_links"], counts["blanc_noncoref_links"])
        return {name: truncated(score) for name, score in scores.items()}

    @property
    def coref_average(self) -> float:
        return add_up(self.coref[name].f1 for name in AVERAGED) / len(AVERAGED)

    def to_json(self) -> dict[str, Any]:
        """The values as the official scorer prints them, with None for NaN."""
        blanc = blanc_of(self.coref_counts["blanc_coref_links"], self.coref_counts["blanc_noncoref_links"])
        counts = self.coref_counts | {"blanc": Counts(blanc.p, 1, blanc.r, 1)}
        return {
            "nugget": {row: {"micro": _rounded(self.micro(row)), "macro": _rounded(self.macro(row))} for row in ROWS},
            "per_type": {
                name: _rounded(tally.score()) | {"gold": tally.r_den, "system": tally.p_den}
                for name, tally in self.per_type.items()
            },
            "coref": {name: score._asdict() | _significant(counts[name]) for name, score in self.coref.items()},
            "coref_average": round(self.coref_average, 2),
        }

    def __str__(self) -> str:
        return format_scores(self.to_json())


def score_corpus(gold: Mapping[str, Nuggets], system: Mapping[str, Nuggets]) -> Scores:
    """Score every gold document. One that the system lacks has no system mentions; one that gold lacks is ignored."""
    documents = {name: count_document(gold[name], system.get(name, Nuggets())) for name in sorted(gold)}
    warnings = [] if any(nuggets.spans for nuggets in gold.values()) else ["There are no gold mentions to score."]
    if missing := [name for name in documents if name not in system]:
        warnings.append(f"The system's output lacks {_listed(missing)}. All gold mentions there count as missed.")
    if extra := sorted(system.keys() - gold.keys()):
        warnings.append(f"The gold lacks {_listed(extra)}. The system's mentions there are not scored.")
    if free := [name for name, counts in documents.items() if counts.system_types and not counts.gold_types]:
        mentions = _counted(sum(len(documents[name].system_types) for name in free), "mention")
        warnings.append(
            f"The system has {mentions} in {_listed(free)} without gold mentions. "
            "Such mentions lower the coreference scores, but by definition not nugget precision."
        )
    return Scores(documents, warnings)


def truncated(score: Score) -> Score:
    """Fractions as official percentages. 57/100 is 56.99, because the product falls just short; add no epsilon."""
    return Score(*(int(value * 10000) / 100 for value in score))


def _rounded(score: Score) -> dict[str, float | None]:
    return {name: None if isnan(value) else round(value, 2) for name, value in score._asdict().items()}


def _significant(counts: Counts) -> dict[str, float]:
    """Counts to the 15 significant digits that the official scorer prints."""
    return {name: type(value)(f"{value:.15g}") for name, value in counts._asdict().items()}


def _listed(documents: Sequence[str], shown: int = 3) -> str:
    more = ", ..." if len(documents) > shown else ""
    return f"{_counted(len(documents), 'document')} ({', '.join(documents[:shown])}{more})"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
