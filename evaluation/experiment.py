"""The results of an experiment, by fold and as a mean, and the tables that the CMU paper makes of them."""

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from evaluation.report import COREF_NAMES, NUGGET_NAMES
from evaluation.tables import format_table

Results = dict[str, dict[str, dict[str, Any]]]
"""For each system and evaluation (`folds` or `test`), what `summarise` gives."""


class Headline(NamedTuple):
    title: str
    condition: str
    path: tuple[str, ...]  # in the scorer's JSON

    def of(self, conditions: Mapping[str, Any]) -> float | None:
        """An F1 that is undefined because nothing was found counts as 0. One that was not measured is None."""
        if (value := conditions.get(self.condition)) is None:
            return None
        for key in self.path:
            value = value[key]
        return value or 0.0


HEADLINES = {
    "span": Headline("Span", "end_to_end", ("nugget", "plain", "micro", "f1")),
    "type": Headline("Type", "end_to_end", ("nugget", "mention_type", "micro", "f1")),
    "realis": Headline("Realis", "end_to_end", ("nugget", "realis_status", "micro", "f1")),
    "all": Headline("All", "end_to_end", ("nugget", "mention_type+realis_status", "micro", "f1")),
    "realis_on_gold": Headline("Realis on gold", "realis_on_gold", ("nugget", "realis_status", "micro", "f1")),
    "hoppers_on_gold": Headline("Hoppers on gold", "hoppers_on_gold", ("coref_average",)),
    "hoppers": Headline("Hoppers", "end_to_end", ("coref_average",)),
}
EVALUATIONS = {"folds": "cross-validation", "test": "test corpus"}


def summarise(by_fold: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The headline scores as means over the folds, beside each fold's whole scores under each condition."""
    return {"mean": {name: _mean(by_fold, headline) for name, headline in HEADLINES.items()}, "by_fold": by_fold}


def format_results(results: Results) -> str:
    tables = [
        table
        for system, evaluations in results.items()
        for name, summary in evaluations.items()
        for table in _tables(f"{system}, {EVALUATIONS[name]}", summary["by_fold"])
    ]
    for name, title in EVALUATIONS.items():
        if rows := [[system, *found[name]["mean"].values()] for system, found in results.items() if name in found]:
            header = ["System", *(headline.title for headline in HEADLINES.values())]
            tables.append(format_table(f"F1, {title}", header, rows))
    return "\n\n".join(tables)


def _tables(title: str, by_fold: Mapping[str, Mapping[str, Any]]) -> Iterator[str]:
    def table(subject: str, columns: list[Headline]) -> str:
        rows = [[fold, *(column.of(scores) for column in columns)] for fold, scores in by_fold.items()]
        means = [["Mean", *(_mean(by_fold, column) for column in columns)]] if rows[1:] else []
        return format_table(f"{title}: {subject}", ["Fold", *(column.title for column in columns)], rows + means)

    nuggets = [
        Headline(
            f"{HEADLINES[name].title} P" if part == "p" else part.upper(), "end_to_end", ("nugget", row, "micro", part)
        )
        for name, row in zip(("span", "type", "realis", "all"), NUGGET_NAMES, strict=True)
        for part in ("p", "r", "f1")
    ]
    yield table("nuggets", [*nuggets, HEADLINES["realis_on_gold"]])
    hoppers = [
        column
        for label, condition in (("Gold nuggets", "hoppers_on_gold"), ("End to end", "end_to_end"))
        for column in (
            Headline(label, condition, ("coref_average",)),
            *(Headline(name, condition, ("coref", metric, "f1")) for metric, name in COREF_NAMES.items()),
        )
    ]
    yield table("hoppers, as an average F1 and its four parts", hoppers)


def _mean(by_fold: Mapping[str, Mapping[str, Any]], headline: Headline) -> float | None:
    values = [value for scores in by_fold.values() if (value := headline.of(scores)) is not None]
    return round(fmean(values), 2) if values else None
