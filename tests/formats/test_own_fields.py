"""The GM's own fields, as they are edited, exported, imported, merged and printed."""

import json
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from gamemanager.app.own_fields import field_definitions
from gamemanager.app.printouts import character_sheets, record_cards, run_sheets
from gamemanager.app.transfer import exporting, import_plan, importing, other_copy
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OwnField
from gamemanager.rulesets.nights import NIGHTS
from tests.formats.test_gm_only import DANA, FOREMAN, bring_back, contents, set_cells
from tests.formats.transfer import SAMPLES, bring, cells, everything, remarks, send, statuses
from tests.support import record


def add(campaign, name, counter=False, gm_only=False):
    return field_definitions.add(
        campaign, OwnField(id="", name=name, counter=counter, gm_only=gm_only)
    )


def add_to_one(campaign, name, who=DANA, **options):
    wanted = OwnField(id="", name=name, **options)
    campaign.commit(
        "Add", [field_definitions.on_one_sheet(campaign, record(campaign, who), wanted)]
    )


def on_sheet(campaign, who=DANA):
    return own_fields.on_sheet(campaign.rulebook.own_fields, record(campaign, who))


def values(campaign, who=DANA):
    return {each.field.name: each.value for each in on_sheet(campaign, who)}


def enter(campaign, name, typed, who=DANA):
    field = next(each.field for each in on_sheet(campaign, who) if each.field.name == name)
    sheet, shared = record(campaign, who), campaign.rulebook.own_fields
    before = own_fields.value_of(sheet, field)
    value = own_fields.typed_count(typed, before) if field.counter else typed
    campaign.commit("Edit", [own_fields.with_value(shared, sheet, field, value)])


@pytest.fixture
def gm(example):
    add(example, "Cash", counter=True)
    add(example, "Motto")
    add(example, "Suspicion", counter=True, gm_only=True)
    for name, typed in (("Cash", "100"), ("Motto", "Onward"), ("Suspicion", "3")):
        enter(example, name, typed)
    return example


@pytest.fixture
def player(gm, fresh, tmp_path):
    bring(player := fresh(), send(gm, tmp_path / "first.json", DANA, edition="player"))
    return player


@pytest.mark.parametrize(
    ("typed", "total"),
    [("+50", 150), ("-20", 80), ("−120", -20), ("7", 7), ("=-5", -5), ("1,200 + 3", 1203), ("", 0)],
)
def test_a_counter_at_100_reads_what_is_typed(typed, total):
    assert own_fields.typed_count(typed, 100) == total


@pytest.mark.parametrize("typed", ["lots", "+", "1.5", "1,5", "+999999999"])
def test_a_counter_refuses_what_it_cannot_hold(typed):
    with pytest.raises(Problem):
        own_fields.typed_count(typed, 100)


def test_renaming_and_moving_keep_values_and_removing_can_be_undone(gm):
    cash = gm.rulebook.own_fields[0]
    field_definitions.change(gm, replace(cash, name="Money"))
    field_definitions.move(gm, cash.id, 1)
    assert list(values(gm).items()) == [("Motto", "Onward"), ("Money", 100), ("Suspicion", 3)]
    before = everything(gm)
    field_definitions.remove(gm, cash)
    assert values(gm) == {"Motto": "Onward", "Suspicion": 3}
    gm.undo()
    assert everything(gm) == before and values(gm)["Money"] == 100


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("age", "already means the column “Age”"),
        ("Equipment", "already means the column “Gear”"),
        ("Secret", "already means the column"),
        ("Export stamp", "already means the column"),
        ("CASH", "already a field called “Cash”"),
        (" ", "needs a name"),
        ("A: b", "colon"),
    ],
)
def test_a_name_that_would_be_misread_is_refused(gm, name, reason):
    with pytest.raises(Problem, match=reason):
        add(gm, name)
    with pytest.raises(Problem, match=reason):
        add_to_one(gm, name)


