import pytest

from tests.formats.sheet_files.trips import Trips


@pytest.fixture
def trips(example, fresh, tmp_path):
    """Dana's player has opened her sheet."""
    made = Trips(example, fresh(), tmp_path)
    made.player_opens()
    return made
