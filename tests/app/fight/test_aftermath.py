import pytest
from msgspec.structs import replace

from gamemanager.app.fight import aftermath, runs
from gamemanager.app.library import record_edits
from gamemanager.core.combat.commands import End, Next
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.rulesets.violence.commands.melee import Melee
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Injury
from tests.support import play, record


@pytest.fixture
def ended(fight):
    """Zoë has fired three rounds and is dying with one Injury; the foreman is dead."""
    gun = fight.state.fighters[0].arms[0].id
    play(fight, Shoot(0, 1, gun, 3), "d20 14; d3 1; d20 10")
    play(fight, Melee(2, 0), "d8 4, 4; d12 6")
    play(fight, End(), "d20 13, 16")
    return fight


def bodies(campaign):
    return {campaign.index[key].name: body for key, body in campaign.json_of(campaign.index)}


def test_only_the_people_change_and_only_once_it_is_written(ended, reopen):
    campaign = ended.campaign
    before, preview = bodies(campaign), aftermath.outcomes(ended)
    assert record(campaign, "Zoë Marsh") == ended.state.fighters[0].joined_as
    aftermath.write_back(ended)
    campaign = reopen(campaign)
    changed = {name for name, body in bodies(campaign).items() if body != before[name]}
    assert changed == {"Zoë Marsh", "Dock foreman", "Evening 1"}
    zoe, foreman = record(campaign, "Zoë Marsh"), record(campaign, "Dock foreman")
    assert [outcome.record for outcome in preview] == [
        replace(who, history=()) for who in (zoe, foreman)
    ]
    assert (len(SHEET.of(zoe).injuries), SHEET.of(zoe).dying, zoe.dead) == (1, True, False)
    assert AMMUNITION.of(zoe.inventory[0]).fired == 3
    assert foreman.dead
    assert runs.unfinished(campaign) == []


def test_fighting_with_a_monster_leaves_the_original_alone(ended, reopen, opener):
    assert ended.state.fighters[2].injuries == 1
    aftermath.write_back(ended)
    assert record(reopen(ended.campaign), "Black Hound") == opener.built_ins.records["Black Hound"]


def test_it_is_written_once_even_after_a_restart(ended, restart):
    aftermath.write_back(ended)
    fight = restart(ended)
    before = bodies(fight.campaign)
    with pytest.raises(Problem, match="already been written"):
        aftermath.write_back(fight)
    assert bodies(fight.campaign) == before


def test_it_waits_for_the_end(fight):
    with pytest.raises(Problem, match="End the fight first"):
        aftermath.write_back(fight)


def test_edits_made_meanwhile_are_kept(ended):
    campaign, burn = ended.campaign, Injury("Burnt hand")
    zoe = inventory.give(record(campaign, "Zoë Marsh"), record(campaign, "Rope"))
    sheet = replace(SHEET.of(zoe), traits=("Brave",), injuries=(burn,))
    campaign.commit("Edit", [SHEET.put(replace(zoe, name="Zoë Bell"), sheet)])
    aftermath.write_back(ended)
    zoe = record(campaign, "Zoë Bell")
    assert SHEET.of(zoe).injuries == (burn, *ended.state.fighters[0].sheet.injuries)
    assert (SHEET.of(zoe).traits, zoe.inventory[-1].item.name) == (("Brave",), "Rope")


def test_someone_deleted_meanwhile_stays_deleted(ended):
    zoe = record(ended.campaign, "Zoë Marsh")
    record_edits.purge(ended.campaign, [zoe.id])
    aftermath.write_back(ended)
    assert ended.campaign.get(zoe.id) is None
    assert record(ended.campaign, "Dock foreman").dead


def test_a_written_fight_stands_still_until_it_is_reopened(ended, restart):
    before = bodies(ended.campaign)
    aftermath.write_back(ended)
    fight = restart(ended)
    with pytest.raises(Problem, match="Reopen it"):
        fight.undo()
    aftermath.reopen(fight)
    assert bodies(fight.campaign) == before
    fight.undo()
    play(fight, End(), "d20 1, 1")
    aftermath.write_back(fight)
    assert not record(fight.campaign, "Dock foreman").dead
    assert len(SHEET.of(record(fight.campaign, "Zoë Marsh")).injuries) == 1


def test_redo_cannot_write_results_that_the_fight_has_taken_back(ended):
    aftermath.write_back(ended)
    aftermath.reopen(ended)
    ended.undo()
    ended.campaign.undo(redo=True)
    assert not record(ended.campaign, "Dock foreman").dead


def test_a_fight_leaves_other_redo_alone(fight):
    record_edits.create(fight.campaign, "agent")
    fight.campaign.undo()
    fight.do(Next())
    assert fight.campaign.undoable(redo=True) == "New agent"


def test_reopening_never_undoes_a_later_edit(ended):
    aftermath.write_back(ended)
    agent = record_edits.create(ended.campaign, "agent")
    with pytest.raises(Problem, match="library has changed"):
        aftermath.reopen(ended)
    assert ended.campaign.get(agent.id) == agent


def test_a_discarded_fight_writes_nothing(ended):
    before = bodies(ended.campaign)
    aftermath.discard(ended.campaign, ended.row)
    with pytest.raises(Problem, match="already been discarded"):
        aftermath.write_back(ended)
    assert bodies(ended.campaign) | {"Evening 1": b""} == before | {"Evening 1": b""}


def test_a_discarded_fight_carries_on_once_reopened(fight):
    aftermath.discard(fight.campaign, fight.row)
    with pytest.raises(Problem, match="Reopen it"):
        fight.do(Next())
    aftermath.reopen(fight)
    fight.do(Next())
    assert [row.id for row in runs.unfinished(fight.campaign)] == [fight.row.id]
