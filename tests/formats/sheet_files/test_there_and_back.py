import json

import pytest

from gamemanager.app.campaign import campaign_time
from gamemanager.app.library import party
from gamemanager.app.player import own_log
from gamemanager.app.transfer import exporting, import_plan, importing
from gamemanager.app.transfer.import_plan import Outdated
from gamemanager.app.transfer.merging import sheet_changes
from gamemanager.app.transfer.sheet_files import player_copy, reading, review, sending
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.errors import Problem
from gamemanager.core.records import own_fields
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import Character, Item, Page
from gamemanager.core.value import replace
from gamemanager.rulesets.nights.model.sheet import SHEET as NIGHTS
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, Injury
from tests.formats.sheet_files.trips import CASH, fired, paid, with_added, with_sheet
from tests.formats.transfer import bring

LOCKED = Experience("Saw the thing in the well", dictated=True)


def texts(found):
    return [change.text for change in found.changes]


def as_json(campaign, trips):
    path = trips.folder() / "Dana.json"
    exporting.export(campaign, exporting.ExportRequest([trips.id], "json", "player"), path)
    return path


def test_the_rules_travel_and_no_secret_does(trips):
    gm, player = trips.gm, trips.player
    doom = OwnField(id="doom", name="HUSH field", gm_only=True)
    allowed = Item(name="Crowbar of Ys", kind="gear", notes="Heavy. %%HUSH%%", tags=("HUSH",))
    letter = Page(name="Letter", notes="Come. %%HUSH%% [[HUSH cave]]", shown=True, folder="HUSH")
    dana = own_fields.with_value([CASH, doom], replace(trips.gms, secret="HUSH"), doom, "HUSH")
    hidden = [Item(name="HUSH ring", kind="gear"), Page(name="HUSH cave", notes="HUSH")]
    settings = {OWN_FIELDS: [CASH, doom], "rules/violence/experience_slots": 7, "clock": 5000}
    gm.commit("Plot", [dana, allowed, letter, *hidden], settings=settings | {"folders": ["HUSH"]})
    banned = next(each for each in sending.all_gear(gm) if each.id in sending.allowed_gear(gm))
    sending.allow_gear(gm, {allowed.id: True, banned.id: False})
    assert b"HUSH" not in (path := trips.gm_sends()).read_bytes()
    assert "New handout: Letter." in trips.player_opens(path).details
    assert player.rulebook.rules(player.rulebook.ruleset("violence")).experience_slots == 7
    assert (campaign_time.now(player), player.rulebook.own_fields) == (5000, (CASH,))
    assert player.read(allowed.id).notes == "Heavy." and banned.id not in player.index
    assert player_copy.handout_ids(player) == [letter.id]

    player.commit("Notes", [mine := Page(name="Mine", notes="PRIVATE")])
    trips.player_edits(lambda who: replace(who, notes="Open. %%PRIVATE%%"))
    assert b"PRIVATE" not in trips.player_sends().read_bytes()
    gm.undo(), gm.undo()
    trips.player_opens()
    assert not {allowed.id, letter.id} & {*player.index} and {banned.id, mine.id} <= {*player.index}
    assert "rules/violence/experience_slots" not in player.setting_keys
    assert "PRIVATE" in trips.players.notes


def test_changes_are_told_in_sentences_and_part_is_accepted_as_one_undo_step(trips):
    before, gun = trips.gms, trips.gms.inventory[0].item.name
    trips.player_edits(lambda who: with_added(who, "injuries", Injury("Shot in the thigh")))
    trips.player_edits(lambda who: paid(fired(who, 8), 900))
    trips.player_edits(lambda who: NIGHTS.put(who, NIGHTS.of(who).with_resilience(2)))
    found = trips.gm_opens(path := trips.player_sends())
    assert set(texts(found)) == {
        "took Shot in the thigh",
        "is down to 2 Resilience",
        f"fired 8 rounds from {gun}",
        "gained 900 Cash",
    }
    trips.gm_accepts(found, but=["Cash"])
    assert SHEET.of(trips.gms).injuries[-1].name == "Shot in the thigh"
    assert trips.gms.history[-1].text.startswith("Declined from the player: gained 900 Cash")
    assert not trips.gm_opens(path).changes
    trips.gm.undo()
    assert trips.gms == before and texts(trips.gm_opens(path)) == texts(found)
    trips.gm.undo(redo=True)
    assert trips.player_opens().details == ("Not accepted: gained 900 Cash.",)
    logged = [plain(line) for line in own_log.entries(trips.player, 1)[0].lines]
    assert logged == ["A sheet from your GM", "Not accepted: gained 900 Cash."]
    assert own_fields.value_of(trips.players, CASH) == 0
    assert not trips.player_opens().details


