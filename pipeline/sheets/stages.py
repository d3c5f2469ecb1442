"""The stages that describe extracted events, and render them for the result."""

from collections.abc import Sequence
from typing import Any

from pipeline.annotation.layers import data_of, language_of, layer
from pipeline.runtime.stage import Shards, Stage
from pipeline.sheets.output import Output

DATA = {"spacy": "names", "wordnet": "lexicon", "weights": "roles"}  # of the layers that the phrases need


def described(source: Stage, found: Stage, english: Stage | None = None) -> Stage:
    """The mentions of `found` with their details. If they were found in a translation, `english` is its corpus."""
    readable = english or source
    inputs: dict[str, Any] = {
        "documents": Shards(source, "documents"),
        "mentions": Shards(found),
        "syntax": Shards(layer(source, "syntax")),
        "english": {},
    }
    if language_of(readable) == "en":
        data = {kind: data_of(name, "en") for kind, name in DATA.items()}
        inputs["english"] = {"syntax": Shards(layer(readable, "syntax")), **data}
    if english:
        inputs["translation"] = {**found.inputs, "english": Shards(english, "documents")}
    return Stage("describe", source.label, "pipeline.sheets.describing:describe", inputs, parallel_from=64)


def rendered(source: Stage, events: Stage, output: Output, types: Sequence[str] | None) -> Stage:
    inputs = {"documents": Shards(source, "documents"), "origins": Shards(source, "origins"), "events": Shards(events)}
    settings = {"format": output.format, "per": output.per, "types": types}
    return Stage("render", output.format, "pipeline.sheets.rendering:render", inputs, settings, parallel_from=64)
