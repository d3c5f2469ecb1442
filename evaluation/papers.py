"""The tables of the two papers, made from a run's results, with the published figures where the data is the same."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from evaluation.experiment import EVALUATIONS, HEADLINES, Headline, Results, mean_of
from evaluation.report import COREF_NAMES, NUGGET_NAMES

PlainTable = tuple[str, Sequence[str], Sequence[Sequence[object]]]
"""A title, a header and rows."""

Figures = Sequence[Sequence[float]]


class NuggetTable(NamedTuple):
    number: int
    system: str
    evaluation: str
    published: Figures  # P, R and F1 of span, type, realis and all


CMU_NUGGETS = (
    NuggetTable(
        1, "lti1", "folds", ((74.36, 55.72, 63.62), (67.08, 50.25, 57.38), (51.79, 38.75, 44.27), (46.29, 34.63, 39.56))
    ),
    NuggetTable(
        2, "lti1", "test", ((82.46, 50.30, 62.49), (73.68, 44.94, 55.83), (62.09, 37.87, 47.05), (55.12, 33.62, 41.77))
    ),
    NuggetTable(
        5, "lti2", "test", ((81.70, 44.36, 57.52), (72.91, 39.56, 51.29), (61.84, 33.55, 43.50), (55.37, 30.04, 38.95))
    ),
    NuggetTable(
        6,
        "lti2-recall",
        "test",
        ((77.59, 49.14, 60.17), (69.61, 44.08, 53.98), (52.71, 33.38, 40.87), (47.17, 29.87, 36.58)),
    ),
)
CMU_REALIS = (71.66, 64.06, 62.07, 72.66, 62.21)  # Table 3
CMU_HOPPERS: Mapping[str, Sequence[float | None]] = {  # Table 7, and for the averaged tree the text beside it
    "lti1-unaveraged": (82.27, 75.14, 60.90, 71.56, 72.47),
    "lti2": (79.72, 71.49, 49.38, 68.33, 67.23),
    "lti3": (82.63, 76.32, 58.86, 71.08, 72.22),
    "lti1": (None, None, None, None, 76.78),
}
ILLINOIS_TABLES = {"en": 6, "es": 7, "zh": 8}
ILLINOIS_NUGGETS: Mapping[int, Mapping[str, Figures]] = {
    6: {
        "illinois": ((49.79, 44.27, 46.87), (42.61, 37.26, 39.76), (35.53, 31.40, 33.34), (30.10, 27.87, 28.94)),
        "msep": ((47.23, 42.66, 44.83), (40.54, 35.81, 38.03), (34.80, 30.27, 32.38), (29.13, 26.79, 27.91)),
    },
    7: {
        "illinois": ((46.23, 49.99, 48.04), (35.79, 37.86, 36.80), (34.69, 37.77, 36.16), (25.29, 26.96, 26.10)),
        "msep": ((45.31, 48.30, 46.76), (34.11, 37.23, 35.60), (33.62, 36.87, 35.17), (24.74, 25.88, 25.30)),
    },
    8: {
        "illinois": ((15.32, 53.96, 23.86), (14.63, 49.85, 22.62), (11.69, 40.26, 18.12), (10.25, 38.67, 16.20)),
        "msep": ((13.43, 53.66, 21.48), (12.01, 46.51, 19.09), (9.26, 37.73, 14.87), (8.69, 35.65, 13.97)),
    },
}
ILLINOIS_TRIALS = ("illinois", "msep", "illinois-msep")


def cmu_tables(results: Results, same_data: Collection[str]) -> Iterator[PlainTable]:
    """Tables 1 to 3 and 5 to 7, for the systems that ran. `same_data` are the evaluations on the paper's corpus.

    Without a test corpus, the paper's test tables are made by cross-validation.
    """
    for table in CMU_NUGGETS[:2]:
        if table.evaluation in results.get(table.system, ()):
            yield _nugget_table(table, results, same_data)
    by_fold = results.get("lti1", {}).get("folds", {}).get("by_fold", {})
    if rows := [
        [fold, f1] for fold, found in by_fold.items() if (f1 := HEADLINES["realis_on_gold"].of(found)) is not None
    ]:
        beside = "folds" in same_data and len(rows) == len(CMU_REALIS)
        rows = [[*row, paper] for row, paper in zip(rows, CMU_REALIS, strict=True)] if beside else rows
        yield "Table 3: lti1, realis on gold nuggets", ["Fold", "F1", *(["Paper, on its own folds"] * beside)], rows
    yield from (_nugget_table(table, results, same_data) for table in CMU_NUGGETS[2:] if table.system in results)
    yield from _hopper_table("Table 7: hoppers on gold nuggets", "hoppers_on_gold", CMU_HOPPERS, results, same_data)


def illinois_tables(results: Results, same_data: Collection[str], language: str = "en") -> Iterator[PlainTable]:
    """Table 6, 7 or 8, as the scored language is English, Spanish or Chinese, and Table 9, for the trials that ran."""
    for system, published in ILLINOIS_NUGGETS[number := ILLINOIS_TABLES[language]].items():
        if system in results:
            yield _nugget_table(NuggetTable(number, system, "test", published), results, same_data)
    trials = dict.fromkeys(ILLINOIS_TRIALS, ())
    yield from _hopper_table("Table 9: hoppers end to end", "end_to_end", trials, results, ())


def _nugget_table(table: NuggetTable, results: Results, same_data: Collection[str]) -> PlainTable:
    evaluation = _evaluation(results[table.system], table.evaluation)
    by_fold, beside = (
        results[table.system][evaluation]["by_fold"],
        evaluation == table.evaluation and evaluation in same_data,
    )
    rows = [
        [
            name,
            *(
                mean_of(by_fold, Headline("", "end_to_end", ("nugget", row, "micro", part)))
                for part in ("p", "r", "f1")
            ),
            *(published if beside else ()),
        ]
        for (row, name), published in zip(NUGGET_NAMES.items(), table.published, strict=True)
    ]
    header = ["Match", "P", "R", "F1", *(["Paper P", "R", "F1"] * beside)]
    return f"Table {table.number}: {table.system}, nuggets, {EVALUATIONS[evaluation]}", header, rows


def _hopper_table(
    title: str,
    condition: str,
    published: Mapping[str, Sequence[float | None]],
    results: Results,
    same_data: Collection[str],
) -> Iterator[PlainTable]:
    paths = [*(("coref", metric, "f1") for metric in COREF_NAMES), ("coref_average",)]
    rows: list[list[object]] = []
    for system in filter(results.__contains__, published):
        evaluation = _evaluation(results[system], "test")
        rows.append(
            [system, *(mean_of(results[system][evaluation]["by_fold"], Headline("", condition, p)) for p in paths)]
        )
        if evaluation == "test" and evaluation in same_data:
            rows.append(["  paper", *published[system]])
    if rows:
        yield f"{title}, {EVALUATIONS[evaluation]}", ["System", *COREF_NAMES.values(), "Average"], rows


def _evaluation(evaluations: Mapping[str, Any], wanted: str) -> str:
    return wanted if wanted in evaluations else next(iter(evaluations))