@pytest.mark.parametrize("left", [(), (Experience(LOCKED.text),), (Experience("A picnic"),)])
def test_a_locked_experience_is_not_quietly_erased(trips, left):
    trips.gm_edits(lambda who: with_sheet(who, experiences=(LOCKED,), breakdown="The well"))
    trips.player_opens()
    trips.player_edits(lambda who: with_sheet(who, experiences=left, breakdown=""))
    (change,) = importing.plan(trips.gm, [as_json(trips.player, trips)]).changes
    assert any("a player cannot erase it" in remark for remark in change.remarks)
    found = trips.gm_opens()
    assert sum(change.is_locked for change in found.changes) == 2
    trips.gm_accepts(found)
    trips.player_opens()
    for sheet in map(SHEET.of, (trips.gms, trips.players)):
        assert LOCKED in sheet.experiences and sheet.breakdown == "The well"
        assert [each.text for each in sheet.experiences].count(LOCKED.text) == 1


@pytest.mark.parametrize("gms_role", ["", "Medic"])
@pytest.mark.parametrize("left", [(), (Experience(LOCKED.text),), (Experience("A picnic"),)])
def test_a_json_sheet_brings_all_but_the_erasing_of_a_locked_experience(trips, left, gms_role):
    trips.gm_edits(lambda who: with_sheet(who, experiences=(LOCKED,), breakdown="The well"))
    bring(trips.player, as_json(trips.gm, trips))
    trips.player_edits(lambda who: with_sheet(replace(who, age=77), experiences=left, breakdown=""))
    if gms_role:
        trips.gm_edits(lambda who: replace(who, role=gms_role))
    before, plan = trips.gms, importing.plan(trips.gm, [as_json(trips.player, trips)])
    import_plan.carry_out(trips.gm, plan, {0: plan.changes[0].safest})
    others = [each for each in left if each.text != LOCKED.text]
    assert sorted(SHEET.of(trips.gms).experiences, key=str) == sorted([LOCKED, *others], key=str)
    assert SHEET.of(trips.gms).breakdown == "The well" and trips.gms.age == 77
    assert (trips.gms.secret, trips.gms.role) == (before.secret, before.role)


def test_what_both_have_changed_waits_for_the_gm_and_the_loser_is_in_the_history(trips):
    for edit, role in ((trips.gm_edits, "Medic"), (trips.player_edits, "Pilot")):
        edit(lambda who, role=role: with_added(replace(who, role=role), "injuries", Injury("Cut")))
    found = trips.gm_opens()
    assert texts(found) == ["took Cut", "set Role to “Pilot”"] and not found.safest
    assert "“Medic”" in found.changes[1].caution
    review.accept(trips.gm, [(found, {found.changes[1].path})])
    assert trips.gms.role == "Pilot" and "Medic" in trips.gms.history[-2].text
    with pytest.raises(Outdated):
        review.accept(trips.gm, [(found, found.safest)])


def test_healing_reloading_and_using_things_up_are_told_plainly(trips):
    def played(who, heals_in, count):
        who = with_sheet(who, injuries=(Injury("Cut", id="cut", heals_in=heals_in),))
        gun, knife, *rest = who.inventory
        return replace(who, inventory=(gun, replace(knife, count=count), *rest))

    after = played(trips.gms, 60, 1)
    changes = sheet_changes.between(trips.gm.rulebook, fired(played(after, 120, 3), 4), after)
    assert sorted(each.in_full for each in changes) == [
        "is recovering from Cut (heals in: 1 hour, was 2 hours)",
        f"reloaded {after.inventory[0].item.name} (it was 4 short of full)",
        "used 2 × Knife (it was 3)",
    ]


