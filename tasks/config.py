"""Sluice's sections of `luigi.cfg`. A key that nothing reads is refused."""

import configparser
import os
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import luigi
from luigi.task_register import Register

from pipeline.errors import SluiceError, unknown
from pipeline.events.system import System
from pipeline.events.variants import resolve_system
from pipeline.lexicons.choice import SETTINGS

NAMED_SECTIONS = ("system", "suite")  # each is written [KIND.NAME]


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


def check_sections(task: str) -> None:
    """Refuse a section whose name is nearly one that this task reads. Any other may belong to a task of the user's."""
    read = {name.lower(): name for name in (task, "lexicons", *NAMED_SECTIONS)}
    for section in set(luigi.configuration.get_config().sections()) - {"lexicons", *Register.task_names()}:
        kind, _, name = section.partition(".")
        kind = kind.strip().lower()
        if not (name and kind in NAMED_SECTIONS) and (nearest := get_close_matches(kind, read, n=1, cutoff=0.8)):
            right = f"{nearest[0]}.{name or 'NAME'}" if nearest[0] in NAMED_SECTIONS else read[nearest[0]]
            raise SluiceError(f"Nothing reads [{section}] of {_files()}. Did you mean [{right}]?")


def check_task(task: luigi.Task) -> None:
    check_sections(name := task.task_family)
    check_keys(name, own_keys(name), task.get_param_names(include_significant=True))


def configured_system(name: str, language: str = "en", **options: str | None) -> System:
    """A built-in system, or one that a section `[system.NAME]` defines. Its families may lie beside the file."""
    sys.path += [folder for path in config_files() if (folder := str(path.parent)) not in sys.path]
    choose_lexicons()
    definitions = {name.lower(): keys for name, keys in sections("system").items()}
    return resolve_system(name, definitions, language, **options)


def choose_lexicons() -> None:
    """`[lexicons]` sets the variables that both front ends read, where the environment has not."""
    check_keys("lexicons", keys := own_keys("lexicons"), SETTINGS)
    for key in keys:
        os.environ.setdefault(SETTINGS[key], luigi.configuration.get_config().get("lexicons", key))


def _files() -> str:
    return " or ".join(map(str, config_files())) or "luigi.cfg"
