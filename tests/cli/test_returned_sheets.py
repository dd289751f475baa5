from contextlib import closing

import pytest

from gamemanager.core.value import replace
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience
from tests.formats.sheet_files.trips import Trips, with_sheet


@pytest.mark.parametrize(("flags", "role"), [((), "Pilot"), (("--merge",), "Medic")])
def test_import_reads_a_returned_sheet_once(run, example, campaign, opener, tmp_path, flags, role):
    trips, locked = Trips(example, campaign, tmp_path), (Experience("The well", dictated=True),)
    trips.gm_edits(lambda who: with_sheet(who, experiences=locked))
    trips.player_opens(sent := trips.gm_sends())
    trips.gm_edits(lambda who: replace(who, role="Medic"))
    trips.player_edits(lambda who: with_sheet(replace(who, role="Pilot", age=70), experiences=()))
    path, db = trips.player_sends(), example.file.path
    code, out, _ = run("import", path, *flags, db=db)
    assert code == 0 and "declined Agent     Dana Okafor: erased the locked experience" in out
    assert out.endswith("0 new, 0 changed, 0 the same, 1 in conflict.\n")
    example.refresh()
    assert (trips.gms.role, trips.gms.age, SHEET.of(trips.gms).experiences) == (role, 70, locked)
    assert run("import", path, db=db)[1] == "0 new, 0 changed, 1 the same, 0 in conflict.\n"
    assert run("import", sent, db=tmp_path / "Else.campaign")[0] == 0
    with closing(opener.open(tmp_path / "Else.campaign")) as other:
        assert other.read(trips.id).name == "Dana Okafor"
