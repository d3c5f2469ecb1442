"""The stages that train and judge. `claims` and `test` each name what `Examples.load` reads."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from pipeline.runtime.parquet import write_table
from pipeline.slots import verdicts
from pipeline.slots.examples import Examples
from pipeline.slots.system import UNSEEN, SlotSystem
from pipeline.slots.validator import Validator, fit_for_unseen, usable

Paths = Mapping[str, Path]


def train(out: Path, *, system: Mapping[str, Any], seed: int, claims: Paths, dev: Paths | None = None) -> None:
    held = Examples.load(**dev) if dev else None
    Validator.fit(SlotSystem.from_json(system), Examples.load(**claims), seed, held).save(out)


def judge(out: Path, *, validator: Path, claims: Paths) -> None:
    write_table(out / verdicts.FILE, Validator.load(validator).verdicts(Examples.load(**claims)))


def judge_fold(out: Path, *, system: Mapping[str, Any], seed: int, claims: Paths, fold: int, folds: int) -> None:
    """The claims of one fold, after training on the others."""
    examples = Examples.load(**claims)
    held = examples.folds(folds, seed)[fold - 1]
    validator = Validator.fit(SlotSystem.from_json(system), examples.only(~held), seed)
    write_table(out / verdicts.FILE, validator.verdicts(examples.only(held)))


def judge_unseen(out: Path, *, system: Mapping[str, Any], seed: int, claims: Paths, test: Paths, size: int) -> None:
    """The test claims of `size` slots at a time, after training with neither those slots nor their inverses."""
    resolved, tested, found = SlotSystem.from_json(system), Examples.load(**test), []
    examples = usable(resolved, Examples.load(**claims))
    for held in map(tested.only, tested.slot_groups(size)):
        others = examples.only(~examples.relations.isin(held.relations.to_list()))
        found.append(Validator({UNSEEN: fit_for_unseen(others, resolved.settings, seed)}).verdicts(held))
    write_table(out / verdicts.FILE, pa.concat_tables(found))
