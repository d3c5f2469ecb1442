"""The Illinois paper's Tables 1 to 4 from a run's scores, with the published figures where the data is the same."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from evaluation.entities import EntityScores
from evaluation.papers import Figures, PlainTable

LANGUAGES = {"es": "Spanish", "zh": "Chinese", "en": "English"}
MEASURES = ("strong_mention_match", "strong_typed_mention_match", "strong_typed_all_match", "mention_ceaf")
PARTS = ("p", "r", "f1")
PUBLISHED: Mapping[int, Mapping[str, Figures]] = {
    1: {"es": [(82.33, 63.15, 71.48)], "zh": [(64.98, 44.74, 52.99)]},
    2: {"es": [(78.7, 79.8), (74.7, 77.9), (69.2, 69.7)], "zh": [(79.9, 80.5), (76.9, 78.3), (72.2, 71.4)]},
    3: {
        "es": [(88.9, 78.6, 83.4), (85.6, 75.7, 80.4), (78.5, 69.4, 73.6), (85.0, 75.2, 79.8)],
        "zh": [(87.8, 75.6, 81.2), (83.0, 71.5, 76.8), (72.8, 62.7, 67.4), (79.0, 68.0, 73.1)],
    },
    4: {
        "es": [(37.0, 51.1, 42.9), (35.3, 48.8, 41.0), (12.5, 17.2, 14.5), (19.1, 26.4, 22.2)],
        "zh": [(22.5, 31.5, 26.2), (24.9, 29.8, 24.9), (6.9, 9.7, 8.1), (12.1, 16.9, 14.1)],
    },
}

ByKind = Mapping[str, EntityScores]
"""The scores of "NAM" and of "NOM", and perhaps of "heads": the nominals before those without a name are dropped."""


def entity_tables(scores: Mapping[str, ByKind], system: str, same_data: Collection[int] = ()) -> Iterator[PlainTable]:
    """One system's tables from its scores by language. `same_data` numbers those whose corpus is the paper's.

    That is Rich ERE for Table 1, the evaluation data of 2015 for Table 2, and that of 2016 for Tables 3 and 4.
    """
    filled = {language: dict(kinds) for language, kinds in scores.items()}
    for kinds in filled.values():
        if "NOM" in kinds:
            kinds.setdefault("heads", kinds["NOM"])

    def table(number: int, title: str, kind: str, measures: Sequence[str], parts: Sequence[str]) -> PlainTable:
        papers = ["2015 top", "Paper"] if number == 2 else ["Paper P", "R", "F1"]
        papers = papers if number in same_data else []
        rows = []
        for language in (each for each in LANGUAGES if kind in filled.get(each, ())):
            published = PUBLISHED[number].get(language, [[None] * 3] * len(measures))
            for measure, figures in zip(measures, published, strict=True):
                ours = [filled[language][kind][measure][part] for part in parts]
                rows.append([f"{LANGUAGES[language]}, {measure.replace('_', ' ')}", *ours, *figures[: len(papers)]])
        return f"Table {number}: {system}, {title}", ["Measure", *map(str.upper, parts), *papers], rows

    tables = (
        table(1, "nominal head detection", "heads", MEASURES[1:2], PARTS),
        table(2, "names, by the measures of 2015", "NAM", MEASURES[:3], ["f1"]),
        table(3, "names", "NAM", MEASURES, PARTS),
        table(4, "nominals", "NOM", MEASURES, PARTS),
    )
    return (each for each in tables if each[2])
