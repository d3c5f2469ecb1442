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
from evaluation.documents import OFFICIAL, DocumentCounts, Rules, count_document
from evaluation.nuggets import ROWS, Nuggets
from evaluation.report import counted, format_documents, format_scores, format_types, listed

AVERAGED = ("bcub", "ceafe", "muc", "blanc")  # in the official order of addition, which settles half-way cases


@dataclass(frozen=True)
class Scores:
    """The counts of each gold document in id order, and the scores that follow from them."""

    documents: Mapping[str, DocumentCounts] = field(repr=False)
    warnings: Sequence[str] = ()
    rules: Rules = field(default=OFFICIAL, repr=False)

    def micro(self, row: str) -> Score:
        """Nugget percentages over all mentions, NaN where undefined. Papers quote these."""
        return total(self._nugget_counts(row)).score(undefined=nan)

    def macro(self, row: str) -> Score:
        """The mean of the documents' nugget precision and of their recall, and the F1 of those means."""
        scores = [counts.score() for counts in self._nugget_counts(row)]
        return total(Counts(p, 1, r, 1) for p, r, _ in scores).score(undefined=nan)

    @property
    def exact(self) -> Score:
        """Trigger percentages with no partial credit: span and type are identical. Every document counts."""
        return total(document.exact() for document in self.documents.values()).score(undefined=nan)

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
        if not self.rules.hoppers:
            raise ValueError("Only the nuggets were scored, so there are no coreference scores.")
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

    def to_json(self, *, per_document: bool = False) -> dict[str, Any]:
        """The values as the official scorer prints them, with None for NaN."""
        scores: dict[str, Any] = {
            "nugget": {row: {"micro": _rounded(self.micro(row)), "macro": _rounded(self.macro(row))} for row in ROWS},
            "exact": _rounded(self.exact),
            "per_type": {
                name: _rounded(tally.score()) | {"gold": tally.r_den, "system": tally.p_den}
                for name, tally in self.per_type.items()
            },
        }
        if per_document:
            scores["per_document"] = {
                name: {row: _rounded(document.nugget(row).score(undefined=nan)) for row in ROWS}
                for name, document in self.documents.items()
            }
        if self.rules.hoppers:
            blanc = blanc_of(self.coref_counts["blanc_coref_links"], self.coref_counts["blanc_noncoref_links"])
            counts = self.coref_counts | {"blanc": Counts(blanc.p, 1, blanc.r, 1)}
            scores["coref"] = {name: score._asdict() | _significant(counts[name]) for name, score in self.coref.items()}
            scores["coref_average"] = round(self.coref_average, 2)
        return scores

    def report(self, *, per_type: bool = False, per_document: bool = False) -> str:
        """The totals as plain text, after the tables that are asked for."""
        details = [format_documents(self.to_json(per_document=True)["per_document"])] if per_document else []
        if per_type:
            details.append(format_types(self.per_type))
        return "\n\n".join([*details, format_scores(self.to_json())])

    def __str__(self) -> str:
        return self.report()


def score_corpus(gold: Mapping[str, Nuggets], system: Mapping[str, Nuggets], rules: Rules = OFFICIAL) -> Scores:
    """Score every gold document. One that the system lacks has no system mentions; one that gold lacks is ignored."""
    documents = {name: count_document(gold[name], system.get(name, Nuggets()), rules) for name in sorted(gold)}
    warnings = [] if any(nuggets.spans for nuggets in gold.values()) else ["There are no gold mentions to score."]
    if missing := [name for name in documents if name not in system]:
        warnings.append(
            f"The system's output lacks {listed(missing, 'document')}. All gold mentions there count as missed."
        )
    if extra := sorted(system.keys() - gold.keys()):
        warnings.append(f"The gold lacks {listed(extra, 'document')}. The system's mentions there are not scored.")
    if free := [name for name, counts in documents.items() if counts.system_types and not counts.gold_types]:
        mentions = counted(sum(len(documents[name].system_types) for name in free), "mention")
        warnings.append(
            f"The system has {mentions} in {listed(free, 'document')} without gold mentions. "
            "Such mentions lower the exact and coreference scores, but by definition not nugget precision."
        )
    return Scores(documents, warnings, rules)


def truncated(score: Score) -> Score:
    """Fractions as official percentages. 57/100 is 56.99, because the product falls just short; add no epsilon."""
    return Score(*(int(value * 10000) / 100 for value in score))


def _rounded(score: Score) -> dict[str, float | None]:
    return {name: None if isnan(value) else round(value, 2) for name, value in score._asdict().items()}


def _significant(counts: Counts) -> dict[str, float]:
    """Counts to the 15 significant digits that the official scorer prints."""
    return {name: type(value)(f"{value:.15g}") for name, value in counts._asdict().items()}
