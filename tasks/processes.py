"""The processes that Luigi starts for tasks, and how they end when the run does."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import get_start_method, parent_process
from types import TracebackType

from pipeline.runtime.executor import end_with_parent

INTERRUPTED = 130  # the exit status after Ctrl-C


@contextmanager
def tied_to_the_run() -> Iterator[None]:
    """A task's own process ends with its parent, and on Ctrl-C leaves the message to that."""
    if (parent := parent_process()) and parent.pid:
        end_with_parent(os.getppid() if get_start_method() == "forkserver" else parent.pid)
    try:
        yield
    except KeyboardInterrupt:
        if parent:
            os._exit(INTERRUPTED)
        raise


def answer_ctrl_c(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    """As `sys.excepthook`."""
    if kind is KeyboardInterrupt:
        print("Interrupted. The same command resumes.", file=sys.stderr)
    else:
        sys.__excepthook__(kind, error, traceback)
