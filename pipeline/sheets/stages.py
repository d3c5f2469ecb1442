"""The stages that describe extracted events, and render them for the result."""

from collections.abc import Sequence
from typing import Any

from pipeline.annotation.layers import language_of, layer
from pipeline.runtime.stage import Shards, Stage
from pipeline.sheets.output import Output

LAYERS = ("syntax", "names", "roles")


def described(source: Stage, found: Stage, english: Stage | None = None) -> Stage:
    """The mentions of `found` with their details. If they were found in a translation, `english` is its corpus."""
    readable = english or source
    inputs: dict[str, Any] = {
        "documents": Shards(source, "documents"),
        "mentions": Shards(found),
        "syntax": Shards(layer(source, "syntax")),
        "layers": {name: Shards(layer(readable, name)) for name in LAYERS if language_of(readable) == "en"},
    }
    if english:
        inputs["translation"] = {**found.inputs, "english": Shards(english, "documents")}
    return Stage("describe", source.label, "pipeline.sheets.describing:describe", inputs, parallel_from=64)


def rendered(source: Stage, events: Stage, output: Output, types: Sequence[str] | None) -> Stage:
    inputs = {"documents": Shards(source, "documents"), "origins": Shards(source, "origins"), "events": Shards(events)}
    settings = {"format": output.format, "per": output.per, "types": types}
    return Stage("render", output.format, "pipeline.sheets.rendering:render", inputs, settings, parallel_from=64)
