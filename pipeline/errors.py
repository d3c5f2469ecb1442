"""A user's mistake, told in one message."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path


class SluiceError(Exception):
    """Something that the user can put right. The front ends print its message with no traceback."""


class Interruption(SluiceError):
    """A fault of the machines and not of the input, after which the same command resumes."""


class FileError(SluiceError):
    """A fault in an input file, with its line where there is one."""

    def __init__(self, path: Path | str, problem: str, line: int | None = None) -> None:
        super().__init__(path, problem, line)
        self.path, self.problem, self.line = path, problem, line

    def __str__(self) -> str:
        return f"{self.path}{f', line {self.line}' if self.line else ''}: {self.problem}"


def unknown(kind: str, name: str, choices: Iterable[str]) -> SluiceError:
    """The error for a mistyped name: the nearest right one, and all the choices."""
    choices = sorted(choices)
    nearest = get_close_matches(name.lower(), choices, n=1, cutoff=0.5)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return SluiceError(f'There is no {kind} "{name}".{hint} The choices are: {", ".join(choices)}.')


def explain(error: BaseException | None) -> str | None:
    """The message for a user's mistake or a refusal by the system, and None for a fault in code."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error) if isinstance(error, SluiceError | OSError) else None
