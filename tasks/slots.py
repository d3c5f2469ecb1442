"""The experiment on slot filler validation."""

from functools import cached_property
from typing import Any

import luigi

from evaluation.tables import format_table
from evaluation.validation import overview, paper_tables
from pipeline.errors import SluiceError
from pipeline.events.jobs import check_seed
from pipeline.runtime.stage import Stage
from pipeline.slots.corpora import slot_corpus
from pipeline.slots.experiment import SlotExperiment
from pipeline.slots.systems import slot_system
from tasks.command import Command, NumberParameter, names_in, optional, path_in

SAMPLE_NOTE = "The sample is model-labelled and small, and its runs are made by rule. Its scores are not accuracy."


class RunSFV(Command):
    """Cross-validate the validators, filter the runs of any test corpus, and leave a model of each."""

    corpus: Any = optional("A folder of queries, assessments, sources and runs; without it, the sample")
    test_corpus: Any = optional("Another, whose runs are filtered after training on all of --corpus")
    systems: Any = luigi.Parameter(default="conservative,relaxed,linear", description="With commas between them")
    encoder: Any = optional("For the neural system: a Hugging Face name, or a folder")
    unseen: Any = NumberParameter(default=0, description="Also test neural on slots left out so many at a time")
    encoding: Any = luigi.Parameter(default="utf-8", description="Of the source texts")
    folds: Any = NumberParameter(default=5, description="0 skips cross-validation")
    seed: Any = NumberParameter(default=0, description="For the folds and the order of training")

    @cached_property
    def experiment(self) -> SlotExperiment:
        check_seed(self.seed)
        names = names_in(self.systems.lower()) or [""]
        if self.encoder and "neural" not in names:
            raise SluiceError("--encoder is for the neural system. Add it to --systems.")
        systems = [slot_system(name, encoder=self.encoder if name == "neural" else None) for name in names]
        corpus = slot_corpus(path_in(self.corpus), label="train", encoding=self.encoding)
        test = slot_corpus(path, label="test", encoding=self.encoding) if (path := path_in(self.test_corpus)) else None
        return SlotExperiment(corpus, test, systems, self.folds, self.seed, self.unseen)

    def checks(self) -> list[Stage]:
        return self.experiment.checks

    def targets(self) -> list[Stage]:
        return [*self.experiment.scores.values(), *self.experiment.models.values()]

    def report(self) -> None:
        from pipeline.slots.publishing import describe_unjudged, publish, read_results

        results = read_results(self.experiment, self.cache)
        note = "\n".join([*describe_unjudged(results), *([] if self.corpus else [SAMPLE_NOTE])])
        folder = publish(self.task_family, self.experiment, results, self.cache, note=note)
        tables = (format_table(*table) for table in (*paper_tables(results), overview(results)))
        print(*tables, *filter(None, [note]), folder, sep="\n\n")
