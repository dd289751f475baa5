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


def sample(name):
    return SAMPLES / "ordinary" / f"foundry-{name}.json"


def gear(campaign, name):
    return [each.item.name for each in record(campaign, name).inventory]


@pytest.mark.parametrize("how", ["one file", "two files", "two imports"])
def test_different_weapons_of_one_name_stay_two(campaign, tmp_path, how):
    files = [tmp_path / "cat.json", tmp_path / "toad.json"]
    for file, actor in zip(files, json.loads(sample("same-weapon-name").read_bytes()), strict=True):
        file.write_text(json.dumps(actor), encoding="utf-8")
    imports = {"one file": [[sample("same-weapon-name")]], "two files": [files]}
    for paths in imports.get(how, [[file] for file in files]):
        bring(campaign, *paths)
    assert gear(campaign, "Dune cat") == ["Spit"]
    assert gear(campaign, "Tower toad") == ["Spit (Tower toad)"]
    cats, toads = cells(campaign, "Spit"), cells(campaign, "Spit (Tower toad)")
    assert cats["Form"] == "Melee"
    assert (toads["Form"], toads["Features"]) == ("Ranged", "Long Range; Auto-fire")
    assert set(statuses(bring(campaign, *reversed(files))).values()) == {"same"}


def test_an_injury_keeps_its_healing_time_and_the_rest_is_noted_and_reported(campaign):
    told = remarks(bring(campaign, sample("injuries")))
    odo = record(campaign, "Odo Brandt")
    assert cells(campaign, "Odo Brandt")["Wounds"] == "Broken leg (left, 1 week)"
    for text in (
        "Crushed skull: fatal; time limit one round",
        "Lost hand: fatal; time limit one hour; Co-ordination −2",
        "Crushed skull (heals in 3d6 days)",
        "Lost hand (never heals)",
    ):
        assert text in odo.notes and text in told


@pytest.mark.parametrize(
    ("time", "shown"),
    [("Permanent", "for good"), ("Two weeks", "2 weeks"), ("D6 days", "4 days"), ("?", "4 months")],
)
def test_importing_an_injury_again_changes_nothing(give, campaign, time, shown):
    text = sample("injuries").read_text("utf-8").replace("2D6 days", time)
    text = text.replace("Broken leg", "Broken leg (right)")
    give(text, "odo.json")
    assert cells(campaign, "Odo Brandt")["Wounds"] == f"Broken leg (right, {shown})"
    assert set(statuses(give(text, "odo.json")).values()) == {"same"}


def test_another_year_zero_game_is_declined(give):
    text = sample("great-dark").read_text("utf-8")
    with pytest.raises(Problem, match="belongs to the Foundry system “coriolis-tgd”"):
        give(text, "yara.json")
    with pytest.raises(Problem, match="not a Coriolis"):
        give(text.replace("systemId", "other"), "yara.json")


def test_foundrys_own_words_become_ours(campaign):
    told = remarks(bring(campaign, sample("odds-and-ends")))
    notes = record(campaign, "Pell Anwar").notes
    assert cells(campaign, "Survey gun")["Violence class"] == "Rifle calibre"
    assert cells(campaign, "Coil gun")["Features"] == "Light; Short Range; Auto-fire"
    assert "Automatic fire" not in told
    assert "Icon: The Lady of Tears" in notes and "2 Tea brick" in notes
    assert notes.count("Tea brick: Bitter. See Drinks and 1d6.") == 1
