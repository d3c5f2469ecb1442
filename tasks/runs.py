"""The experiments of the papers."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import luigi

from evaluation.experiment import Results, format_results
from evaluation.papers import PlainTable, cmu_tables, illinois_tables
from evaluation.tables import format_table
from pipeline.corpora import in_notation, labelled
from pipeline.corpus.ontology import TAC_2016_TYPES
from pipeline.errors import SluiceError
from pipeline.events.description import describe_data
from pipeline.events.publishing import publish, read_results
from pipeline.events.studies import Contest
from pipeline.languages import language_code, spelled
from pipeline.reports.graph import reviews
from pipeline.runtime.stage import Stage
from pipeline.translation.options import SAMPLES, Translation
from tasks.command import ExperimentCommand, NumberParameter, path_in


class Run(ExperimentCommand):
    """Cross-validate the systems, score them on any test corpus, and leave a model of each."""

    systems: Any
    seeds: Any = NumberParameter(default=1, description="Above 1, also compare the systems over so many trainings")

    def system_names(self) -> str:
        return self.systems

    def paper_tables(self, results: Results) -> Iterable[PlainTable]:
        raise NotImplementedError

    @cached_property
    def contest(self) -> Contest:
        return Contest(self.experiment, self.seeds)

    def targets(self) -> list[Stage]:
        repeats = [stage for stages in self.contest.counts.values() for stage in stages[1:]]
        return [
            *self.experiment.score_stages,
            *reviews(self.experiment).values(),
            *self.experiment.models.values(),
            *repeats,
        ]

    def report(self) -> None:
        results, data = read_results(self.experiment.scores, self.cache), describe_data(self.experiment, self.cache)
        papers, contest = list(self.paper_tables(results)), self.contest.tables(self.cache) if self.seeds > 1 else []
        folder, changes = publish(self.task_family, self.experiment, self.cache, tables=[*papers, *contest], note=data)
        before, after = ([format_table(*table) for table in tables] for tables in (papers, contest))
        print(*filter(None, [*before, format_results(results), *after, changes, data, folder]), sep="\n\n")


class RunTAC2015(Run):
    systems: Any = luigi.Parameter(
        default="lti1,lti1-unaveraged,lti2,lti2-recall,lti3,linear", description="With commas between them"
    )

    def paper_tables(self, results: Results) -> Iterable[PlainTable]:
        return cmu_tables(results, self.experiment.evaluations_on(folds="2015 training", test="2015 evaluation"))


class RunTAC2016(Run):
    """Trains on all types, and scores the 18 of 2016 where the corpus uses TAC's."""

    systems: Any = luigi.Parameter(default="illinois,msep,illinois-msep", description="With commas between them")
    language: Any = luigi.Parameter(default="en", description="Of the test corpus: en, es or zh. Training is English")
    folds: Any = NumberParameter(default=None, description="0 skips cross-validation. Without it 5, or 0 for es and zh")
    scored_types = TAC_2016_TYPES

    @property
    def tested_language(self) -> str:
        return language_code(self.test_language or self.language)

    def languages(self) -> tuple[str, str]:
        return "en", self.tested_language

    def fold_count(self) -> int:
        return self.folds if self.folds is not None else 5 if self.tested_language == "en" else 0

    def translation(self) -> Translation:
        """The paper's rule projects, unless another is named."""
        if self.tested_language == "en":
            return super().translation()
        is_sample = not (self.test_corpus or self.translations or self.translator)
        given = SAMPLES / "en" if is_sample else path_in(self.translations)
        return Translation(given, self.translator, self.projection or "position")

    def corpora(self, options: dict[str, Any]) -> tuple[Stage, Stage | None]:
        if self.test_corpus or (language := self.tested_language) == "en":
            return super().corpora(options)
        if self.corpus:
            raise SluiceError(f"--corpus is the English one to train on. Name a --test-corpus in {spelled(language)}.")
        return labelled(None, label="train"), in_notation(SAMPLES / language, language)

    def paper_tables(self, results: Results) -> Iterable[PlainTable]:
        return illinois_tables(results, self.experiment.evaluations_on(test="2016 evaluation"), self.tested_language)
