"""Finding a feature family by its name, with no module that imports them all."""

from __future__ import annotations

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from pipeline.errors import unknown
from pipeline.runtime.digests import code_of

if TYPE_CHECKING:
    from features import Family

FOLDER = Path(__file__).parents[1] / "features"


@cache
def built_in_families() -> dict[str, str]:
    """The module of each family that Sluice has."""
    return {path.stem: f"features.{path.parent.name}.{path.stem}" for path in sorted(FOLDER.glob("*/[!_]*.py"))}


def family_module(name: str) -> str:
    if name not in built_in_families():
        raise unknown("feature family", name, built_in_families())
    return built_in_families()[name]


@cache
def load_family(name: str) -> Family:
    module = family_module(name)
    code_of(module)  # names a syntax error by its file and line, and digests the very code that is now loaded
    return getattr(import_module(module), name)
