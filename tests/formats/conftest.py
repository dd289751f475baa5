from contextlib import ExitStack, closing
from itertools import count

import pytest

from tests.formats.transfer import bring


@pytest.fixture
def fresh(opener, tmp_path):
    """Makes another campaign each time that it is called."""
    with ExitStack() as opened:
        paths = (tmp_path / f"Other {number}.campaign" for number in count())
        yield lambda: opened.enter_context(closing(opener.create(next(paths))))


@pytest.fixture
def give(campaign, tmp_path):
    """Imports text or bytes into the campaign, as a file of that name."""

    def write_and_import(content, name="in.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return bring(campaign, tmp_path / name)

    return write_and_import
