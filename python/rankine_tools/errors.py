"""Failures, with the solver's exit codes."""

import sys
from collections.abc import Callable


class BadInput(Exception):
    """Something that the user can mend."""


def exit_code_of(program: str, task: Callable[[], int]) -> int:
    try:
        return task()
    except (BadInput, OSError) as error:
        print(f"{program}: error: {error}", file=sys.stderr)
        return 2 if isinstance(error, BadInput) else 1
