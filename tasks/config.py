"""Sluice's sections of `luigi.cfg`. A key that nothing reads is refused."""

import configparser
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import luigi

from pipeline.errors import SluiceError, unknown
from pipeline.events.system import System
from pipeline.events.variants import resolve_system
from pipeline.lexicons.choice import SETTINGS


def config_files() -> list[Path]:
    """The files that Luigi read. A later one overrides an earlier one."""
    paths = (Path(name).absolute() for name in luigi.configuration.get_config()._config_paths)
    return list(dict.fromkeys(path for path in paths if path.is_file()))


def sections(prefix: str) -> dict[str, dict[str, str]]:
    """The keys of each section `[prefix.NAME]` by that name, less those of `[DEFAULT]`."""
    config, found = luigi.configuration.get_config(), {}
    for section in config.sections():
        kind, dot, name = section.partition(".")
        if dot and kind.strip().lower() == prefix:
            try:
                found[name.strip()] = {key.lower(): config.get(section, key) for key in own_keys(section)}
            except configparser.Error as error:
                raise SluiceError(f"[{section}] of {_files()}: {error}") from None
    return found


def own_keys(section: str) -> list[str]:
    config = luigi.configuration.get_config()
    return list(config._sections[section]) if config.has_section(section) else []


def check_keys(section: str, keys: Iterable[str], allowed: Iterable[str]) -> None:
    allowed = list(allowed)
    for key in keys:
        if key.replace("-", "_") not in allowed:
            raise SluiceError(f"[{section}] of {_files()}: {unknown('key', key, allowed)}")


def configured_system(name: str) -> System:
    """A built-in system, or one that a section `[system.NAME]` defines. Its families may lie beside the file."""
    sys.path += [folder for path in config_files() if (folder := str(path.parent)) not in sys.path]
    _choose_lexicons()
    return resolve_system(name, {name.lower(): keys for name, keys in sections("system").items()})


def _choose_lexicons() -> None:
    """`[lexicons]` sets the variables that both front ends read, where the environment has not."""
    check_keys("lexicons", keys := own_keys("lexicons"), SETTINGS)
    for key in keys:
        os.environ.setdefault(SETTINGS[key], luigi.configuration.get_config().get("lexicons", key))


def _files() -> str:
    return " or ".join(map(str, config_files())) or "luigi.cfg"
