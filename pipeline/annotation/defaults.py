"""All that the layers need by default, so that one fetch makes them work offline."""

from pipeline.annotation.layers import WORDNET
from pipeline.annotation.resources import RESOURCES
from pipeline.lexicons.choice import DEFAULTS
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Stage

DEFAULT_RESOURCES: tuple[Stage | Resource, ...] = (*RESOURCES, WORDNET, *DEFAULTS)
