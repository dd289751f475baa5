"""Putting off full collections."""

import gc
from contextlib import ExitStack

import pytest

from gamemanager.core.garbage import NEVER, no_full_collections


def test_full_collections_resume_when_the_last_use_ends_even_by_an_error():
    before, first = gc.get_threshold(), ExitStack()
    first.enter_context(no_full_collections())
    with pytest.raises(KeyError), no_full_collections():
        first.close()
        assert gc.get_threshold() == (*before[:2], NEVER)
        raise KeyError
    assert gc.get_threshold() == before
