import json
import shutil
from pathlib import Path
from random import Random

import pytest

from gamemanager.app.library import party, record_edits, resupply, roster
from gamemanager.app.transfer import exporting, import_plan, importing
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.typed_lists import split_list
from gamemanager.core.value import put_at, replace
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, Ammunition
from tests.support import record

FOUR = ["Dana Okafor", "Ilya Brandt", "Ruth Calloway", "Zoë Marsh"]
RELEASED = Path(__file__).parents[2] / "storage" / "released"


def names(campaign):
    return [each.name for each in party.members(campaign)]


def put(campaign, name, kind="agent", **more):
    made = Character(name=name, kind=kind, **more)
    campaign.commit("Add", [made])
    return made


def bring(campaign, path):
    plan = importing.plan(campaign, [path])
    import_plan.carry_out(campaign, plan, {n: c.safest for n, c in enumerate(plan.changes)})


def test_it_is_the_tagged_or_else_the_living_agents(campaign):
    put(campaign, "Nora")
    put(campaign, "Malik")
    put(campaign, "Gone", dead=True)
    put(campaign, "Guard", "npc")
    assert names(campaign) == ["Malik", "Nora"]
    put(campaign, "Guide", "npc", tags=("Party",))
    assert names(campaign) == ["Guide"]


def test_a_released_campaign_has_a_party_without_a_write(opener, tmp_path):
    campaign = opener.open(Path(shutil.copy(RELEASED / "format-1.campaign", tmp_path)))
    before = campaign.file.path.read_bytes()
    assert names(campaign) == FOUR
    assert campaign.file.path.read_bytes() == before
    campaign.close()


def test_choosing_is_undone_and_outlasts_the_trash(example):
    dana, guide = record(example, "Dana Okafor"), put(example, "Guide", "npc")
    party.add(example, [guide.id, record(example, "Knife").id])
    party.remove(example, [dana.id])
    assert names(example) == ["Guide", *FOUR[1:]]
    record_edits.trash(example, [guide.id])
    party.add(example, [dana.id])
    assert names(example) == FOUR
    record_edits.trash(example, [guide.id], False)
    assert "Guide" in names(example)
    for _ in range(5):
        example.undo()
    assert names(example) == FOUR and party.PARTY not in example.setting_keys


def test_too_many_agents_make_no_party(campaign):
    crowd = [Character(name=f"Agent {n}", kind="agent") for n in range(41)]
    campaign.commit("Add", crowd)
    assert names(campaign) == []
    with pytest.raises(Problem, match="at most 40"):
        party.add(campaign, [each.id for each in crowd])


def test_a_players_file_neither_tells_nor_changes_it(example, campaign, tmp_path):
    path = tmp_path / "sheet.json"
    ids = party.member_ids(example)[:1]
    exporting.export(example, exporting.ExportRequest(ids, "json", "player"), path)
    assert "party" not in path.read_text(encoding="utf-8")
    put(campaign, "Nora")
    sent = json.loads(path.read_bytes())
    sent["records"][0]["tags"] = ["party"]
    sent["settings"] = {"party": ids}
    path.write_text(json.dumps(sent))
    bring(campaign, path)
    assert ids[0] in campaign.index and names(campaign) == ["Nora"]


def test_a_whole_export_keeps_it(example, campaign, tmp_path):
    party.remove(example, party.member_ids(example)[:1])
    party.use_rules(example, "nights")
    exporting.export(example, exporting.ExportRequest(None, "json"), tmp_path / "all.json")
    bring(campaign, tmp_path / "all.json")
    assert names(campaign) == FOUR[1:] and party.rules_in_use(campaign).key == "nights"


def test_a_hidden_system_is_never_in_use(example):
    party.use_rules(example, "nights")
    example.commit("Hide", settings={"hidden": ["violence", "nights"]})
    assert record_edits.create(example, "encounter").ruleset == "infinitas"


def fire(campaign, name, ammunition):
    who = record(campaign, name)
    carried = put_at(who.inventory, 0, AMMUNITION.put(who.inventory[0], ammunition))
    campaign.commit("Fire", [replace(who, inventory=carried)])


def test_resupply_draws_on_counted_rounds_and_is_one_step(example):
    def rounds():
        return [AMMUNITION.of(record(example, name).inventory[0]) for name in FOUR]

    fired = [Ammunition(8), Ammunition(6, 4), Ammunition(5, 20), Ammunition(6, 0)]
    for name, ammunition in zip(FOUR, fired, strict=True):
        fire(example, name, ammunition)
    report = resupply.resupply(example)
    assert rounds() == [Ammunition(0), Ammunition(2, 0), Ammunition(0, 15), Ammunition(6, 0)]
    assert report.text.endswith("Ilya Brandt’s Shotgun (4/6) and Zoë Marsh’s Revolver (0/6).")
    example.undo()
    assert rounds() == fired


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("party", [f"1 {name}" for name in FOUR]),
        ("dana,zoe, 2d6 hound,", ["1 Dana Okafor", "1 Zoë Marsh", "2d6 Black Hound"]),
        ("Voll, the elder", ["1 Voll, the elder"]),
        ("voll, the eld", ["1 Voll, the elder"]),
        ("ruth, 2 voll,the elder, dana", ["1 Ruth Calloway", "2 Voll, the elder", "1 Dana Okafor"]),
        ("dana, thug", ["1 Dana Okafor", "1 thug"]),
        ("Smith, John (new)", ["1 Smith, John"]),
        ("thug (new), lookout (new)", ["1 thug", "1 lookout"]),
    ],
)
def test_a_line_of_several(example, line, expected):
    put(example, "Voll, the elder", "npc")
    wanted = roster.read_lines(example, line, improvising=True)
    assert [f"{each.number} {each.character.name}" for each in wanted] == expected


def test_a_record_called_party_comes_first(example):
    put(example, "Party", "npc")
    assert [each.character.name for each in roster.read_lines(example, "party")] == ["Party"]
    assert len(roster.read_lines(example, "the party")) == 4


def test_typed_lists():
    assert split_list("Firearms,Breaching, ,") == ["Firearms", "Breaching"]
    assert split_list('Law (tax, maritime), $1,000, "Tall, thin"') == [
        "Law (tax, maritime)",
        "$1,000",
        "Tall, thin",
    ]
    chance, known = Random(1), ["Pen, red", "Rope", "a, b, c", "Map (old", '6" nail']
    for _ in range(50):
        entries = chance.sample(known, 3)
        assert split_list(", ".join(entries), known) == entries
