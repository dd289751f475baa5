import pytest


@pytest.fixture
def library(idle_library):
    return idle_library
