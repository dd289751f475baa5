class Problem(Exception):
    """Something the user can mend. The message is shown as it is, so it names the cause."""


class Refusal(Problem):
    """The rules forbid this. The GM may overrule it."""
