"""Where Luigi spawns a task's process, as on macOS and Windows, it is handed what a forked one inherits."""

from multiprocessing.reduction import ForkingPickler
from typing import Any

import luigi
from luigi.cmdline_parser import CmdlineParser
from luigi.setup_logging import InterfaceLogging
from luigi.worker import ContextManagedTaskProcess


def hand_over_the_command_line() -> None:
    ForkingPickler.register(ContextManagedTaskProcess, _pickled)


def _pickled(process: ContextManagedTaskProcess) -> tuple[Any, ...]:
    return _in_the_child, (CmdlineParser.get_instance(),), vars(process)


def _in_the_child(command_line: Any) -> ContextManagedTaskProcess:
    """Restores options such as --workers and --log-level, and gives the object that takes the parent's state."""
    CmdlineParser._instance = command_line
    InterfaceLogging.setup(luigi.interface.core())
    return object.__new__(ContextManagedTaskProcess)
