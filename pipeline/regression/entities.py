"""An experiment on entities as a suite of the nightly."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from evaluation.edl_tables import HEADLINES, headlines
from pipeline.entities.experiment import EntityExperiment, scored_corpus
from pipeline.entities.mention import NIL, by_document
from pipeline.regression.suite import Limits, Mentions, Suite, texts_of
from pipeline.runtime.cache import Cache
from pipeline.runtime.digests import digest
from pipeline.runtime.stage import Stage

SCORES = (*HEADLINES, "names", "nominals")


@dataclass(frozen=True)
class EntityRun:
    stage: Stage
    gold_name: str

    def scores(self, cache: Cache) -> dict[str, float]:
        return headlines(json.loads((cache.path(self.stage) / "scores.json").read_bytes()))

    def gold(self, cache: Cache) -> Mentions:
        return _described(cache.path(scored_corpus(self.stage)) / "names")

    def mentions(self, cache: Cache) -> dict[str, Mentions]:
        return {"mentions": _described(cache.path(self.stage) / "mentions.parquet")}

    def texts(self, cache: Cache) -> Mapping[str, str]:
        return texts_of(cache.path(scored_corpus(self.stage)))


def entity_suite(experiment: EntityExperiment, limits: Limits, corpus: str) -> Suite:
    runs = {" ".join(key): EntityRun(stage, " ".join(key[1:])) for key, stage in experiment.scores.items()}
    systems = ", ".join(system.name for system in experiment.tracks[0].systems)
    tested = " and a test corpus" if experiment.tracks[0].test_corpus else ""
    return Suite(
        runs, experiment.checks, limits, f"{systems} on the entities of {corpus}, {experiment.folds} folds{tested}"
    )


def _described(table: Path) -> Mentions:
    """As in "52-58 PER NAM NIL <17", where 17 is the offset of the cluster's previous member in the document.

    An entry is told by a hash, since its title would give the text away.
    """
    from pipeline.entities.tables import named_in
    from pipeline.runtime.parquet import read_table

    found: Mentions = {}
    for doc_id, mentions in by_document(sorted(named_in(read_table(table)))).items():
        latest: dict[str, str] = {}
        for each in mentions:
            link = f"#{digest(each.link)[:6]}" if each.is_linked else NIL + latest.get(each.link, "")
            found.setdefault(doc_id, []).append(f"{each.begin}-{each.end} {each.type} {each.kind} {link}")
            latest[each.link] = f" <{each.begin}" * each.in_nil_cluster
    return found
