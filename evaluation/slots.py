"""The Cold Start slot filling scores of 2015 and 2016, under the official scorer's default policy."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from evaluation.counts import Counts, Score, add_up, total
from evaluation.tables import format_table

CORRECT, INEXACT, WRONG, IGNORED = "C", "X", "W", "I"
HOPS = {"0": (0,), "1": (1,), "all": (0, 1)}
VARIANTS = {"sf": "SF", "ldc_max": "LDC-MAX", "ldc_mean": "LDC-MEAN"}


class Question(NamedTuple):
    """An SF query: one entry point of an LDC query."""

    id: str
    ldc_id: str
    single: tuple[bool, ...]  # for each hop, whether its slot takes one filler at most


class Judgement(NamedTuple):
    verdict: str  # of the filler
    classes: tuple[int, ...] = ()  # its equivalence class, after its parent's at hop 1; none if it is wrong
    nominal: bool = False
    nominal_class: bool = False

    @property
    def supports(self) -> bool | None:
        """Whether a validator should keep the response: inexact counts as correct."""
        return None if self.verdict == IGNORED else bool(self.classes)


class Answer(NamedTuple):
    """A response of a run, or one that was assessed. A judgement of None is unassessed."""

    query: str  # at hop 0
    hop: int
    judgement: Judgement | None
    parent: Judgement | None = None


class Row(NamedTuple):
    """What is scored as one: a query at hop 0, or at hop 1 all under one of its classes (0 for wrong parents)."""

    query: str
    hop: int = 0
    parent_class: int = 0


def slot_scores(questions: Sequence[Question], truth: Iterable[Answer], answers: Sequence[Answer]) -> dict[str, Any]:
    """`{variant: {hop: {average: {p, r, f1}}}}` in percent, headed by SF's `micro` and `macro` over all hops.

    SF counts each entry point as a query. LDC-MAX keeps the best of an LDC query's, and LDC-MEAN averages them.
    """
    rows = count_rows(questions, truth, answers)
    ldc_ids = {question.id: question.ldc_id for question in questions}
    best, means = best_entry_points(rows, ldc_ids), mean_of_entry_points(rows, ldc_ids)
    scores: dict[str, Any] = {variant: {} for variant in (*VARIANTS, "counts")}
    for name, hops in HOPS.items():
        for variant, chosen in (("sf", rows), ("ldc_max", best)):
            counts = [each for row, each in chosen.items() if row.hop in hops]
            scores[variant][name] = {"micro": _percent(total(counts).score()), "macro": _percent(macro(counts))}
        scores["ldc_mean"][name] = {"macro": _percent(_mean([each for row, each in means.items() if row.hop in hops]))}
        right, counted, _, wanted = total(each for row, each in rows.items() if row.hop in hops)
        submitted = sum(answer.hop in hops for answer in answers)
        ignored = submitted - counted
        scores["counts"][name] = {"truth": wanted, "submitted": submitted, "right": right, "ignored": ignored}
    return scores["sf"]["all"] | scores


def count_rows(questions: Sequence[Question], truth: Iterable[Answer], answers: Iterable[Answer]) -> dict[Row, Counts]:
    """P = right / (submitted - ignored), and R = right / classes, of which a single-valued slot has one at most."""
    single = {question.id: question.single for question in questions}
    classes: dict[Row, set[tuple[int, ...]]] = {Row(question.id): set() for question in questions}
    for assessed in truth:
        own = assessed.judgement.classes if assessed.judgement else ()
        row = Row(assessed.query, 1, own[0]) if own[1:] else _row_of(assessed)
        classes.setdefault(row, set()).update([own] if own else [])
    submitted: dict[Row, list[Answer]] = defaultdict(list)
    for answer in answers:
        submitted[_row_of(answer)].append(answer)
    return {
        row: _count(submitted[row], classes.get(row, set()), single[row.query][row.hop])
        for row in sorted({*classes, *submitted})
    }


def macro(counts: Iterable[Counts]) -> Score:
    """The mean P, R and F1 of the rows that have an answer to find."""
    return _mean([each.score() for each in counts if each.r_den])


def best_entry_points(rows: Mapping[Row, Counts], ldc_ids: Mapping[str, str]) -> dict[Row, Counts]:
    """The rows of each LDC query's entry point with the best F1 over both hops. Of equals, the first id is taken."""
    entries: dict[str, dict[str, list[Counts]]] = defaultdict(lambda: defaultdict(list))
    for row, counts in rows.items():
        entries[ldc_ids[row.query]][row.query].append(counts)
    best = {min((-total(counts).score().f1, query) for query, counts in own.items())[1] for own in entries.values()}
    return {row: counts for row, counts in rows.items() if row.query in best}


def mean_of_entry_points(rows: Mapping[Row, Counts], ldc_ids: Mapping[str, str]) -> dict[Row, Score]:
    """For each row of an LDC query with an answer to find, the mean over the entry points that have the row."""
    shared: dict[Row, list[Counts]] = defaultdict(list)
    for row, counts in rows.items():
        shared[row._replace(query=ldc_ids[row.query])].append(counts)
    return {row: _mean([each.score() for each in own]) for row, own in shared.items() if total(own).r_den}


def format_slot_scores(scores: Mapping[str, Any]) -> str:
    """The tables of scores and of counts, from their JSON form."""
    rows = [
        [f"{title} {average}", hop, *by_hop[average].values()]
        for variant, title in VARIANTS.items()
        for average in scores[variant]["all"]
        for hop, by_hop in scores[variant].items()
    ]
    counts = [[hop, *each.values()] for hop, each in scores["counts"].items()]
    table = format_table("Slot filling", ["Measure", "Hop", "P", "R", "F1"], rows)
    return f"{table}\n\n{format_table('Responses', ['Hop', 'To find', 'Submitted', 'Right', 'Ignored'], counts)}"


def _row_of(answer: Answer) -> Row:
    return Row(answer.query, answer.hop, answer.parent.classes[0] if answer.parent and answer.parent.classes else 0)


def _count(answers: Sequence[Answer], classes: set[tuple[int, ...]], single: bool) -> Counts:
    """One correct answer of a class is right, a name before a nominal, and the rest are wrong as duplicates.

    All is wrong under a parent that is not correct. Otherwise the unassessed are ignored, as is a nominal that would
    be right where its class has a name.
    """
    judgements = [a.judgement for a in answers if not a.hop or (a.parent and a.parent.verdict == CORRECT)]
    ignored = sum(each is None or each.verdict == IGNORED for each in judgements)
    correct = (each for each in judgements if each and each.verdict == CORRECT and each.classes in classes)
    firsts: dict[tuple[int, ...], Judgement] = {}
    for judgement in sorted(correct, key=lambda each: (each.nominal, not each.nominal_class)):
        firsts.setdefault(() if single else judgement.classes, judgement)
    unnamed = sum(each.nominal and not each.nominal_class for each in firsts.values())
    right = len(firsts) - unnamed
    return Counts(right, len(answers) - ignored - unnamed, right, min(len(classes), 1) if single else len(classes))


def _mean(scores: Sequence[Score]) -> Score:
    return Score(*(add_up(values) / len(scores) for values in zip(*scores, strict=True))) if scores else Score(0, 0, 0)


def _percent(score: Score) -> dict[str, float]:
    return {name: 100.0 * value for name, value in score._asdict().items()}