def test_undoing_the_gms_sheet_and_opening_it_again_counts_nothing_twice(trips):
    trips.player_edits(lambda who: paid(who, 10))
    trips.player_opens(path := trips.gm_sends())
    trips.player.undo()
    trips.player_opens(path)
    assert player_copy.has_unsent_changes(trips.player, trips.id)
    assert texts(trips.gm_opens()) == ["gained 10 Cash"]
    assert not player_copy.has_unsent_changes(trips.player, trips.id)


def test_a_character_made_alone_arrives_as_an_agent_and_then_travels_as_any_other(trips, fresh):
    trips.player, made = fresh(), Character(name="Нина Núñez", kind="agent", role="Diver")
    trips.player.commit("Make", [made])
    trips.id, members = made.id, party.member_ids(trips.gm)
    first = trips.player_sends()
    trips.gm_accepts(trips.gm_opens(first), but=["arrives"])
    assert made.id not in trips.gm.index
    trips.gm_accepts(trips.gm_opens(first))
    assert trips.gms.role == "Diver" and {*party.member_ids(trips.gm)} == {*members, made.id}
    trips.gm_edits(lambda who: replace(who, role="Cook"))
    trips.player_edits(lambda who: replace(who, age=30))
    assert texts(trips.gm_opens(first, trips.player_sends())) == ["set Age to 30"]
    trips.player_opens()
    assert (trips.players.role, trips.players.age) == ("Cook", 30)


def test_a_json_sheet_is_still_read_and_merged(trips, fresh):
    trips.player = fresh()
    assert trips.player_opens(as_json(trips.gm, trips)).outcome == "first"
    trips.player_edits(lambda who: replace(who, age=70))
    trips.gm_edits(lambda who: replace(who, role="Cook"))
    trips.player_opens(as_json(trips.gm, trips))
    assert (trips.players.role, trips.players.age) == ("Cook", 70)
    assert texts(trips.gm_opens()) == ["set Age to 70"]


def test_the_answers_and_the_gear_go_with_a_whole_campaign(trips, fresh):
    trips.player_edits(lambda who: paid(who, 5))
    trips.gm_accepts(trips.gm_opens(path := trips.player_sends()))
    sending.allow_gear(trips.gm, {sending.all_gear(trips.gm)[0].id: False})
    gear, whole = sending.allowed_gear(trips.gm), trips.folder() / "all.json"
    exporting.export(trips.gm, exporting.ExportRequest(None, "json"), whole)
    trips.gm = fresh()
    bring(trips.gm, whole)
    assert not trips.gm_opens(path).changes and sending.allowed_gear(trips.gm) == gear


def test_a_bad_file_is_named_with_its_cause_and_changes_nothing(trips):
    good, bad = (path := trips.gm_sends()).read_bytes(), path.with_name("Bad.gmsheet")
    whole, revision = json.loads(good), trips.player.revision
    causes = {
        b"": "empty",
        b"%PDF-1.7": "not a character sheet",
        b'{"name": "Dana"}': "not a character sheet",
        good[:500]: "cut short",
        json.dumps(whole | {"version": 2}).encode(): "newer Game Manager",
        json.dumps(whole | {"settings": {"party": []}}).encode(): "no setting “party”",
        json.dumps(whole | {"settings": {"clock": "noon"}}).encode(): "the setting “clock”",
    }
    for data, cause in causes.items():
        bad.write_bytes(data)
        with pytest.raises(Problem, match=cause):
            trips.player_opens(bad)
    assert trips.player.revision == revision
    bad.write_bytes(json.dumps(whole, indent=2, sort_keys=True).encode("utf-16"))
    assert reading.read(bad) == reading.read(path)
