"""A sheet that the GM and a player have both edited."""

import json
import re
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from gamemanager.app.library import pass_time
from gamemanager.app.transfer import import_plan, importing
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.time.game_time import DAY
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model.profiles import AMMUNITION, SHEET, Ammunition, Injury
from tests.formats.random_edits import edited
from tests.formats.transfer import SAMPLES, bring, send, statuses
from tests.support import record, run_sql

DANA, FORMAT_1 = "Dana Okafor", SAMPLES / "format-1"


def change(campaign, edit):
    campaign.commit("Edit", [edit(record(campaign, DANA))])


def with_injuries(edit):
    return lambda who: SHEET.put(who, replace(SHEET.of(who), injuries=edit(SHEET.of(who).injuries)))


def with_ribs(**fields):
    return with_injuries(lambda had: (replace(had[0], **fields), *had[1:]))


GASH = with_injuries(lambda had: (*had, Injury("Gashed hand")))


def injuries(campaign):
    return {each.name: each.heals_in // DAY for each in SHEET.of(record(campaign, DANA)).injuries}


def history(campaign):
    return "\n".join(entry.text for entry in record(campaign, DANA).history)


@pytest.fixture
def player(example, fresh, tmp_path):
    bring(campaign := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    return campaign


@pytest.fixture
def come_back(example, player, tmp_path):
    """Imports the player's sheet as the window would, and returns its clashes."""

    def send_and_import(side=None):
        plan = importing.plan(example, [send(player, tmp_path / "b.json", DANA, edition="player")])
        (only,) = plan.changes
        clashes = only.merged.clashes if only.merged else []
        sides = {"sides": {0: {clash.path: side for clash in clashes}}} if side else {}
        import_plan.carry_out(example, plan, {0: only.safest}, **sides)
        return clashes

    return send_and_import


def test_three_days_pass_while_the_player_adds_a_wound(example, player, come_back):
    pass_time.apply(example, ElapsedTime(3 * DAY), {})
    change(player, GASH)
    clashes = come_back()
    assert injuries(example) == {"Cracked ribs": 15, "Gashed hand": 14}
    assert not clashes


def test_two_fields_of_one_entry_are_both_kept(example, player, come_back):
    pass_time.apply(example, ElapsedTime(3 * DAY), {})
    change(player, with_ribs(note="Strapped up"))
    assert not come_back()
    (ribs,) = SHEET.of(record(example, DANA)).injuries
    assert (ribs.note, ribs.heals_in) == ("Strapped up", 15 * DAY)


@pytest.mark.parametrize(("side", "days"), [(None, 15), ("mine", 15), ("theirs", 5)])
def test_a_clash_is_chosen_and_the_history_keeps_both_sides(example, player, come_back, side, days):
    pass_time.apply(example, ElapsedTime(3 * DAY), {})
    change(player, with_ribs(heals_in=5 * DAY))
    (clash,) = come_back(side)
    assert clash.what == "Violence › Injuries › Cracked ribs › Heals in"
    assert (clash.mine, clash.theirs, injuries(example)) == (
        "15 days",
        "5 days",
        {"Cracked ribs": days},
    )
    assert re.search(r"Heals in: kept .*\b(15 days.* 5 days|5 days.*15 days)", history(example))


@pytest.mark.parametrize(("side", "left"), [(None, ["Cracked ribs"]), ("mine", [])])
def test_an_entry_that_one_removed_and_one_edited_is_a_clash(
    example, player, come_back, side, left
):
    pass_time.apply(example, ElapsedTime(30 * DAY), {})
    change(player, with_ribs(note="Broken again"))
    assert len(come_back(side)) == 1
    assert list(injuries(example)) == left and "Broken again" in history(example)


def test_one_gun_is_fired_by_one_and_resupplied_by_the_other(example, player, come_back):
    def load(ammunition):
        return lambda who: replace(
            who, inventory=(AMMUNITION.put(who.inventory[0], ammunition), *who.inventory[1:])
        )

    change(example, load(Ammunition(fired=6)))
    change(player, load(Ammunition(spare=60)))
    assert not come_back()
    assert AMMUNITION.of(record(example, DANA).inventory[0]) == Ammunition(6, 60)


@pytest.mark.parametrize(("side", "in_hand"), [("mine", "Knife"), ("theirs", "Baton")])
def test_two_weapons_taken_up_are_a_clash(example, player, come_back, side, in_hand):
    def wield(index):
        return lambda who: replace(
            who, inventory=inventory.equip(who.inventory, who.inventory[index].id)
        )

    change(example, wield(1))
    change(player, lambda who: wield(-1)(inventory.give(who, record(player, "Baton"))))
    assert [clash.what for clash in come_back(side)] == ["Gear › Weapon in use"]
    used = [c.item.name for c in record(example, DANA).inventory if c.equipped]
    assert sorted(used) == [in_hand, "Modern light armour"]


@pytest.mark.parametrize(
    ("mine", "theirs", "merged", "clashes"),
    [
        ("A\nB\nC\nGM", "A\nB\nC\nPlayer", "A\nB\nC\nGM\nPlayer", 0),
        ("A, GM\nB\nC", "A\nB, player\nC", "A, GM\nB, player\nC", 0),
        ("A\nC\n%%Spy%%", "Player\n\nA\nB\nC", "Player\n\nA\nC\n%%Spy%%", 0),
        ("A\nB, GM\nC", "A\nB, player\nC\nD", "A\nB, GM\nC\nD", 1),
    ],
)
def test_notes_merge_line_by_line(
    example, player, come_back, tmp_path, mine, theirs, merged, clashes
):
    change(example, lambda who: replace(who, notes="A\nB\nC"))
    bring(player, send(example, tmp_path / "out.json", DANA, edition="player"))
    change(example, lambda who: replace(who, notes=mine))
    change(player, lambda who: replace(who, notes=theirs))
    assert (len(come_back()), record(example, DANA).notes) == (clashes, merged)
    assert ("B, player" in history(example)) == bool(clashes)


def test_a_sheet_that_has_come_to_be_as_it_was_is_not_taken_for_an_old_one(
    example, player, come_back
):
    change(player, GASH)
    come_back()
    change(player, with_injuries(lambda had: had[:1]))
    come_back()
    assert injuries(example) == {"Cracked ribs": 18}


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_on_both_sides_lose_nothing(example, player, come_back, tmp_path, seed):
    def words(campaign, **without):
        text = msgspec.json.encode(replace(record(campaign, DANA), **without)).decode()
        return set(re.findall(r"word\d+", text))

    chance, numbers = Random(seed), iter(range(10**6))
    for _ in range(8):
        before = words(example, history=())
        for campaign in (example, player):
            who = record(campaign, DANA)
            for _ in range(chance.randint(1, 6)):
                who = edited(who, f"word{next(numbers)}", chance)
            campaign.commit("Edit", [who])
        mine, theirs = words(example, history=()), words(player)
        clashes = come_back(chance.choice(("mine", "theirs")))
        assert (mine | theirs) - (before - (mine & theirs)) <= words(example)
        if not clashes:
            assert words(example, history=()) == (mine | theirs) - (before - (mine & theirs))
        out = send(example, tmp_path / "out.json", DANA, edition="player")
        assert statuses(bring(player, out))[DANA] in ("changed", "same")


def test_a_spreadsheet_is_merged_with_the_version_that_it_came_from(example, tmp_path):
    path = send(example, tmp_path / "out.csv", DANA, edition="player")
    text = path.read_text("utf-8-sig").replace(
        "night on the pier", "night on the pier; Gashed hand"
    )
    path.write_text(text.replace("Field agent", "Chief"), "utf-8")
    pass_time.apply(example, ElapsedTime(3 * DAY), {})
    for _ in range(2):
        (only,) = bring(example, path, choice="merge").changes
        assert (only.safest, only.merged.clashes) == ("merge", [])
        assert injuries(example) == {"Cracked ribs": 15, "Gashed hand": 14}
        assert record(example, DANA).role == "Chief"


def test_with_no_common_version_every_difference_is_asked_about(example, player, tmp_path):
    change(player, lambda who: GASH(replace(who, age=50)))
    path = send(player, tmp_path / "back.csv", DANA, edition="player")
    (only,) = bring(example, path, choice="merge").changes
    assert only.safest == "leave" and len(only.merged.clashes) == 2
    assert (record(example, DANA).age, list(injuries(example))[-1]) == (44, "Gashed hand")
    assert "not the file’s, 50" in history(example)


def test_two_gms_keep_each_others_tags_and_secrets(example, fresh, tmp_path):
    bring(other := fresh(), send(example, tmp_path / "out.json", DANA))
    change(example, lambda who: replace(who, tags=("party", "mine"), secret="One"))
    change(other, lambda who: replace(who, tags=("party", "theirs"), secret="Two", age=50))
    bring(example, send(other, tmp_path / "back.json", DANA), choice="merge")
    dana = record(example, DANA)
    assert (dana.tags, dana.secret, dana.age) == (("party", "mine", "theirs"), "One\nTwo", 50)


def test_damaged_digests_are_refused(example, player, tmp_path):
    change(player, GASH)
    change(example, lambda who: replace(who, age=45))
    sent = json.loads((path := send(player, tmp_path / "back.json", DANA)).read_bytes())
    sent["lineage"][record(player, DANA).id]["parts"]["digests"] = "é?"
    path.write_text(json.dumps(sent))
    with pytest.raises(Problem, match=r"“Dana Okafor”\): The digests in its `lineage`"):
        importing.plan(example, [path])


@pytest.fixture
def format_1(campaign):
    """Has the agent from whom format 1 made the sample files, and no lineage of her."""
    (dana,) = json.loads((FORMAT_1 / "gm.json").read_bytes())["records"]
    campaign.commit("Add", [msgspec.convert(dana, import_plan.Record)])
    return campaign


@pytest.mark.parametrize("name", ["unchanged.json", "gm.json", "sent.csv"])
def test_a_format_1_sheet_that_comes_back_unchanged_is_the_same(format_1, name):
    assert statuses(bring(format_1, FORMAT_1 / name)) == {DANA: "same"}


def test_a_format_1_sheet_that_only_the_player_edited_is_a_change(format_1):
    assert statuses(bring(format_1, FORMAT_1 / "wounded.json")) == {DANA: "changed"}


@pytest.mark.parametrize("with_undo", [True, False])
def test_a_format_1_sheet_merges_entry_by_entry(format_1, reopen, with_undo):
    pass_time.apply(format_1, ElapsedTime(3 * DAY), {})
    change(format_1, lambda who: replace(who, notes=f"%%Spy%% {who.notes}", tags=("late",)))
    if not with_undo:
        run_sql(format_1.file.path, "DELETE FROM change")
    (only,) = bring(campaign := reopen(format_1), FORMAT_1 / "wounded.json", choice="merge").changes
    dana = record(campaign, DANA)
    assert injuries(campaign) == {"Cracked ribs": 15, "Gashed hand": 14}
    assert [hurt.heals_in // DAY for hurt in nights.SHEET.of(dana).hurts] == [2, 2]
    assert (only.safest, only.merged.clashes) == ("merge", [])
    assert dana.notes.startswith("%%Spy%% Keeps") and "late" in dana.tags
