"""The processes that Luigi starts for tasks, and how they end when the run does."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import Value, get_start_method, parent_process
from threading import Timer
from types import TracebackType

from pipeline.errors import Interruption
from pipeline.runtime.executor import INTERRUPTED, end_with_parent

AFTER_CTRL_C = 130  # the exit status


class AlreadyTold(Interruption):
    """Another task has met the same fault, and has given the message."""


class Outage:
    """A fault that would fail every task of a run, such as a full disk. The first to meet it stops the others."""

    def __init__(self) -> None:
        self._is_known = Value("b", False)

    @contextmanager
    def told_once(self) -> Iterator[None]:
        if self._is_known.value:
            raise AlreadyTold
        try:
            yield
        except (Interruption, OSError):
            with self._is_known.get_lock():
                was_known, self._is_known.value = self._is_known.value, True
            if was_known:
                raise AlreadyTold from None
            raise


@contextmanager
def tied_to_the_run() -> Iterator[None]:
    """A task's own process ends with its parent, and on Ctrl-C leaves the message to that."""
    if (parent := parent_process()) and parent.pid:
        end_with_parent(os.getppid() if get_start_method() == "forkserver" else parent.pid)
    try:
        yield
    except KeyboardInterrupt:
        if parent:
            os._exit(AFTER_CTRL_C)
        raise


def answer_ctrl_c() -> None:
    """This process gives the one message. Its forks never hear the signal, and Luigi ends them."""
    sys.excepthook, sys.unraisablehook = _on_exception, _on_dropped_exception
    if os.name == "posix":
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN))


def _on_dropped_exception(dropped: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a fork's hooks or a destructor, so it is sent again a moment later."""
    if dropped.exc_type is KeyboardInterrupt:
        (again := Timer(0.05, os.kill, [os.getpid(), signal.SIGINT])).daemon = True
        again.start()
    else:
        sys.__unraisablehook__(dropped)


def _on_exception(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    if kind is KeyboardInterrupt:
        print(INTERRUPTED, file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, traceback)
