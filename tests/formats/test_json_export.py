"""Our own JSON."""

import json
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gamemanager.app.fight import aftermath, runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.app.library import record_edits
from gamemanager.app.transfer import import_plan, importing
from gamemanager.core.combat.commands import Next, Remark
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import (
    CHARACTER_KINDS,
    ITEM_KINDS,
    Carried,
    Character,
    HistoryEntry,
    Item,
    Relative,
)
from gamemanager.rulesets.infinitas import sheet as infinitas
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.nights.model.rules import ATTRIBUTES, Talent
from gamemanager.rulesets.violence import VIOLENCE
from gamemanager.rulesets.violence.model import profiles as violence
from tests.app.builders import enrol, house_rule, run
from tests.formats.transfer import bring, everything, send, statuses
from tests.support import record

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"
DANA = "Dana Okafor"


def edit(campaign, name, **fields):
    campaign.commit("Edit", [replace(record(campaign, name), **fields)])


def some(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


def profiled(holders, slot, **fields):
    return st.builds(slot.put, holders, st.builds(slot.shape, **fields)) | holders


def records(text, line):
    named = {"name": line, "notes": text, "tags": some(line)}
    items = st.builds(Item, kind=st.sampled_from(ITEM_KINDS), **named)
    items = profiled(items, gear.GEAR, stress_reduction=st.integers(0, 20), adds=some(line))
    people = st.builds(
        Character,
        kind=st.sampled_from(CHARACTER_KINDS),
        role=line,
        secret=text,
        age=st.none() | st.integers(0, 9999),
        dead=st.booleans(),
        carry=some(line),
        family=some(st.builds(Relative, st.just("Aunt"), line)),
        history=some(st.builds(HistoryEntry, st.integers(0, 10**7), text)),
        inventory=some(st.builds(Carried, item=items, count=st.integers(0, 999))),
        **named,
    )
    people = profiled(
        people,
        violence.SHEET,
        traits=some(line),
        skills=some(st.builds(violence.Skill, line, st.booleans())),
    )
    attributes = st.dictionaries(st.sampled_from(ATTRIBUTES), st.integers(1, 20))
    people = profiled(people, nights.SHEET, attributes=attributes)
    return profiled(people, infinitas.SHEET, points=st.integers(1, 99)) | items


QUICK = settings(max_examples=40, suppress_health_check=list(HealthCheck))


@QUICK
@given(st.lists(records(st.text(), st.text(max_size=20)), min_size=1, max_size=3))
def test_any_records_come_back_whole(campaign, tmp_path, made):
    campaign.commit("Add", made)
    path = send(campaign, tmp_path / "out.json")
    before = everything(campaign)
    campaign.undo()
    bring(campaign, path)
    assert everything(campaign) == before
    campaign.undo()


TYPED = st.text(
    st.characters(exclude_categories=("Cs", "Cc", "Cf", "Z")) | st.sampled_from(" ,;\"'(=|"),
    min_size=1,
    max_size=12,
)
LINES = TYPED.map(lambda text: " ".join(text.split())).filter(bool)


@QUICK
@given(
    records(st.lists(LINES, max_size=2).map("\n".join), LINES),
    st.sampled_from(("csv", "tsv", "xlsx")),
)
def test_any_record_comes_back_from_a_spreadsheet(campaign, tmp_path, made, format):
    made = replace(made, name=f"{made.name}!")
    made = (
        replace(made, kind="npc", inventory=())
        if isinstance(made, Character)
        else replace(made, profiles={})
    )
    campaign.commit("Add", [made])
    path = send(campaign, tmp_path / f"out.{format}", made.name)
    campaign.undo()
    bring(campaign, path)
    back = record(campaign, made.name)
    campaign.undo()
    assert replace(back, id=made.id, profiles={}) == replace(
        made, profiles={}, **({"history": ()} if made.kind == "npc" else {})
    )
    if made.kind == "npc":
        assert violence.SHEET.of(back) == violence.SHEET.of(made)
        assert nights.SHEET.of(back).scores == nights.SHEET.of(made).scores
        assert infinitas.SHEET.of(back) == infinitas.SHEET.of(made)


@pytest.fixture
def played(example):
    """With a portrait, a changed table, something in the trash and a fight in each system."""
    edit(example, DANA, portrait=example.keep_picture(PNG))
    house_rule(example, VIOLENCE, down_on=12)
    record_edits.trash(example, [record(example, "Rope").id])
    for name in ("Cold Storage", "The Spice Dock", "Over the Rooftops"):
        fight = run(example, record(example, name))
        fight.do(Remark("The lights go out"))
        fight.do(Next(), by_hand=True)
    return example


def fights(campaign):
    return [campaign.file.fights.whole(row.id) for row in runs.every(campaign)]


def test_a_whole_campaign_loses_nothing_and_undoes_as_one(played, fresh, tmp_path):
    aftermath.discard(played, runs.every(played)[0])
    path, other = send(played, tmp_path / "all.json"), fresh()
    path.write_text(
        json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False), "utf-16"
    )
    before = everything(other)
    bring(other, path)
    assert everything(other) == everything(played)
    assert fights(other) == fights(played)
    assert (other.name, other.rulebook.rules(VIOLENCE).down_on) == ("The Harbour Files", 12)
    assert other.picture(record(other, DANA).portrait) == PNG
    assert len(runs.unfinished(other)) == 2
    assert set(statuses(bring(other, path)).values()) == {"same"}
    other.undo()
    assert (everything(other), fights(other), other.name) == (before, [], "Other 0")