def test_a_field_of_one_sheet_joins_the_campaigns_unless_that_would_reveal_it(example):
    add_to_one(example, "Debt", counter=True)
    add_to_one(example, "Debt", FOREMAN, gm_only=True)
    enter(example, "Debt", "40")
    enter(example, "Debt", "To the cult", FOREMAN)
    add(example, "debt", counter=True)
    assert values(example) == {"debt": 40}
    assert values(example, FOREMAN) == {"debt": 0, "Debt (GM only)": "To the cult"}
    assert not record(example, FOREMAN).own_fields


def test_a_campaign_without_fields_writes_nothing_of_them(example, tmp_path):
    before = [contents(send(example, tmp_path / f"a.{each}", DANA)) for each in ("json", "csv")]
    assert "fields" not in "".join(before).lower()
    assert "fields" not in example.rulebook.facts(record(example, DANA))
    add(example, "Cash", counter=True)
    enter(example, "Cash", "5")
    field_definitions.remove(example, example.rulebook.own_fields[0])
    assert contents(send(example, tmp_path / "b.csv", DANA)) == before[1]


@pytest.mark.parametrize("format", ["json", "csv", "xlsx"])
def test_any_values_survive_a_round_trip(example, fresh, tmp_path, format):
    chance, other = Random(format), fresh()
    texts = ["=1+1", "007", "-", "(none)", '<b>"a"; b: c</b>', "1/2", "@x", "Ünï 字", "+5", "n/a"]
    names = ("=Sum", "Dark secret", "GM count")
    for campaign in (example, other)[: 1 if format == "json" else 2]:
        for name, options in zip(names, ((), (False, True), (True, True)), strict=True):
            add(campaign, name, *options)
    add_to_one(example, "Oath")
    add_to_one(example, "Debt", counter=True, gm_only=True)
    for text in texts:
        for each in on_sheet(example):
            typed = f"={chance.randint(-9, 9) * 1001}" if each.field.counter else text
            enter(example, each.field.name, typed)
        path = send(example, tmp_path / f"out.{format}", DANA)
        bring(other, path)
        assert on_sheet(other) == on_sheet(example)
        assert statuses(importing.plan(example, [path])) == {DANA: "same"}
        other.undo()


def test_a_row_of_no_known_version_leaves_gm_only_values_and_says_so(gm, tmp_path):
    """It may come from a player's own program, where that field is a public one."""
    path = send(gm, tmp_path / "out.csv", DANA)
    set_cells(path, **{"Cash": "1", "Suspicion": "9", "Export stamp": "v" + "0" * 16})
    assert "GM-only fields stay as you have them" in remarks(bring(gm, path))
    assert values(gm) == {"Cash": 1, "Motto": "Onward", "Suspicion": 3}


def test_the_template_has_the_fields_and_a_bad_cell_is_named(gm, tmp_path):
    exporting.write_template(gm, path := tmp_path / "t.csv", "csv")
    assert ",Cash,Motto,Suspicion," in contents(path)
    set_cells(path := send(gm, path, DANA), Cash="lots")
    with pytest.raises(Problem, match="column “Cash”: “lots” is not a whole number"):
        bring(gm, path)


def test_a_row_from_before_there_were_fields_is_not_out_of_date(example, tmp_path):
    set_cells(path := send(example, tmp_path / "out.csv", DANA), Role="Chief")
    add(example, "Cash", counter=True)
    assert statuses(bring(example, path)) == {DANA: "changed"}


def test_a_format_1_sheet_is_still_the_same_and_empties_no_field(campaign):
    bring(campaign, path := SAMPLES / "format-1" / "gm.json")
    who = json.loads(path.read_bytes())["records"][0]["name"]
    add(campaign, "Cash", counter=True)
    enter(campaign, "Cash", "5", who)
    assert statuses(bring(campaign, path.with_name("unchanged.json")))[who] == "same"
    bring_back(campaign, path.with_name("wounded.json"), True)
    assert values(campaign, who) == {"Cash": 5}


