"""Tools for a witness: a second route to a question's key, which `quizgen check` compares."""

import io
from contextlib import redirect_stdout
from typing import NamedTuple


class About(NamedTuple):
    """A simulated value. The key must lie within `tolerance`: allow five standard errors."""

    value: float
    tolerance: float


def printed(code: str) -> str:
    """Run a listing that a question shows, and return what it prints."""
    with redirect_stdout(io.StringIO()) as output:
        exec(code, {"__name__": "__main__"})
    return output.getvalue().strip()
