"""The experiment on entity discovery and linking."""

from functools import cached_property
from typing import Any

import luigi

from evaluation.edl_tables import overview, paper_tables
from evaluation.tables import format_table
from pipeline.entities.corpora import entity_corpus
from pipeline.entities.experiment import EntityExperiment, Track, sample_kb
from pipeline.entities.graph import without_quotes
from pipeline.entities.kb.index import kb_input
from pipeline.entities.systems import entity_system
from pipeline.languages import LANGUAGES, language_code
from pipeline.runtime.stage import Stage
from tasks.command import optional, path_in
from tasks.config import choose_lexicons
from tasks.job_run import JobRun


class RunEDL(JobRun):
    """Cross-validate the entity systems, score them on any test corpus, and leave a model of each."""

    corpus: Any = optional("A corpus of entities; without it, the trilingual sample")
    test_corpus: Any = optional("A corpus to score on, after training on all of --corpus")
    kb: Any = optional("A folder from `sluice entities kb`. Without it the sample has its own, and a corpus none")
    language: Any = optional("en, es or zh. Without it en, or for the sample all three")
    systems: Any = luigi.Parameter(default="illinois,linear", description="With commas between them")
    skip_quotes: Any = luigi.BoolParameter(description="Neither learn from a forum's quotes nor score them")

    @cached_property
    def experiment(self) -> EntityExperiment:
        chosen = self.chosen_systems()
        choose_lexicons()
        kb = kb_input(folder) if (folder := path_in(self.kb)) else None if self.corpus else sample_kb()
        languages = list(LANGUAGES)
        if self.corpus or self.test_corpus or self.language:
            languages = [language_code(self.language or "en")]
        tracks = [
            Track(
                self._corpus(self.corpus, "train", language),
                self._corpus(self.test_corpus, "test", language) if self.test_corpus else None,
                [entity_system(name, language, has_kb=bool(kb), encoder=encoder) for name, encoder in chosen.items()],
            )
            for language in languages
        ]
        return EntityExperiment(tracks, kb, self.folds, self.seed)

    def report(self) -> None:
        from pipeline.entities.publishing import publish, read_results

        notes = [
            "" if self.corpus else "The sample is model-labelled and small, and its scores are not accuracy.",
            "" if self.experiment.kb else "With no --kb, every mention is NIL and clustered.",
        ]
        results, note = read_results(self.experiment, self.cache), " ".join(filter(None, notes))
        folder = publish(self.task_family, self.experiment, results, self.cache, note=note)
        tables = (format_table(*table) for table in (*paper_tables(results), overview(results)))
        print(*tables, *filter(None, [note]), folder, sep="\n\n")

    def _corpus(self, path: str | None, label: str, language: str) -> Stage:
        corpus = entity_corpus(path_in(path), label=label, language=language, encoding=self.encoding)
        return without_quotes(corpus) if self.skip_quotes else corpus
