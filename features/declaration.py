"""A feature is a name joined with columns; a family is a function that yields related ones."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from features.columns import Column, stable_hash
from features.mentions import Edges, Mentions, Pairs
from features.tokens import Tokens

Rows = Tokens | Mentions | Edges
"""What a learner decides about, one decision a row."""

_ODD = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Feature:
    """The strings `name=value|value` that some rows have."""

    name: str
    rows: np.ndarray
    values: Sequence[Column | np.ndarray]  # each as long as `rows`
    among: int | None = None  # how many rows it was made for, where its values tell

    def ids(self) -> np.ndarray:
        """A stable hash of each string, made from the hashes of its parts."""
        ids = np.array([stable_hash(self.name)], np.uint64)
        for value in self.values:
            ids = _mix(ids, value.hashes if isinstance(value, Column) else value.astype(np.uint64))
        return ids if self.values else ids.repeat(len(self.rows))

    def strings(self) -> list[str]:
        parts = [value.to_list() if isinstance(value, Column) else map(str, value.tolist()) for value in self.values]
        return [f"{self.name}={'|'.join(row)}" for row in zip(*parts, strict=True)] or [self.name] * len(self.rows)

    def only(self, wanted: np.ndarray) -> Feature:
        return replace(self, rows=self.rows[wanted], values=[value.take(wanted) for value in self.values])


def _mix(ids: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    mixed = ids ^ hashes
    mixed *= _ODD
    mixed ^= mixed >> np.uint64(32)
    return mixed


def feature(name: str, *values: Column | np.ndarray, where: np.ndarray | None = None) -> Feature:
    """A feature of each row: `name`, joined with the row's values. With `where`, only some rows have it.

    A value is a column of strings, or an array of booleans or whole numbers. If one column has several values a row,
    the row gets a feature for each: other columns are repeated to match, and arrays must match already.
    """
    arrays = [value for value in values if not isinstance(value, Column)]
    if any(array.dtype.kind not in "biu" for array in arrays):
        raise TypeError(f'Feature "{name}" has a value that is no column, boolean or whole number. Try `binned`.')
    owners = [value.owner for value in values if isinstance(value, Column) and value.owner is not None]
    if owners:
        rows = owners[0]
        values = tuple(v.take(rows) if isinstance(v, Column) and v.owner is None else v for v in values)
    else:
        rows = np.arange(len(values[0] if values else where))  # type: ignore[arg-type]
    masks = [] if where is None else [where]
    if any(len(value) != len(rows) for value in (*values, *masks)) or not all(
        np.array_equal(rows, o) for o in owners[1:]
    ):
        raise ValueError(f'The values of feature "{name}" do not describe the same rows.')
    result = Feature(name, rows, values, None if owners else len(rows))
    return result if where is None else result.only(np.flatnonzero(where))


@dataclass(frozen=True)
class Family:
    function: Callable[[Any], Iterator[Feature]]
    unit: type  # Tokens, Mentions or Pairs
    needs: tuple[str, ...]
    data: tuple[str, ...]

    def __call__(self, rows: Rows | Pairs) -> Iterator[Feature]:
        """Describe the rows. A token family describes a mention by its head, and either kind its edge to the root."""
        if isinstance(rows, Edges):
            if self.unit is Pairs:
                return (replace(found, rows=rows.pair_rows[found.rows]) for found in self(rows.pairs))
            return (Feature(f"root:{f.name}", rows.root_rows[f.rows], f.values) for f in self(rows.mentions))
        return self._checked(rows.head if isinstance(rows, Mentions) and self.unit is Tokens else rows)

    def _checked(self, rows: Tokens | Mentions | Pairs) -> Iterator[Feature]:
        """Values of another length would describe the wrong rows in silence."""
        name, unit = self.function.__name__, self.unit.__name__.lower()
        for found in self.function(rows):
            if not isinstance(found, Feature):
                raise TypeError(f"Family {name} yields a {type(found).__name__}. Yield `feature(name, values)`.")
            if found.among not in (None, len(rows)):
                problem = f'Feature "{found.name}" of family {name} has {found.among} values for {len(rows)} {unit}.'
                raise ValueError(f"{problem} Give one for each, and choose among them with `where`.")
            yield found

    def extract(self, rows: Rows) -> tuple[np.ndarray, np.ndarray]:
        """The row and the id of every feature."""
        found = ((each.rows.astype(np.int32), each.ids()) for each in self(rows))
        numbers, ids = zip((np.empty(0, np.int32), np.empty(0, np.uint64)), *found, strict=True)
        return np.concatenate(numbers), np.concatenate(ids)


def family(
    *, needs: Sequence[str] = (), data: Sequence[str] = ()
) -> Callable[[Callable[[Any], Iterator[Feature]]], Family]:
    """Declare a family. Its parameter's annotation says what it describes: `Tokens`, `Mentions` or `Pairs`.

    `needs` lists the token columns that it reads, and `data` the files that it reads, relative to its own.
    """

    def declare(function: Callable[[Any], Iterator[Feature]]) -> Family:
        units = [parameter.annotation for parameter in inspect.signature(function, eval_str=True).parameters.values()]
        if units not in ([Tokens], [Mentions], [Pairs]):
            raise TypeError(f"Family {function.__name__} must take one parameter, annotated Tokens, Mentions or Pairs.")
        return Family(function, units[0], tuple(needs), tuple(data))

    return declare
