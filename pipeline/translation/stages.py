"""The stages around an English system: translate -> (its own stages) -> project."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pipeline.annotation.layers import language_of, layer
from pipeline.corpus.folders import files_under, is_source
from pipeline.encoders import stages as encoders
from pipeline.encoders.settings import ENCODING, MULTILINGUAL, require_extra
from pipeline.languages import LANGUAGES
from pipeline.runtime.stage import Files, Shards, Stage
from pipeline.translation.options import TRANSLATORS, Translation

ALIGNER = ENCODING | {"encoder": MULTILINGUAL}
_PROJECTION = "pipeline.translation.projection"


def translator(language: str, name: str | None = None) -> Stage:
    return encoders.pretrained("translator", name or TRANSLATORS[language], "fetch_translator")


@dataclass(frozen=True, eq=False)
class Translated:
    """Spanish or Chinese documents in English. Whatever runs on them shares the translation and its word links."""

    source: Stage
    options: Translation

    @property
    def readable(self) -> Stage:
        """What an extract stage takes for the user's documents."""
        return self.labelled if "nuggets" in self.source.inputs else self.english

    def extracted(self, found: Stage) -> Stage:
        """That stage's mentions on the source text, where those that could not be projected have no spans."""
        inputs = {"documents": Shards(self.source, "documents"), "found": Shards(found)}
        if "nuggets" in self.source.inputs:
            inputs |= {"nuggets": Shards(self.source, "mentions"), "carried": Shards(self.labelled, "mentions")}
            return Stage("project", self.source.label, f"{_PROJECTION}:restore_extracted", inputs)
        inputs["links"] = Shards(self._links("english", "source"))
        return Stage("project", self.source.label, f"{_PROJECTION}:project_extracted", inputs)

    def decoded(self, decoded: Stage) -> Stage:
        """From a decoding of `labelled`, one of the source. It has no weights that could give a report reasons."""
        inputs: dict[str, Any] = {"decoded": decoded, "corpus": self.source, "links": self._links("english", "source")}
        inputs |= {"layers": {"syntax": layer(self.source, "syntax")}, "weights": {}}
        return Stage("project", decoded.label, f"{_PROJECTION}:project_decoded", inputs)

    @cached_property
    def checks(self) -> list[Stage]:
        """The stages that find a user's mistakes, to run before the slow ones."""
        checks = [self.translation if self.options.translations else self._translator]
        return checks + [encoders.encoder(ALIGNER)] * self._aligns

    @cached_property
    def translation(self) -> Stage:
        source, label = self.source, self.source.label
        if folder := self.options.translations:
            files = Files(folder, list(filter(is_source, files_under(folder))) if folder.is_dir() else [folder])
            settings = {"encoding": source.settings.get("encoding", "utf-8")}
            function = "pipeline.translation.given:read_translations"
            return Stage("translate", label, function, {"source": source, "translations": files}, settings)
        text = {"documents": Shards(source, "documents"), "syntax": Shards(layer(source, "syntax"))}
        return Stage(
            "translate",
            label,
            "pipeline.translation.machine:translate",
            {**text, "translator": self._translator},
            {"language": language_of(source), "device": ENCODING["device"], "threads": ENCODING["threads"]},
            parallel_from=encoders.parallel_from(ENCODING),
        )

    @cached_property
    def english(self) -> Stage:
        inputs = {"source": self.source, "translation": self.translation}
        return Stage("english", f"{self.source.label} in English", "pipeline.translation.segments:assemble", inputs)

    @cached_property
    def labelled(self) -> Stage:
        """The English documents with the source's nuggets. Their layers are those of `english`, shard for shard."""
        inputs = {"nuggets": self.source, "english": self.english, "links": self._links("source", "english")}
        return Stage("project", f"{self.english.label} with nuggets", f"{_PROJECTION}:carry_nuggets", inputs)

    @cached_property
    def _translator(self) -> Stage:
        language = language_of(self.source)
        require_extra(f"Without --translations, translating {LANGUAGES[language]} for an English system")
        return translator(language, self.options.translator)

    @property
    def _aligns(self) -> bool:
        if aligns := self.options.chosen_projection() == "alignment":
            require_extra("--projection alignment")
        return aligns

    def _links(self, origin: str, target: str) -> Stage:
        sides = {
            "source": self._side(self.source, Shards(self.translation)),
            "english": self._side(self.english, Shards(self.english, "segments")),
        }
        return Stage(
            "link",
            f"{self.source.label} to {target}",
            "pipeline.translation.linking:link",
            {"origin": sides[origin], "target": sides[target]},
            {"projection": self.options.chosen_projection()},
            parallel_from=16,
        )

    def _side(self, documents: Stage, segments: Shards) -> dict[str, Shards]:
        syntax = layer(documents, "syntax")
        vectors = {"encoding": Shards(encoders.encoding(syntax, ALIGNER))} if self._aligns else {}
        return {"segments": segments, "syntax": Shards(syntax)} | vectors
