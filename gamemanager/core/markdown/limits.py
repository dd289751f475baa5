"""States how large and how deeply nested a page may be."""

from gamemanager.core.errors import Problem

LONGEST_PAGE = 5_000_000  # characters
DEEPEST_NESTING = 20  # lists, quotes and callouts inside one another
# Past either of these two, what is written as a link to a file or an address stays as text.
LONGEST_LABEL = 2_000  # characters
MOST_OPEN_BRACKETS = 8  # at once
DEEPEST_FOLDER = 30
DEEPEST_EMBED = 10
MOST_EMBEDS = 500  # in one page, with those of the pages that it embeds


def check_length(text: str) -> None:
    if len(text) > LONGEST_PAGE:
        raise Problem(
            f"A page can have at most {LONGEST_PAGE:,} characters, and this has {len(text):,}. "
            "Split it into several pages."
        )
