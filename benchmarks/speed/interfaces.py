"""How a case is written down, and the words that it becomes in each interface."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.commands import Run, program
from benchmarks.commands import peer as peer_program
from benchmarks.speed.prepared import Prepared
from benchmarks.speed.workbench import Workbench

INTERFACES = ("luigi", "cli", "python")
SIZES = ("one", "usual", "large")


@dataclass(frozen=True, eq=False)
class Command:
    """It runs in an empty folder, so with an empty cache, or else in the folder that the command `after` has left."""

    interface: str  # one of INTERFACES, or "peer"
    name: str
    arguments: Sequence[object] = ()
    options: Mapping[str, object] = field(default_factory=dict)
    after: "Command | None" = None
    f1: Callable[[Workbench, Path, Run], float] | None = None

    @property
    def inputs(self) -> list[Prepared]:
        return [value for value in (*self.arguments, *self.options.values()) if isinstance(value, Prepared)]

    def words(self, bench: Workbench, count: int) -> list[object]:
        def given(value: object) -> object:
            return str(value.path(bench, count)) if isinstance(value, Prepared) else value

        arguments, options = list(map(given, self.arguments)), {k: given(v) for k, v in self.options.items()}
        if self.interface == "python":
            listed = ", ".join([*map(repr, arguments), *(f"{name}={value!r}" for name, value in options.items())])
            call = f"sluice.{self.name.replace(' ', '.')}({listed})" if self.name else ""
            return [sys.executable, "-c", f"import sluice; {call}"]
        start = {
            "luigi": [program("luigi"), "--module", "tasks", self.name],
            "cli": [program("sluice"), *self.name.split()],
            "peer": peer_program(self.name),
        }
        return [*start[self.interface], *arguments, *(_flag(k.replace("_", "-"), v) for k, v in options.items())]


def _flag(name: str, value: object) -> str:
    return f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name}={value}"


def _command(interface: str, name: str, *arguments: object, after: Any = None, f1: Any = None, **options: object):
    return Command(interface, name, arguments, options, after, f1)


luigi, cli, python, peer = (partial(_command, interface) for interface in (*INTERFACES, "peer"))


def verb(name: str, *arguments: object, **options: object) -> list[Command]:
    """The command and the Python call, which take the same options."""
    return [cli(name, *arguments, **options), python(name, *arguments, **options)]


@dataclass(frozen=True)
class Case:
    feature: str
    commands: Sequence[Command]
    peer: Command | None = None
    smallest: int = 1  # the least input that it can run on
    opt_in: bool = False

    @property
    def input(self) -> Prepared | None:
        """The one whose size varies."""
        return next((each for command in self.commands for each in command.inputs if each.usual), None)

    @property
    def counts(self) -> dict[str, int]:
        if not self.input:
            return {"one": 0}
        return dict(zip(SIZES, (self.smallest, self.input.usual, 10 * self.input.usual), strict=True))
