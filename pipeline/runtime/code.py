"""The identity of code: the syntax trees of some modules and of all that they import."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import NamedTuple

from pipeline.errors import FileError
from pipeline.runtime.digests import digest, file_digest
from pipeline.runtime.files import write_text
from pipeline.runtime.resources import resource_folder
from pipeline.runtime.shadowing import PACKAGES

DISTRIBUTIONS = {"sklearn": "scikit-learn", "rattler": "py-rattler"}  # where the import name differs


class Code(NamedTuple):
    modules: dict[str, str]  # name -> digest of its syntax tree
    libraries: dict[str, str]  # import name -> version


def code_of(*modules: str) -> Code:
    """These modules and all that they import, in functions too, found without running any of them.

    Sluice's packages and a user's own files count by their syntax trees, and installed libraries by their versions.
    """
    own = {*PACKAGES, *(module.partition(".")[0] for module in modules)}
    code = Code({}, {})
    pending = list(modules)
    while pending:
        name = pending.pop()
        package = name.partition(".")[0]
        if name in code.modules or (package in sys.stdlib_module_names and package not in own):
            continue
        if package not in own and (version := _version(package)):
            code.libraries[package] = version
        elif path := _source_file(name):
            code.modules[name], imports = _read_module(name, path)
            pending += imports
    return code


@cache
def _version(package: str) -> str | None:
    """The version of an installed library. A package outside site-packages can be edited, so it has none."""
    location = _location(package)
    if location is None or not {"site-packages", "dist-packages"} & set(location.parts):
        return None
    try:
        return metadata.version(DISTRIBUTIONS.get(package, package))
    except metadata.PackageNotFoundError:
        return " ".join(metadata.version(name) for name in metadata.packages_distributions().get(package, ()))


@cache
def _location(package: str) -> Path | None:
    spec = find_spec(package)
    if spec and spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations)))
    return Path(spec.origin).with_suffix("") if spec and spec.origin else None


@cache
def _source_file(module: str) -> Path | None:
    package, *inner = module.split(".")
    if location := _location(package):
        stem = location.joinpath(*inner)
        return next((path for path in (stem / "__init__.py", stem.with_suffix(".py")) if path.is_file()), None)
    return None


@cache
def _read_module(name: str, path: Path) -> tuple[str, list[str]]:
    """What `_parse` gives. That takes half a second for a run's modules, so it is kept with the resources."""
    source = path.read_bytes()
    key = digest([name, path.name, hashlib.sha256(source).hexdigest(), _own_digest(), sys.version])
    kept = resource_folder() / "syntax-trees" / key
    with suppress(OSError, ValueError, TypeError):
        checksum, tree, imports = json.loads(kept.read_bytes())
        if checksum == digest([key, tree, imports]):
            return tree, imports
    tree, imports = _parse(name, path, source)
    with suppress(OSError):  # the folder may be read-only
        write_text(kept, json.dumps([digest([key, tree, imports]), tree, imports]))
    return tree, imports


@cache
def _own_digest() -> str:
    return file_digest(Path(__file__))


def _parse(name: str, path: Path, source: bytes) -> tuple[str, list[str]]:
    """A module's digest, which comments, docstrings and layout do not change, and the names that it imports."""
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise FileError(path, f"is not valid Python: {error.msg}.", error.lineno) from None
    package = name if path.name == "__init__.py" else name.rpartition(".")[0]
    imports = [parent] if (parent := name.rpartition(".")[0]) else []
    for node in list(ast.walk(tree)):
        imports += _imported(node, package)
        if isinstance(body := getattr(node, "body", None), list):
            body[:] = [line for line in body if not (isinstance(line, ast.Expr) and type(line.value) is ast.Constant)]
    return digest(ast.dump(tree)), imports


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield module
        yield from (f"{module}.{alias.name}" for alias in node.names)  # each may be a submodule
