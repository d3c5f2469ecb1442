"""The results of an experiment, by fold and as a mean, and the tables that the CMU paper makes of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from evaluation.calibration import calibration_error
from evaluation.counts import Counts
from evaluation.html.content import Spread, Table
from evaluation.report import COREF_NAMES, NUGGET_NAMES
from evaluation.tables import format_table

Results = dict[str, dict[str, dict[str, Any]]]
"""For each system and evaluation (`folds` or `test`), what `summarise` gives."""


class Headline(NamedTuple):
    title: str
    condition: str
    path: tuple[str, ...]  # in the scorer's JSON
    measure: str = ""  # in a paired bootstrap

    def is_measured(self, conditions: Collection[str]) -> bool:
        """Gold without realis has no condition for it, and then no score of realis means anything."""
        needs_realis = any("realis" in key for key in self.path)
        return self.condition in conditions and ("realis_on_gold" in conditions or not needs_realis)

    def of(self, conditions: Mapping[str, Any]) -> float | None:
        """An F1 that is undefined because nothing was found counts as 0. One that was not measured is None."""
        if not self.is_measured(conditions) or (value := conditions[self.condition]) is None:
            return None
        for key in self.path:
            value = value[key]
        return value or 0.0


HEADLINES = {
    "span": Headline("Span", "end_to_end", ("nugget", "plain", "micro", "f1"), "span"),
    "type": Headline("Type", "end_to_end", ("nugget", "mention_type", "micro", "f1"), "type"),
    "realis": Headline("Realis", "end_to_end", ("nugget", "realis_status", "micro", "f1"), "realis"),
    "all": Headline("All", "end_to_end", ("nugget", "mention_type+realis_status", "micro", "f1"), "all"),
    "realis_on_gold": Headline(
        "Realis on gold", "realis_on_gold", ("nugget", "realis_status", "micro", "f1"), "realis"
    ),
    "hoppers_on_gold": Headline("Hoppers on gold", "hoppers_on_gold", ("coref_average",), "coref_average"),
    "hoppers": Headline("Hoppers", "end_to_end", ("coref_average",), "coref_average"),
}
TITLES = [headline.title for headline in HEADLINES.values()]
EVALUATIONS = {"folds": "cross-validation", "test": "test corpus"}


def summarise(by_fold: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """The headline scores as means over the folds, beside each fold's whole scores under each condition.

    `ece` is the expected calibration error of the nuggets of all folds together.
    """
    means = {name: mean_of(by_fold, headline) for name, headline in HEADLINES.items()}
    error = calibration_error(*(scores["reliability"] for scores in by_fold.values() if "reliability" in scores))
    return {"mean": means, "ece": error and round(error, 4), "by_fold": by_fold}


def format_results(results: Results) -> str:
    tables = [
        format_table(table.title, table.header, table.rows)
        for table in (*fold_tables(results), calibration_table(results))
    ]
    for name, title in EVALUATIONS.items():
        if rows := [[system, *found[name]["mean"].values()] for system, found in results.items() if name in found]:
            tables.append(format_table(f"F1, {title}", ["System", *TITLES], rows))
    return "\n\n".join(tables)


def fold_tables(results: Results) -> Iterator[Table]:
    for system, evaluations in results.items():
        for name, summary in evaluations.items():
            yield from _tables(f"{system}, {EVALUATIONS[name]}", summary["by_fold"])


def calibration_table(results: Results) -> Table:
    rows = [
        [f"{system}, {EVALUATIONS[name]}", None if summary["ece"] is None else f"{summary['ece']:.3f}"]
        for system, evaluations in results.items()
        for name, summary in evaluations.items()
    ]
    note = "The mean gap between the nuggets' confidence and the share that is right, over ten bins. 0 is best."
    return Table("Expected calibration error", ["System", "ECE"], rows, note)


def spread_tables(results: Results) -> Iterator[Table]:
    """The headline scores of all systems, each with its spread over the folds."""
    for name, title in EVALUATIONS.items():
        rows = [
            [system, *(_spread(found[name]["by_fold"], headline) for headline in HEADLINES.values())]
            for system, found in results.items()
            if name in found
        ]
        note = "The mean and standard deviation over the folds. A dot is a fold, on a line 10 points to each side."
        if rows:
            yield Table(f"F1, {title}", ["System", *TITLES], rows, note if name == "folds" else "")


def genre_table(title: str, genres: Mapping[str, Mapping[str, Any]]) -> Table:
    """From each genre's number of `documents` and its scores under each condition."""
    rows = [[name, found["documents"], *(h.of(found) for h in HEADLINES.values())] for name, found in genres.items()]
    return Table(f"{title}: F1 by genre", ["Genre", "Documents", *TITLES], rows)


def type_table(title: str, types: Mapping[str, Sequence[float]]) -> Table:
    """From each type's `Counts`, commonest first."""
    counts = sorted(((name, Counts(*found)) for name, found in types.items()), key=lambda item: -item[1].r_den)
    rows = [[name, found.r_den, found.p_den, *(100.0 * x for x in found.score())] for name, found in counts]
    return Table(f"{title}: span and type, by type", ["Type", "Gold", "Predicted", "P", "R", "F1"], rows)


def _tables(title: str, by_fold: Mapping[str, Mapping[str, Any]]) -> Iterator[Table]:
    def table(subject: str, columns: list[Headline]) -> Table:
        rows = [[fold, *(column.of(scores) for column in columns)] for fold, scores in by_fold.items()]
        means = [["Mean", *(mean_of(by_fold, column) for column in columns)]] if rows[1:] else []
        return Table(f"{title}: {subject}", ["Fold", *(column.title for column in columns)], rows + means, folded=True)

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


def _spread(by_fold: Mapping[str, Mapping[str, Any]], headline: Headline) -> Spread | None:
    values = [value for scores in by_fold.values() if (value := headline.of(scores)) is not None]
    return Spread(values) if values else None


def mean_of(by_fold: Mapping[str, Mapping[str, Any]], headline: Headline) -> float | None:
    spread = _spread(by_fold, headline)
    return round(fmean(spread.values), 2) if spread else None
