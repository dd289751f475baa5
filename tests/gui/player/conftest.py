import pytest

from gamemanager.app.library import party
from gamemanager.app.transfer.sheet_files import sending
from tests.support import record


@pytest.fixture
def sent(example, tmp_path):
    """Has the example's GM send a sheet, and returns its file."""

    def send(name="Dana Okafor", rules="violence"):
        party.use_rules(example, rules)
        folder = tmp_path / "post"
        folder.mkdir(exist_ok=True)
        return sending.send(example, [record(example, name).id], folder)[0]

    return send


@pytest.fixture
def playing(program, sent):
    """Double-clicks a sheet from the GM, and returns the window at half a screen."""

    def play(*who):
        program.launch(sent(*who)).window.resize(683, 740)
        return program.shown

    return play
