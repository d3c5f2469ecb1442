"""The scores of slot filler validation, and Tables 10 to 14 of the Illinois paper made from them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean
from typing import Any

from evaluation.counts import Counts, Score
from evaluation.papers import PlainTable

FOLDS, TEST, UNSEEN = "folds", "test", "unseen"
HEADLINES = ("keep", "change")
MEASURES = {"CSSF micro": ("sf", "micro"), "Max. micro": ("ldc_max", "micro"), "Mean macro": ("ldc_mean", "macro")}
HOPS = {"0": "hop 0", "1": "hop 1", "all": "all"}
NUMBERS = {"conservative": ("Table 10", "Table 12", "Table 13"), "relaxed": ("Table 11", "As Table 12", "Table 14")}
_OTHER_NUMBERS = ("As Table 11", "As Table 12", "As Table 14")

SfvResults = dict[str, dict[str, Any]]
"""By system, then by evaluation."""


def outcomes(decisions: Iterable[tuple[bool, bool | None]]) -> dict[str, int]:
    """From whether each was kept, and whether it is correct."""
    counts = Counter((bool(kept), bool(correct)) for kept, correct in decisions)
    return {
        "kept_correct": counts[True, True],
        "kept_wrong": counts[True, False],
        "rejected_correct": counts[False, True],
        "rejected_wrong": counts[False, False],
    }


def keeping(kept: Iterable[bool], correct: Iterable[bool | None]) -> Score:
    """In percent. P is the share of the kept that are correct, and R the share of the correct that are kept."""
    right, spurious, missed, _ = outcomes(zip(kept, correct, strict=True)).values()
    return _percent(right + missed, right + spurious, right)


def changes(runs: Mapping[str, Any], variant: str = "sf", average: str = "micro", hop: str = "all") -> list[float]:
    """How many points of F1 filtering adds to each run."""
    f1 = ([run[when][variant][hop][average]["f1"] for when in ("before", "after")] for run in runs.values())
    return [after - before for before, after in f1]


def headlines(scores: Mapping[str, Any]) -> dict[str, float]:
    """The F1 of the decision to keep and, if there are runs, the mean change in their micro F1."""
    return {"keep": scores["keep"]["f1"]} | ({"change": fmean(changes(scores["runs"]))} if scores["runs"] else {})


def overview(results: SfvResults) -> PlainTable:
    header = ["System", "On", "Keep P", "R", "F1", "F1 keeping all", "Mean change in micro F1", "Least"]
    rows = [
        [system, name, *scores["keep"].values(), scores["keep_all"]["f1"], *_mean_and_least(changes(scores["runs"]))]
        for system, name, scores in _each(results)
    ]
    return "Slot filler validation", header, rows


def run_table(results: SfvResults) -> PlainTable:
    rows = [
        [system, name, run, *own["before"]["micro"].values(), *own["after"]["micro"].values()]
        for system, name, scores in _each(results)
        for run, own in scores["runs"].items()
    ]
    return "Each run's micro scores", ["System", "On", "Run", "P", "R", "F1", "Filtered P", "R", "F1"], rows


def paper_tables(results: SfvResults) -> Iterator[PlainTable]:
    """The runs are those of the test corpus, or without one those of the folds."""
    numbers = {system: NUMBERS.get(system, _OTHER_NUMBERS) for system in results}
    for system, evaluations in results.items():
        if FOLDS in evaluations:
            rows = [[slot, *own.values()] for slot, own in evaluations[FOLDS]["classifiers"].items()]
            title = f"{numbers[system][0]}: {system}, cross-validation of its classifiers"
            yield title, ["Slot", "Examples", "P", "R", "F1", "Under a trusted one"], rows
    on = {system: TEST if TEST in evaluations else FOLDS for system, evaluations in results.items()}
    filtered = {system: results[system][name] for system, name in on.items() if results[system][name]["runs"]}
    for system, scores in filtered.items():
        header = ["Label", "Gold", "Predicted", "Right", "P", "R", "F1"]
        title = f"{numbers[system][1]}: {system}, decisions on the runs' assessed responses ({on[system]})"
        yield title, header, _decisions(**scores["responses"])
    for system, scores in filtered.items():
        found = {
            f"{measure}, {words}": changes(scores["runs"], *keys, hop)
            for measure, keys in MEASURES.items()
            for hop, words in HOPS.items()
        }
        title = f"{numbers[system][2]}: {system}, change in the runs' F1, in points ({on[system]})"
        yield (
            title,
            ["Measure", "Largest", "Smallest", "Mean"],
            [[n, max(c), min(c), fmean(c)] for n, c in found.items()],
        )


def _decisions(kept_correct: int, kept_wrong: int, rejected_correct: int, rejected_wrong: int) -> list[list[object]]:
    """NO is a wrong response, which is to be rejected. Unfiltered says YES to all, and All adds up NO and YES."""
    correct, wrong = kept_correct + rejected_correct, kept_wrong + rejected_wrong
    counts = {
        "NO": (wrong, rejected_correct + rejected_wrong, rejected_wrong),
        "YES": (correct, kept_correct + kept_wrong, kept_correct),
        "Unfiltered": (correct + wrong, correct + wrong, correct),
        "All": (correct + wrong, correct + wrong, kept_correct + rejected_wrong),
    }
    return [[label, *own, *_percent(*own)] for label, own in counts.items()]


def _percent(gold: int, predicted: int, right: int) -> Score:
    return Score(*(100 * value for value in Counts(right, predicted, right, gold).score()))


def _mean_and_least(values: list[float]) -> tuple[float | None, float | None]:
    return (fmean(values), min(values)) if values else (None, None)


def _each(results: SfvResults) -> Iterator[tuple[str, str, Any]]:
    return ((system, name, scores) for system, evaluations in results.items() for name, scores in evaluations.items())
