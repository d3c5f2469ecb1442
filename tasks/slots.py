"""The experiment on slot filler validation."""

from functools import cached_property
from typing import Any

import luigi

from evaluation.tables import format_table
from evaluation.validation import overview, paper_tables
from pipeline.slots.corpora import slot_corpus
from pipeline.slots.experiment import SlotExperiment
from pipeline.slots.systems import slot_system
from tasks.command import NumberParameter, optional, path_in
from tasks.job_run import JobRun

SAMPLE_NOTE = "The sample is model-labelled and small, and its runs are made by rule. Its scores are not accuracy."


class RunSFV(JobRun):
    """Cross-validate the validators, filter the runs of any test corpus, and leave a model of each."""

    corpus: Any = optional("A folder of queries, assessments, sources and runs; without it, the sample")
    test_corpus: Any = optional("Another, whose runs are filtered after training on all of --corpus")
    systems: Any = luigi.Parameter(default="conservative,relaxed,linear", description="With commas between them")
    unseen: Any = NumberParameter(default=0, description="Also test neural on slots left out so many at a time")

    @cached_property
    def experiment(self) -> SlotExperiment:
        systems = [slot_system(name, encoder=encoder) for name, encoder in self.chosen_systems().items()]
        corpus = slot_corpus(path_in(self.corpus), label="train", encoding=self.encoding)
        test = slot_corpus(path, label="test", encoding=self.encoding) if (path := path_in(self.test_corpus)) else None
        return SlotExperiment(corpus, test, systems, self.folds, self.seed, self.unseen)

    def report(self) -> None:
        from pipeline.slots.publishing import describe_unjudged, publish, read_results

        results = read_results(self.experiment, self.cache)
        note = "\n".join([*describe_unjudged(results), *([] if self.corpus else [SAMPLE_NOTE])])
        folder = publish(self.task_family, self.experiment, results, self.cache, note=note)
        tables = (format_table(*table) for table in (*paper_tables(results), overview(results)))
        print(*tables, *filter(None, [note]), folder, sep="\n\n")
