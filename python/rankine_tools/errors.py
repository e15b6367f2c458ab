"""Error handling, with the same exit codes as the solver."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


class BadInput(Exception):
    """An error in the input, which the user can fix."""


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns an error in reading `path` into a BadInput that names the file."""
    try:
        yield
    except (KeyError, IndexError, OSError, TypeError, ValueError) as error:
        state = "cut off or damaged" if path.exists() else "missing"
        raise BadInput(f"{path} is {state}: {error}") from None


def exit_code_of(program: str, task: Callable[[], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="surrogateescape")  # A file's name may be any bytes.
    try:
        return task()
    except (BadInput, OSError) as error:
        print(f"{program}: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
