"""What the tasks that users type have in common: their parameters, and one message for a mistake."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import luigi

from pipeline.corpora import held_out, labelled, training_and_evaluation
from pipeline.errors import SluiceError, explain
from pipeline.events.experiment import Experiment
from pipeline.events.jobs import check_seed
from pipeline.languages import language_code
from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage
from pipeline.translation.options import Translation
from tasks.config import check_task, configured_system
from tasks.processes import tied_to_the_run
from tasks.step import THIS_RUN, Plan, Step


class NumberParameter(luigi.OptionalIntParameter):
    def parse(self, text: str) -> int:
        try:
            return int(text)
        except ValueError:
            raise SluiceError(f'"{text}" is not a whole number, which that option takes.') from None


def optional(help: str) -> Any:
    return luigi.OptionalParameter(default=None, description=help)


def path_in(text: str | None) -> Path | None:
    return Path(text).expanduser() if text else None


def names_in(text: str) -> list[str]:
    """The distinct names of a list that was typed with commas or spaces."""
    return list(dict.fromkeys(text.replace(",", " ").split()))


class Command(luigi.Task):
    """A task that requires some stages, and then reports on them each time that it is typed."""

    output: Any = luigi.Parameter(default="output", description="The folder for the cache and the runs")
    cluster: Any = optional("The address of a Dask scheduler, whose workers share --output and run the stages")
    force: Any = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.task_id += f"_{THIS_RUN}"

    def targets(self) -> Sequence[Stage | Resource]:
        raise NotImplementedError

    def checks(self) -> list[Stage]:
        return []

    def report(self) -> None:
        raise NotImplementedError

    @property
    def cache(self) -> Cache:
        return Cache(Path(self.output).expanduser() / "cache", cluster=self.cluster, progress=True)

    def complete(self) -> bool:
        """Never. Luigi reuses task objects, so each scheduling looks at the files anew."""
        for name in [name for name in vars(self) if isinstance(getattr(type(self), name, None), cached_property)]:
            del vars(self)[name]
        return False

    def requires(self) -> list[Step]:
        return [] if isinstance(self._steps, SluiceError) else self._steps

    def run(self) -> None:
        if isinstance(self._steps, SluiceError):
            raise self._steps
        with tied_to_the_run():
            self.report()

    @cached_property
    def _steps(self) -> list[Step] | SluiceError:
        """A mistake waits for `run`, since Luigi prints a traceback for any error in `requires`."""
        try:
            check_task(self)
            targets, checks = self.targets(), self.checks()
            (cache := self.cache).claim(*checks, *targets, task=self.task_family)
            return Plan(cache, targets, checks, force=self.force).steps()
        except (SluiceError, OSError) as error:
            return SluiceError(explain(error) or str(error))


class ExperimentCommand(Command):
    corpus: Any = optional("A labelled corpus; without it, the sample")
    test_corpus: Any = optional("A labelled corpus to score on, after training on all of --corpus")
    extra_corpus: Any = optional("A further corpus to train on. Each system runs without it, and as NAME+extra with it")
    sources: Any = optional("The folder of the source texts, if the corpus holds only annotations")
    ontology: Any = optional("For the dataless systems: rich-ere (the default), ace or a TOML file")
    language: Any = luigi.Parameter(default="en", description="Of the corpora: en, es or zh")
    test_language: Any = optional("Of the test corpus; without it, --language")
    translations: Any = optional("A folder with the test corpus in English, line for line")
    translator: Any = optional("Translates the test corpus: a Hugging Face name, or a folder")
    projection: Any = optional("From the translation to the test corpus: position, anchors or alignment")
    encoding: Any = luigi.Parameter(default="utf-8", description="Of the source texts")
    folds: Any = NumberParameter(default=5, description="0 skips cross-validation")
    seed: Any = NumberParameter(default=0, description="For the folds and the order of training")

    scored_types: ClassVar[Sequence[str]] = ()

    def system_names(self) -> str:
        raise NotImplementedError

    def languages(self) -> tuple[str, str]:
        """Of the corpus and of the test corpus."""
        return language_code(self.language), language_code(self.test_language or self.language)

    def translation(self) -> Translation:
        return Translation(path_in(self.translations), self.translator, self.projection)

    def fold_count(self) -> int:
        return self.folds

    def corpora(self, options: dict[str, Any]) -> tuple[Stage, Stage | None]:
        language, test_language = self.languages()
        if self.test_corpus:
            train = labelled(path_in(self.corpus), label="train", **options)
            test_options: dict[str, Any] = options | {"language": test_language}
            return train, labelled(path_in(self.test_corpus), label="test", role="evaluation", **test_options)
        if test_language != language:
            raise SluiceError("--test-language needs a --test-corpus.")
        return training_and_evaluation(path_in(self.corpus), **options)

    @cached_property
    def experiment(self) -> Experiment:
        check_seed(self.seed)
        (language, test_language), translation = self.languages(), self.translation()
        translation.check(language, test_language, "--test-language")
        names, used_on = names_in(self.system_names().lower()) or [""], "en" if translation.is_asked else test_language
        systems = [configured_system(name, language, used_on=used_on) for name in names]
        if self.ontology:
            if not any(decision.is_dataless for system in systems for decision in system.decisions.values()):
                raise SluiceError("--ontology is for the dataless systems, such as msep, and none is being run.")
            systems = [replace(system, ontology=self.ontology) for system in systems]
        options: dict[str, Any] = {"encoding": self.encoding, "language": language, "sources": path_in(self.sources)}
        train, test = self.corpora(options)
        extra = labelled(path_in(self.extra_corpus), label="extra", **options) if self.extra_corpus else None
        learners = [system for system in systems if extra and not system.is_dataless]
        systems += [replace(system, name=f"{system.name}+extra", extra=True) for system in learners]
        further: dict[str, Any] = {"extra_corpus": extra, "tac_types": self.scored_types, "translation": translation}
        return Experiment(train, test, systems, self.fold_count(), self.seed, **further)

    def checks(self) -> list[Stage]:
        corpus, test = self.experiment.corpus, self.experiment.test_corpus
        return [*self.experiment.checks, *([held_out(corpus, test)] if test else [])]
