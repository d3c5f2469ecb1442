"""The folder that a slot run leaves: scores, a report, and each system's filtered runs and model."""

import json
import shutil
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from evaluation.html.content import Marking, Section, Table, Text, Wording
from evaluation.html.marks import Mark, pack_marks, without_gold
from evaluation.validation import SfvResults, overview, paper_tables, run_table
from pipeline.events.publishing import publish_model
from pipeline.events.weights import FACTS
from pipeline.regression.suite import texts_of
from pipeline.reports.writing import run_folder, write_report
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import atomic, write_text
from pipeline.runtime.records import contents
from pipeline.slots.assessment import SCORES
from pipeline.slots.claims import Claim, read_claims
from pipeline.slots.experiment import SlotExperiment
from pipeline.slots.inventory import SLOTS
from pipeline.slots.system import SEEN
from pipeline.slots.verdicts import Verdict, read_verdicts

WORDING = Wording("rejected claim", "query", "assessment")
ASSESSMENTS = {True: "correct", False: "wrong", None: "unassessed"}


def read_results(experiment: SlotExperiment, cache: Cache) -> SfvResults:
    results: SfvResults = {}
    for (system, evaluation), stage in experiment.scores.items():
        results.setdefault(system, {})[evaluation] = json.loads((cache.path(stage) / SCORES).read_bytes())
    return results


def describe_unjudged(results: SfvResults) -> Iterator[str]:
    """For the first system. The others differ only by what goes with a rejected parent."""
    for evaluation, scores in next(iter(results.values())).items():
        if reasons := "; ".join(f"{reason}: {count:,}" for reason, count in scores["unjudged"].items()):
            yield f"Responses kept unjudged ({evaluation}): {reasons}."


def publish(task: str, experiment: SlotExperiment, results: SfvResults, cache: Cache, *, note: str) -> Path:
    stages = [*experiment.scores.values(), *experiment.models.values()]
    folder, markings = run_folder(task, stages, cache), []
    for (system, evaluation), stage in experiment.scores.items():
        scored, corpus = cache.path(stage), cache.path(experiment.corpus_of(evaluation))
        for name in contents(scored).keys() - {SCORES}:
            with atomic(folder / system / evaluation / name) as copy:
                shutil.copyfile(scored / name, copy)
        markings.append(_rejections(f"{system}, {evaluation}", corpus, read_verdicts(scored)))
    for system, stage in experiment.models.items():
        publish_model(stage, folder / system, cache)
    write_text(folder / SCORES, json.dumps(results, indent=1))
    caution = [table for name, stage in experiment.models.items() for table in _caution(name, cache.path(stage))]
    sections = [
        Section("Scores", [Table(*overview(results)), note, Table(*run_table(results))]),
        Section("The paper's tables", [Table(*table) for table in paper_tables(results)]),
        Section("Cut-offs", caution),
    ]
    write_report(folder, sections, markings, stages=stages, cache=cache, started=experiment.started, wording=WORDING)
    return folder


def _caution(system: str, model: Path) -> Iterator[Table]:
    facts = json.loads((model / SEEN / FACTS).read_bytes())
    rows = [[name, *record, "yes" if name in facts["trusted"] else "no"] for name, record in facts["records"].items()]
    yield Table(f"{system}: the model's classifiers", ["Slot", "Examples", "Precision of rejections", "Used"], rows)
    if facts["sweep"][1:]:
        header = ["Least examples", "Least precision", "Classifiers used", "F1 of keeping"]
        yield Table(f"{system}: the sweep", header, facts["sweep"], "Out of fold. The first row is used.", folded=True)


def _rejections(title: str, corpus: Path, verdicts: dict[str, Verdict]) -> Marking:
    """A text for each source document: those of its passages in which a claim was rejected."""
    passages, texts, marks = texts_of(corpus), [], {}
    rejected = sorted(
        (c for c in read_claims(corpus) if not verdicts[c.id].keep), key=lambda c: (c.source_id, c.doc_id)
    )
    for source_id, claims in groupby(rejected, lambda claim: claim.source_id):
        text, found = "", list[Mark]()
        for passage, own in groupby(claims, lambda claim: claim.doc_id):
            found += (_mark(claim, len(text), verdicts[claim.id]) for claim in own)
            text += f"{passages[passage]}\n\n"
        texts.append(Text(source_id, text.rstrip()))
        marks[source_id] = without_gold(found)
    return Marking(title, texts, pack_marks(marks, has_gold=False))


def _mark(claim: Claim, offset: int, verdict: Verdict) -> Mark:
    places = sorted([(claim.subject_begin, claim.subject_end), (claim.filler_begin, claim.filler_end)])
    spans = tuple((begin + offset, end + offset) for begin, end in places)
    facts = [("claim", SLOTS[claim.slot].claim(claim.subject, claim.filler))]
    return Mark(spans, claim.slot, ASSESSMENTS[claim.correct], f"{claim.slot} {claim.subject}", verdict.score, facts)
