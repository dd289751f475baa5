import pytest

from gamemanager.core.value import replace
from tests.formats.test_gm_only import DANA, bring_back, set_cells
from tests.formats.transfer import bring, send
from tests.support import record


def edit(campaign, **changes):
    campaign.commit("Edit", [replace(record(campaign, DANA), **changes)])


def test_a_name_that_the_player_adds_is_merged_with_the_gms_edits(example, fresh, tmp_path):
    bring(player := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    edit(player, played_by="Priya")
    edit(example, age=45)
    bring_back(example, send(player, tmp_path / "back.json", DANA), merge=True)
    assert (record(example, DANA).played_by, record(example, DANA).age) == ("Priya", 45)


@pytest.mark.parametrize("merge", [False, True])
def test_a_spreadsheet_row_leaves_the_players_name_alone(example, tmp_path, merge):
    edit(example, played_by="Priya")
    set_cells(path := send(example, tmp_path / "out.csv", DANA), Role="Chief")
    edit(example, age=45)
    bring_back(example, path, merge)
    assert (record(example, DANA).played_by, record(example, DANA).role) == ("Priya", "Chief")
