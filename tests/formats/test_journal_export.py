from random import Random

import pytest

from gamemanager.app.fight.group_check import GroupCheck
from gamemanager.app.journal.free_rolls import roll_or_note
from gamemanager.app.library import party
from tests.formats.transfer import bring, send


@pytest.mark.parametrize(("seed", "system"), list(enumerate(("violence", "nights", "infinitas"))))
def test_an_evening_comes_back_whole_and_stays_out_of_a_players_file(
    example, fresh, tmp_path, seed, system
):
    chance = Random(seed)
    check = GroupCheck(example, system, chance)
    check.ask(party.members(example))
    for _ in range(5):
        check.what = "Quokka " + "".join(chance.choices('aé“{}[]<&\\"😀 ', k=12))
        check.roll(chance.sample(check.rows, 2))
        roll_or_note(example, chance.choice(("3d6", check.what)), chance)
    (evening,) = example.readable(example.index.of_kinds(["evening"]))
    other = fresh()
    bring(other, send(example, tmp_path / "evening.json", "Evening 1"))
    assert (other.get(evening.id), len(evening.entries)) == (evening, 15)
    sheet = send(example, tmp_path / "player.json", "Dana Okafor", edition="player")
    assert b"Quokka" not in sheet.read_bytes()