def test_a_player_gets_the_public_fields_and_later_names(gm, player, tmp_path):
    assert values(player) == {"Cash": 100, "Motto": "Onward"}
    old = send(player, tmp_path / "back.json", DANA)
    field_definitions.change(gm, replace(gm.rulebook.own_fields[0], name="Money"))
    plan = bring(gm, old)
    assert statuses(plan) == {DANA: "same"} and "“Cash” is “Money” here" in remarks(plan)
    bring(player, send(gm, tmp_path / "out.json", DANA, edition="player"))
    assert values(player) == {"Money": 100, "Motto": "Onward"}


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_field_made_gm_only_is_not_changed_by_an_older_file(gm, player, tmp_path, format, merge):
    field_definitions.change(gm, replace(gm.rulebook.own_fields[1], gm_only=True))
    enter(gm, "Motto", "hush")
    enter(player, "Motto", "Mine")
    bring_back(gm, send(player, tmp_path / f"b.{format}", DANA, edition="player"), merge)
    assert values(gm)["Motto"] == "hush" and gm.rulebook.own_fields[1].gm_only
    assert "hush" not in contents(send(gm, tmp_path / "out.json", DANA, edition="player"))


def test_changes_to_a_counter_add_up_turn_after_turn(gm, player, tmp_path):
    chance, total = Random(1), 100
    for turn in range(6):
        earned, spent = chance.randint(1, 90), chance.randint(1, 90)
        total += earned - spent
        enter(gm, "Cash", f"+{earned}")
        enter(player, "Cash", f"-{spent}")
        enter(player, "Motto", f"Turn {turn}")
        for _ in range(2):  # the same file again adds nothing
            plan = importing.plan(gm, [path := send(player, tmp_path / "b.json", DANA)])
            if plan.changes[0].safest == "merge":
                assert not plan.changes[0].merged.clashes
                bring_back(gm, path, True)
            assert values(gm) == {"Cash": total, "Motto": f"Turn {turn}", "Suspicion": 3}
        if turn % 2:
            bring_back(player, send(gm, tmp_path / "o.json", DANA, edition="player"), True)
            assert values(player)["Cash"] == total


def test_files_that_crossed_clash_rather_than_count_a_change_twice(gm, player, tmp_path):
    enter(gm, "Cash", "+50")
    enter(player, "Cash", "-20")
    out = send(gm, tmp_path / "o.json", DANA, edition="player")
    bring_back(gm, send(player, tmp_path / "b.json", DANA), True)
    bring_back(player, out, True)
    assert values(gm)["Cash"] == values(player)["Cash"] == 130
    enter(player, "Cash", "-10")
    (change,) = importing.plan(gm, [send(player, tmp_path / "b.json", DANA)]).changes
    assert [(c.what, c.mine, c.theirs) for c in change.merged.clashes] == [("Cash", "130", "120")]


def test_a_rows_change_to_a_counter_is_added_only_once(gm, tmp_path):
    set_cells(path := send(gm, tmp_path / "out.csv", DANA), Cash="80", Suspicion="5")
    enter(gm, "Cash", "+50")
    enter(gm, "Suspicion", "+1")
    for _ in range(2):
        bring_back(gm, path, True)
        assert values(gm) == {"Cash": 130, "Motto": "Onward", "Suspicion": 6}


def test_two_gms_merge_gm_only_counters_and_clash_on_text(gm, fresh, tmp_path):
    bring(other := fresh(), send(gm, tmp_path / "out.json", DANA))
    for campaign, more, motto in ((gm, "+1", "Mine"), (other, "+10", "Theirs")):
        enter(campaign, "Suspicion", more)
        enter(campaign, "Motto", motto)
    bring_back(gm, send(other, tmp_path / "back.json", DANA), True)
    assert values(gm) == {"Cash": 100, "Motto": "Mine", "Suspicion": 14}
    assert (
        "Motto: kept yours, “Mine”, and not the file’s, “Theirs”"
        in record(gm, DANA).history[-1].text
    )


def test_another_campaigns_fields_are_joined_by_name_and_none_is_revealed(gm, fresh, tmp_path):
    other = fresh()
    field_definitions.change(other, replace(add(other, "Coin", counter=True), name="cash"))
    add(other, "Motto", counter=True)
    add(other, "Suspicion", counter=True)
    bring(other, send(gm, tmp_path / "out.json", DANA))
    assert values(other) == {
        "cash": 100,
        "Motto": 0,
        "Suspicion": 0,
        "Motto (other)": "Onward",
        "Suspicion (GM only)": 3,
    }


