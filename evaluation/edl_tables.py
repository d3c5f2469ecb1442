"""The tables of an entity run: its own, and Tables 1 to 4 of Tsai et al. (2016)."""

from collections.abc import Iterator, Mapping
from typing import Any

from evaluation.papers import PlainTable

EdlResults = dict[str, dict[str, dict[str, Any]]]
"""By system, language and evaluation: scores of `all`, of `nominal_heads`, and by `kind`, `genre` and `type`."""

HEADLINES = {
    "mention": "strong_mention_match",
    "typed": "strong_typed_mention_match",
    "typed_all": "strong_typed_all_match",
    "ceaf": "mention_ceaf",
}
_MEASURES = list(HEADLINES.values())
_HEADINGS = ["Mention", "Typed", "Typed and linked", "CEAF"]
_PUBLISHED: Mapping[int, Mapping[str, tuple[float, ...]]] = {  # F1
    1: {"es": (71.48,), "zh": (52.99,)},
    2: {"es": (79.8, 77.9, 69.7), "zh": (80.5, 78.3, 71.4)},
    3: {"es": (83.4, 80.4, 73.6, 79.8), "zh": (81.2, 76.8, 67.4, 73.1)},
    4: {"es": (42.9, 41.0, 14.5, 22.2), "zh": (26.2, 24.9, 8.1, 14.1)},
}
_TABLES = (  # the title, the evaluation that the paper's is nearest to, the mentions and the measures
    (1, "nominal heads, before any is discarded", "folds", "nominal_heads", _MEASURES[1:2]),
    (2, "names, in development", "folds", "NAM", _MEASURES[:3]),
    (3, "names", "test", "NAM", _MEASURES),
    (4, "nominals", "test", "NOM", _MEASURES),
)


def headlines(scores: Mapping[str, Any]) -> dict[str, float]:
    """F1 over all mentions, and typed F1 of each kind that there is."""
    kinds = {"names": "NAM", "nominals": "NOM"}
    typed = {name: scores["kind"][kind][_MEASURES[1]]["f1"] for name, kind in kinds.items() if kind in scores["kind"]}
    return {name: scores["all"][measure]["f1"] for name, measure in HEADLINES.items()} | typed


def overview(results: EdlResults) -> PlainTable:
    names = [*HEADLINES, "names", "nominals"]
    rows = [[title, *map(headlines(scores).get, names)] for title, scores in _runs(results)]
    return "Entities, F1", ["Run", *_HEADINGS, "Typed names", "Typed nominals"], rows


def paper_tables(results: EdlResults) -> Iterator[PlainTable]:
    """A run that lacks the evaluation of a table shows its other one there."""
    for number, title, wanted, mentions, measures in _TABLES:
        rows: list[list[object]] = []
        for system, languages in results.items():
            for language, evaluations in languages.items():
                scores = evaluations[name := wanted if wanted in evaluations else next(iter(evaluations))]
                own = scores.get(mentions) or scores["kind"].get(mentions)
                published = _PUBLISHED[number].get(language, [None] * len(measures))
                for measure, paper in zip(measures, published, strict=True):
                    figures = [own and own[measure][part] for part in ("p", "r", "f1")]
                    rows.append([f"{system}, {language}, {name}", measure.replace("_", " "), *figures, paper])
        yield f"Table {number}: {title}", ["Run", "Measure", "P", "R", "F1", "Paper's F1, on LDC data"], rows


def breakdowns(results: EdlResults) -> Iterator[PlainTable]:
    for title, scores in _runs(results):
        groups = {name: own for by in ("kind", "genre", "type") for name, own in scores[by].items()}
        rows = [[name, *(own[measure]["f1"] for measure in _MEASURES)] for name, own in groups.items()]
        yield f"{title}: F1", ["Mentions", *_HEADINGS], rows


def _runs(results: EdlResults) -> Iterator[tuple[str, Mapping[str, Any]]]:
    for system, languages in results.items():
        for language, evaluations in languages.items():
            yield from ((f"{system}, {language}, {name}", scores) for name, scores in evaluations.items())
