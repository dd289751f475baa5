from collections.abc import Iterator
from contextlib import contextmanager


class Problem(Exception):
    """Reports something that the user can mend. It is shown as it is, so it names the cause."""


class Refusal(Problem):
    """The rules forbid this. The GM may overrule it."""


class LocatedProblem(Problem):
    """Reports a problem with a message that begins with where in a file it lies."""


@contextmanager
def at(place: str) -> Iterator[None]:
    """Says where in a file any problem inside it lies."""
    try:
        yield
    except Problem as problem:
        joint = "," if isinstance(problem, LocatedProblem) else ":"
        raise LocatedProblem(f"{place}{joint} {problem}") from problem


def within(what: str, number: int, low: int, high: int) -> None:
    if not low <= number <= high:
        raise Problem(f"{what} is {number}, and must be from {low} to {high}.")