def test_the_lists_of_other_fields_neither_reveal_nor_replace_a_secret(gm, tmp_path):
    path = send(gm, tmp_path / "out.csv", DANA, edition="player")
    set_cells(path, **{"Other fields": "Suspicion: 0; Pet: Cat", "Suspicion": "1"})
    assert "Suspicion is the GM’s alone" in remarks(bring(gm, path))
    assert values(gm) == {"Cash": 100, "Motto": "Onward", "Suspicion": 3, "Pet": "Cat"}
    set_cells(path := send(gm, path, DANA), **{"Other fields (GM only)": "Motto: hush"})
    bring(gm, path)
    assert values(gm)["Motto (GM only)"] == "hush"
    assert "hush" not in contents(send(gm, path, DANA, edition="player"))


def test_two_versions_of_a_campaign_add_their_changes_once(gm, opener, tmp_path):
    path = Path(shutil.copy(gm.file.path, tmp_path / "B.campaign"))
    with closing(opener.open(path)) as other:
        add(other, "Luck", counter=True)
        enter(other, "Cash", "-20")
    enter(gm, "Cash", "+50")
    for _ in range(2):
        plan = other_copy.plan(gm, path)
        import_plan.carry_out(gm, plan, {n: c.safest for n, c in enumerate(plan.changes)})
        assert values(gm) == {"Cash": 130, "Motto": "Onward", "Suspicion": 3, "Luck": 0}


def test_a_whole_campaign_carries_its_fields(gm, fresh, tmp_path):
    bring(other := fresh(), send(gm, tmp_path / "all.json"))
    assert other.rulebook.own_fields == gm.rulebook.own_fields and values(other) == values(gm)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"value":100', '"value":1000000000', "no further"),
        ('"name":"Cash","counter"', '"name":"Age","counter"', "already means the column"),
    ],
)
def test_a_file_with_a_bad_field_is_refused(gm, campaign, tmp_path, old, new, reason):
    path = send(gm, tmp_path / "out.json", DANA)
    path.write_text(contents(path).replace(old, new), "utf-8")
    with pytest.raises(Problem, match=reason):
        bring(campaign, path)


def test_foundry_fills_the_set_for_1001_nights(campaign, give):
    actor = json.loads((SAMPLES / "actor.json").read_bytes())
    actor["system"] |= {
        "bio": {"concept": "Spy", "icon": "The Judge", "personalProblem": "Debts", "origin": "Kua"},
        "birr": "1200",
        "experience": {"value": 4},
        "reputation": {"value": "high"},
        "radiation": {"value": 1},
        "movementRate": 10,
    }
    give(json.dumps(actor), "actor.json")
    assert "Birr: 1200" in record(campaign, "Samira Qadir").notes
    field_definitions.add_offered(campaign, NIGHTS)
    assert not field_definitions.offered(campaign, NIGHTS)
    give(json.dumps(actor), "actor.json")
    assert values(campaign, "Samira Qadir") == {
        "Concept": "Spy",
        "Icon": "The Judge",
        "Personal problem": "Debts",
        "Birr": 1200,
        "XP": 4,
        "Reputation": 0,
        "Radiation": 1,
        "Move rating": 10,
    }
    notes = cells(campaign, "Samira Qadir")["Notes"]
    assert "Birr" not in notes and "Origin: Kua" in notes and "Reputation: high" in notes


def test_they_are_printed_and_listed(gm):
    dana = record(gm, DANA)
    card = [*record_cards.card(gm, NIGHTS, dana).words()]
    assert "Cash\xa0100" in card and "Onward" in card
    assert "**Motto.** Onward" in exporting.stat_blocks(gm, [dana.id], NIGHTS)
    assert "Cash" in character_sheets.blank_sheet(gm, NIGHTS).words()
    assert "Suspicion" in character_sheets.sheet(gm, NIGHTS, dana, "gm").words()
    assert "Suspicion 3" in " ".join(run_sheets.run_sheet(gm, record(gm, "Cold Storage")).words())
    assert gm.rulebook.facts(dana)["fields"] == {"Cash": 100, "Motto": "Onward", "Suspicion": 3}