def test_redoing_an_import_brings_back_what_was_played_since(played, fresh, tmp_path):
    bring(other := fresh(), send(played, tmp_path / "all.json"))
    fight = LiveFight(other, runs.every(other)[-1].id, Random(1))
    fight.roll_the_rest()
    later = fights(other)
    other.undo()
    with pytest.raises(Problem, match="no longer in the campaign"):
        fight.do(Remark("Hello?"))
    other.undo(redo=True)
    assert fights(other) == later != fights(played)


def test_a_sheet_goes_to_its_player_and_back_and_the_secret_stays(example, fresh, tmp_path):
    secret, player = record(example, DANA).secret, fresh()
    out = send(example, tmp_path / "out.json", DANA, edition="player")
    assert secret not in out.read_text("utf-8")
    bring(player, out)
    for age in (45, 46):
        edit(player, DANA, age=age, secret="I know")
        assert statuses(bring(example, send(player, tmp_path / "back.json", DANA))) == {
            DANA: "changed"
        }
        assert (record(example, DANA).age, record(example, DANA).secret) == (age, secret)
    assert statuses(importing.plan(example, [out])) == {DANA: "conflict"}  # an old copy
    edit(example, DANA, age=47)
    again = send(example, out, DANA, edition="player")
    assert statuses(bring(player, again)) == {DANA: "changed"}


