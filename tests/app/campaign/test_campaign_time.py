import pytest
from msgspec.structs import replace

from gamemanager.app.campaign import campaign_time
from gamemanager.app.fight import aftermath
from gamemanager.app.library import roster
from gamemanager.core.combat.commands import End
from gamemanager.core.records.record_types import HistoryEntry
from gamemanager.core.time.game_time import HOUR
from gamemanager.rulesets.infinitas.combat.commands import Kill
from gamemanager.rulesets.violence.model import experiences
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, Injury, Skill
from tests.app.builders import enrol, prepare, run, story
from tests.support import play, record

LOCKED = tuple(Experience(f"Horror {n}", dictated=True) for n in range(5))
OWN = Experience("A good day")


def debrief(who, dictated, replacing=None):
    def apply(agent):
        new = Experience("The well", dictated)
        return SHEET.put(agent, experiences.record(SHEET.of(agent), new, 5, replacing))

    return {who.id: apply}


@pytest.mark.parametrize(
    ("had", "dictated", "replacing", "told"),
    [
        ((), False, None, "Experience: The well"),
        (LOCKED[:4], True, None, "Dictated experience: The well"),
        ((OWN, *LOCKED[:4]), True, 0, "Dictated experience: The well"),
        ((OWN, *LOCKED[:4]), True, None, "Broke down: The well"),
        (LOCKED, True, None, "Broke down: The well"),
        (LOCKED, False, None, "Unscathed"),
    ],
)
def test_the_aftermath_records_an_experience(campaign, had, dictated, replacing, told):
    ann = enrol(campaign, experiences=had)
    fight = run(campaign, prepare(campaign, "Ann"))
    play(fight, End())
    aftermath.write_back(fight, debrief(ann, dictated, replacing))
    now = record(campaign, "Ann")
    assert now.history == (HistoryEntry(8 * HOUR, f"Pier (Violence). {told}"),)
    broken = told.startswith("Broke")
    assert bool(SHEET.of(now).breakdown) == campaign.index[ann.id].ailing == broken
    assert bool(roster.join(campaign, roster.CombatantRequest("1", now)).warnings) == broken
    campaign.undo()
    assert record(campaign, "Ann") == ann


def test_the_dead_record_no_experience(campaign):
    ann = enrol(campaign, experiences=LOCKED)
    fight = run(campaign, prepare(campaign, "Ann", ruleset="infinitas"))
    play(fight, Kill(0, "Sam"))
    play(fight, End())
    aftermath.write_back(fight, debrief(ann, dictated=True))
    assert story(campaign) == ["Pier (Infinitas). Killed, with the consent of the player, Sam"]


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        ({"injuries": (Injury("Burn"),)}, ["Injured: Burn", "Recovered from Cut"]),
        ({"injuries": (Injury("Gash", id="cut"),)}, []),
        ({"skills": (Skill("Latin"),)}, ["Learnt Latin"]),
        ({"skills": (Skill("Latin", True), Skill("Greek", True))}, ["Began training in Greek"]),
        ({"skills": (Skill("Law"), Skill("Judo"))}, []),
        ({"dying": True}, ["Critically Injured"]),
        ({"traits": ("Brave",)}, []),
    ],
)
def test_edits_worth_a_line(campaign, edit, lines):
    ann = enrol(campaign, injuries=(Injury("Cut", id="cut"),), skills=(Skill("Latin", True),))
    edited = campaign_time.chronicled(campaign, ann, SHEET.put(ann, replace(SHEET.of(ann), **edit)))
    assert edited.history == tuple(HistoryEntry(8 * HOUR, line) for line in lines)


def test_a_monster_has_no_history(campaign):
    hound = record(campaign, "Black Hound")
    assert campaign_time.chronicled(campaign, hound, replace(hound, dead=True)).history == ()
