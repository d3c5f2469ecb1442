"""Finding a feature family by its name, with no module that imports them all.

A built-in family is named after its file. A user's own is `module.function`.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pipeline.errors import SluiceError, unknown
from pipeline.runtime.code import code_of
from pipeline.runtime.shadowing import PACKAGES

if TYPE_CHECKING:
    from features import Family

FOLDER = Path(__file__).parents[1] / "features"


@cache
def built_in_families() -> dict[str, str]:
    """The module of each family that Sluice has."""
    return {path.stem: f"features.{path.parent.name}.{path.stem}" for path in sorted(FOLDER.glob("*/[!_]*.py"))}


def family_module(name: str) -> str:
    if name in built_in_families():
        return built_in_families()[name]
    module = name.rpartition(".")[0]
    if not module or not all(part.isidentifier() for part in name.split(".")):
        raise unknown("feature family", name, built_in_families())
    package = module.partition(".")[0]
    if package in (*PACKAGES, "sluice", "tasks", *sys.stdlib_module_names):
        raise SluiceError(f'The family "{name}" is in a module whose name is taken. Rename {package}.py.')
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))  # last, so that it hides nothing
    if find_spec(package) is None or module not in code_of(module).modules:
        raise SluiceError(f'The family "{name}" needs the module {module}, in this folder or on PYTHONPATH.')
    return module


@cache
def load_family(name: str) -> Family:
    from features import Family

    module = family_module(name)
    code_of(module)  # names a syntax error by its file and line, and digests the very code that is now loaded
    declared = {key: value for key, value in vars(import_module(module)).items() if isinstance(value, Family)}
    if (function := name.rpartition(".")[2]) not in declared:
        raise unknown(f"@family in {module}", function, declared)
    return declared[function]


def identity_of(families: Iterable[str]) -> dict[str, Any]:
    """The `modules` and `reads` of a stage that runs these families."""
    modules = {name: family_module(name) for name in families}
    reads = {
        f"{module}/{file}": Path(import_module(module).__file__ or "").parent / file
        for name, module in modules.items()
        for file in load_family(name).data
    }
    return {"modules": tuple(modules.values()), "reads": reads}
