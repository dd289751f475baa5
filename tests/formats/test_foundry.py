import json

import pytest

from gamemanager.core.errors import Problem
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.sheet import SHEET
from tests.formats.transfer import SAMPLES, bring, cells, everything, remarks, statuses
from tests.support import record

TEXT = (SAMPLES / "actor.json").read_text(encoding="utf-8")
ACTOR = json.loads(TEXT)


@pytest.mark.parametrize("payload", ["system", "data"])
def test_an_actor_is_mapped(give, campaign, payload):
    give(TEXT.replace('"system"', f'"{payload}"'), "actor.json")
    samira = record(campaign, "Samira Qadir")
    sheet = SHEET.of(samira)
    assert (samira.kind, samira.role) == ("agent", "Data spider")
    assert sheet.scores == {"Power": 2, "Co-ordination": 4, "Wits": 5, "Empathy": 3}
    assert sheet.skills == {
        "Athletics": 1,
        "Melee": 2,
        "Ranged": 3,
        "Agility": 1,
        "Pilot": 1,
        "Data Djinn": 3,
    }
    assert sheet.specialisations == {"Agility": ("Infiltration",)}
    assert (sheet.current_resilience, sheet.current_fortitude) == (4, 8)
    assert (sheet.talents, [h.name for h in sheet.hurts]) == (("Combat Veteran",), ["Broken nose"])
    assert samira.notes.startswith("Hums & taps.\nFears djinn.\nOrigin: Kua\n")
    assert all(
        t in samira.notes for t in ("Birr: 250", "Experience: 3", "Tabula", "Faction Standing")
    )
    assert [(c.item.name, c.count, c.equipped) for c in samira.inventory] == [
        ("Knife", 1, True),
        ("Fusil à impulsion", 1, False),
        ("Gilet lourd", 1, True),
        ("Rope", 2, False),
    ]
    assert samira.inventory[0].item == campaign.built_ins.records["Knife"]
    skills = {skill.name for skill in campaign.rulebook.rules(NIGHTS).skills}
    assert "Data Djinn" in skills and "Mystic Powers" not in skills


def test_custom_items_get_house_figures_and_what_is_left_is_reported(give, campaign):
    told = remarks(give(TEXT, "actor.json"))
    gun, vest = cells(campaign, "Fusil à impulsion"), cells(campaign, "Gilet lourd")
    assert (gun["Form"], gun["Features"]) == ("Ranged", "Heavy; Long Range; Auto-fire; Silent")
    assert (vest["Stress reduction"], vest["Injury reduction"], vest["Tags"]) == (1, 2, "house")
    assert (vest["Features"], vest["Tier"]) == ("Extra Features 1", "Advanced")
    assert all(w in told for w in ("Core Rules", "“??”", "damage", "crewPosition", "its picture"))


def test_importing_twice_changes_nothing(give, campaign):
    give(TEXT, "actor.json")
    before = everything(campaign)
    assert set(statuses(give(TEXT, "actor.json")).values()) == {"same"}
    assert everything(campaign) == before


def test_in_a_worlds_database_the_last_line_for_an_id_counts(give, campaign):
    empty = {"attributes": {name: {"value": 0} for name in ACTOR["system"]["attributes"]}}
    lines = [
        ACTOR,
        {"_id": "b", "name": "Narzalus", "type": "ship"},
        ACTOR | {"_id": "c", "name": "Gone"},
        ACTOR | {"name": "Samira II", "type": "npc", "items": None},
        {"_id": "c", "$$deleted": True},
        {"_id": "d", "name": "Locker", "type": "npc", "data": empty | {"hitPoints": {"value": 0}}},
    ]
    plan = give("\n".join(map(json.dumps, lines)) + "\n", "actors.db")
    assert {c.title for c in plan.changes if c.what == "NPC"} == {"Samira II", "Locker"}
    assert "“Narzalus” is a ship" in remarks(plan) and "storage box" in remarks(plan)
    assert not SHEET.of(record(campaign, "Locker")).broken


@pytest.mark.parametrize(
    ("document", "told"),
    [
        ({"name": "Narzalus", "type": "ship", "system": {}}, "“Narzalus” is a ship"),
        ({"name": "Elf", "type": "character", "system": {"abilities": {}}}, "not a Coriolis"),
        ([{"title": "Card", "contents": []}], "exported, but not imported"),
        ({"hello": 1}, "not a Game Manager export"),
    ],
)
def test_anything_else_is_declined(give, document, told):
    with pytest.raises(Problem, match=told):
        give(json.dumps(document), "in.json")


def test_namesakes_in_two_files_stay_two_and_a_catalogue_item_is_reported(campaign, tmp_path):
    for name in ("captain", "cook"):
        (tmp_path / f"{name}.json").write_text(TEXT.replace("Data spider", name), encoding="utf-8")
    plan = bring(campaign, *sorted(tmp_path.glob("*.json")))
    assert sorted(r.role for r in everything(campaign).values() if r.kind == "agent") == [
        "captain",
        "cook",
    ]
    assert "The catalogue’s is used" in remarks(plan)


def test_an_updated_actor_replaces_its_labelled_notes_and_odd_wounds_are_kept(give, campaign):
    give(TEXT, "actor.json")
    give(TEXT.replace('"250"', "50").replace("Broken nose", "Broken Arm (Right arm)"), "actor.json")
    samira = record(campaign, "Samira Qadir")
    assert "Birr: 50" in samira.notes and "250" not in samira.notes
    assert [hurt.name for hurt in SHEET.of(samira).hurts] == ["Broken arm (right)"]
    give(TEXT.replace("Broken nose", "Broken leg (healed)"), "actor.json")
    assert "Broken leg (healed)" in record(campaign, "Samira Qadir").notes
