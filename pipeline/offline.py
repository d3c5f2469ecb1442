"""What to fetch and fit ahead of the first run, so that none needs a network."""

from pipeline.annotation.defaults import DEFAULT_RESOURCES
from pipeline.annotation.resources import SPACY_CHINESE
from pipeline.encoders.settings import default_encoder, require_extra
from pipeline.encoders.stages import encoder
from pipeline.entities.systems import entity_system
from pipeline.events.jobs import dataless_variant
from pipeline.events.model_graph import fitted
from pipeline.events.systems import NEURAL, NEURAL_LARGE
from pipeline.languages import language_code
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage
from pipeline.slots import graph as slot_graph
from pipeline.slots.systems import slot_system
from pipeline.translation.stages import ALIGNER, translator


def needed_offline(language: str, *, neural: bool) -> list[Stage | Resource]:
    """What English needs comes with every language, since English systems read the translations."""
    language = language_code(language)
    needed = [*DEFAULT_RESOURCES, *([SPACY_CHINESE] if language == "zh" else []), fitted(dataless_variant(None, None))]
    if neural:
        require_extra("--neural")
        needed += [
            *_encoders("en"),
            slot_graph.encoder(slot_system("neural")),
            fitted(dataless_variant("neural", None)),
        ]
        if language != "en":
            needed += [*_encoders(language), encoder(ALIGNER), translator(language)]
    return list({node.digest: node for node in needed}.values())


def _encoders(language: str) -> list[Stage]:
    """Those that the event and entity systems are trained with, unless another is named."""
    events = [{**system.network, "encoder": default_encoder(language)} for system in (NEURAL, NEURAL_LARGE)]
    return [encoder(network) for network in (*events, entity_system("neural", language, has_kb=False).network)]