@pytest.mark.parametrize(
    ("choice", "ages"), [("take", [50]), ("leave", [60]), ("both", [50, 60]), ("merge", [60])]
)
def test_edits_on_both_sides_are_a_conflict(example, fresh, tmp_path, choice, ages):
    bring(player := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    edit(player, DANA, age=50)
    edit(example, DANA, age=60)
    plan = bring(example, send(player, tmp_path / "back.json", DANA), choice=choice)
    clashes = [clash.what for clash in plan.changes[0].merged.clashes]
    assert (statuses(plan), clashes) == ({DANA: "conflict"}, ["Age"])
    assert sorted(r.age for r in everything(example).values() if DANA in r.name) == ages


def test_a_merge_keeps_what_each_side_did(example, fresh, tmp_path):
    def change(campaign, **fields):
        dana = record(campaign, DANA)
        campaign.commit(
            "Edit", [violence.SHEET.put(dana, replace(violence.SHEET.of(dana), **fields))]
        )

    def come_back():
        plan = bring(example, send(player, tmp_path / "back.json", DANA), choice="merge")
        assert (plan.changes[0].safest, plan.changes[0].merged.clashes) == ("merge", [])
        return record(example, DANA)

    before = record(example, DANA)
    bring(player := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    change(example, breakdown="The pier")
    example.commit("Give", [inventory.give(record(example, DANA), record(example, "Rope"))])
    change(player, shooting=False)
    edit(player, DANA, inventory=before.inventory[1:], history=(HistoryEntry(1, "Sold it"),))
    dana = come_back()
    assert (violence.SHEET.of(dana).breakdown, violence.SHEET.of(dana).shooting) == (
        "The pier",
        False,
    )
    assert [copy.item.name for copy in dana.inventory] == ["Knife", "Modern light armour", "Rope"]
    assert (dana.secret, dana.history) == (before.secret, (HistoryEntry(1, "Sold it"),))
    change(player, shooting=True)  # back to how it first was, with no sheet from the GM meanwhile
    sheet = violence.SHEET.of(come_back())
    assert (sheet.breakdown, sheet.shooting) == ("The pier", True)


def test_a_namesake_is_a_conflict_that_overwrites_nothing(example, campaign, tmp_path):
    mine = enrol(campaign, DANA)
    plan = bring(campaign, send(example, tmp_path / "out.json", DANA), choice="replace")
    assert statuses(plan) == {DANA: "conflict"}
    assert campaign.get(mine.id) == replace(mine, trashed=True)
    assert campaign.get(record(example, DANA).id) == record(example, DANA)


def test_a_pack_brings_an_encounters_cast_and_the_talents_that_they_name(example, fresh, tmp_path):
    own = (Talent("Iron Lung"), Talent("Unused"))
    house_rule(example, NIGHTS, talents=(*example.rulebook.rules(NIGHTS).talents, *own))
    dana = record(example, DANA)
    example.commit("Edit", [nights.SHEET.put(dana, nights.NightsSheet(talents=("Iron Lung",)))])
    bring(other := fresh(), send(example, tmp_path / "pack.json", "Cold Storage"))
    assert all(other.get(entry.record) for entry in record(other, "Cold Storage").roster)
    talents = other.rulebook.rules(NIGHTS).talents
    assert own[0] in talents and own[1] not in talents
    with pytest.raises(Problem, match="not for a player"):
        send(example, tmp_path / "pack.json", "Cold Storage", edition="player")


def test_a_plan_is_not_carried_out_over_a_later_edit(example, opener, tmp_path):
    (tmp_path / "a.csv").write_text(f"Name,Age\n{DANA},45")
    plan, second = importing.plan(example, [tmp_path / "a.csv"]), opener.open(example.file.path)
    edit(second, DANA, role="Chief")
    second.close()
    with pytest.raises(import_plan.Outdated):
        import_plan.carry_out(example, plan, {})
    assert record(example, DANA).role == "Chief"


def test_the_campaign_is_backed_up_first(give, home, opener):
    give("Name,Kind\nAnn,NPC")
    (path,) = home.glob("backups/*/*.campaign")
    backup = opener.open(path)
    assert "Ann" not in {row.name for row in backup.index.values()}
    backup.close()


def ann(**fields):
    return {"records": [{"type": "Character", "name": "Ann", "kind": "npc", **fields}]}


@pytest.mark.parametrize(
    ("parts", "told"),
    [
        ({"version": 3}, "newer Game Manager"),
        (ann(age="old"), "$.records[0].age"),
        (ann(hat="bowler"), "unknown field `hat`"),
        (ann(profiles={"nights": {"skills": {"Melee": 9999}}}), "“Ann”): Melee is 9999"),
        (ann(profiles={"nights": {"version": 7}}), "newer Game Manager"),
        (ann(profiles={"violence": {"block": {"melee": "999d6"}}}), "1 to 100 dice"),
        (ann(history=[{"when": 10**18, "text": ""}]), "$.history.0.when"),
        ({"settings": {"rules/violence/down_on": "ten"}}, "down_on"),
        ({"settings": {"colour": 1}}, "no such setting"),
        ({"pictures": {"0": "PHN2Zz4="}}, "not a PNG or JPEG"),
        ({"pictures": {"0": "iVBORw0KGgoAAAANSUhEUgAA6mAAAOpg"}}, "60000 × 60000"),
    ],
    ids=lambda value: "",
)
def test_a_bad_file_is_refused_with_its_path_and_cause(give, campaign, parts, told):
    with pytest.raises(Problem, match=r"^“in\.json”") as error:
        give(json.dumps({"format": "gamemanager", "version": 1} | parts), "in.json")
    assert told in str(error.value)
    assert not campaign.undoable()


def test_a_file_that_is_cut_short_says_where(example, give, tmp_path):
    whole = send(example, tmp_path / "all.json").read_bytes()
    with pytest.raises(Problem, match="at line 7: it is cut short"):
        give(b"\n".join(whole.split(b"\n")[:7])[:-9], "in.json")


def test_a_players_older_sheet_does_not_replace_their_newer_one(example, fresh, tmp_path):
    bring(player := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    for age in (45, 46):
        edit(player, DANA, age=age)
        send(player, tmp_path / f"{age}.json", DANA, edition="player")
    bring(example, tmp_path / "46.json")
    (change,) = importing.plan(example, [tmp_path / "45.json"]).changes
    assert (change.status, change.safest) == ("conflict", "leave")


def test_the_gms_secret_for_a_players_own_agent_moves_with_the_campaign(campaign, fresh, tmp_path):
    enrol(player := fresh(), "Ann")
    bring(campaign, send(player, tmp_path / "ann.json", "Ann", edition="player"))
    laptop = fresh()
    for secret in ("First", "Second"):
        edit(campaign, "Ann", secret=secret)
        bring(laptop, send(campaign, tmp_path / "all.json"))
        assert record(laptop, "Ann").secret == secret
