"""Spreadsheets that were not made for this program: what is guessed, and what is never misread."""

import csv
import io
from random import Random

import pytest

from gamemanager.app.transfer import importing
from gamemanager.app.transfer.spreadsheets.corrections import Corrections
from gamemanager.core import dice
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_text, player_visible
from gamemanager.core.records.record_types import Character
from gamemanager.formats.spreadsheet.guessing.remembered import RememberedSheets
from gamemanager.formats.spreadsheet.sheet_layout import LEFT_OUT, SheetChoices
from gamemanager.rulesets.violence.model import profiles as violence
from tests.formats.transfer import SAMPLES, bring, cells, remarks, send, statuses, xlsx
from tests.support import record

ORDINARY = SAMPLES / "ordinary"


@pytest.fixture
def planned(campaign, tmp_path):
    """Plans the import of text or bytes, and writes nothing."""

    def plan(content, name="in.csv", **said):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return importing.plan(campaign, [tmp_path / name], corrections=Corrections(**said))

    return plan


def records(plan):
    return {change.title: change.theirs for change in plan.changes}


def test_the_samples_of_foreign_headers(campaign):
    def only(file):
        plan = importing.plan(campaign, [ORDINARY / file])
        (found,) = records(plan).values()
        return found, remarks(plan)

    gun, told = only("first-column-not-name.csv")
    assert (gun.kind, gun.name) == ("weapon", "Harpoon gun") and "“Weapon” as Name" in told
    assert gm_only_text.visible(gun.notes) == "Fires once."
    assert gm_only_text.passages(gun.notes) == ["Damage: 3", "Range: Short"]
    gun, told = only("weapons.csv")
    assert (gun.kind, gun.name) == ("weapon", "Harpoon gun") and "the file’s name" in told
    ana, _ = only("header-type.csv")
    assert (ana.kind, ana.role, ana.notes) == ("npc", "Diver", "Tall and quiet.")
    ana, _ = only("secret-headers.csv")
    assert ana.secret == "Keeper notes: She set the fire\ngm_truth: Her brother is alive"
    assert ana.notes == ""
    ana, told = only("other-sheets.xlsx")
    assert (ana.kind, ana.age) == ("npc", 31) and "“Places”: Nothing says what" in told
    with pytest.raises(Problem, match=r"Say whether “Marsh light” is (?s:.*)--kind"):
        only("plain-list.json")
    with pytest.raises(Problem, match="“Appearing”: The spreadsheet turned this cell into a date"):
        only("appearing-turned-into-date.xlsx")


def test_a_range_that_appear_is_read_as_dice(campaign):
    plan = bring(campaign, ORDINARY / "appearing-range.csv")
    assert [violence.SHEET.of(c.theirs).block.appearing for c in plan.changes] == ["d3", "2d6"]
    assert "“1-3” is a range, and is taken as d3" in remarks(plan)
    for low, high in ((a, b) for a in range(8) for b in range(a + 1, 80)):
        rolled = dice.parse(dice.for_range(f"{low}–{high}"))
        assert (rolled.lowest, rolled.highest) == (low, high)


@pytest.mark.parametrize(
    ("file", "content", "kind"),
    [
        ("a.csv", "Armour,Cost\nAnn,5", "armour"),
        ("a.csv", "Player Name,Character Name,Age\nSam,Ann,30", "npc"),
        ("Bestiary v2.csv", "id,display_name,hp\nm_1,Ann,7", "monster"),
        ("npcs.csv", "No.,Town,Called,Weapon\n1,Bree,Ann,Axe\n2,Bree,Bo,Bow", "npc"),
        ("a.csv", "Our guns,,\n,Damage,Damage\nModel,Near,Far\nAnn,2,1", "weapon"),
        ("a.csv", "Item,Category\nAnn,Shield\nBo,Weapon", "shield"),
        ("monsters.csv", "Name,Type\nAnn,undead", "monster"),
        ("monsters.csv", "Name,Kind,HP\nAnn,undead,3", "monster"),
        ("monsters.csv", "Ann\nBo", "monster"),
        ("weapons.csv", "Ann;3;Short\nBo;2;Long", "weapon"),
        ("weapons.csv", "Name,Evasion\nAnn,1", "monster"),
    ],
)
def test_the_name_and_the_kind_are_guessed(planned, file, content, kind):
    found = records(planned(content, file))
    assert found["Ann"].kind == kind and {*found} <= {"Ann", "Bo"}


@pytest.mark.parametrize(
    ("kind", "header", "values"),
    [
        ("monster", "Melee", ["45%", "60%"]),
        ("monster", "Melee", ["+5", "+7"]),
        ("monster", "Melee", ["Claw 1d6", "2d6"]),
        ("npc", "Melee", ["3", "45", "60"]),
        ("npc", "Ranged", ["1d8+2", "Bow"]),
        ("npc", "Weapon", ["Axe", "Bow"]),
        ("npc", "Skill", ["7", "9"]),
        ("npc", "Wounds", ["12", "9"]),
        ("npc", "Class", ["Fighter", "Rifle"]),
        ("weapon", "Class", ["Martial", "Rifle"]),
        ("weapon", "Range", ["Short", "30/120"]),
    ],
)
def test_another_games_figures_are_kept_as_text(planned, campaign, kind, header, values):
    def content(columns):
        rows = [f"Ann {n},7{f',{value}' if columns else ''}" for n, value in enumerate(values)]
        return "\n".join((f"Name,HP{columns}", *rows))

    plan, bare = planned(content(f",{header}"), kind=kind), planned(content(""), kind=kind)
    assert f"“{header}”" in remarks(plan)
    for value, change, without in zip(values, plan.changes, bare.changes, strict=True):
        assert f"{header}: {value}" in gm_only_text.passages(change.theirs.notes)
        assert change.theirs.profiles == without.theirs.profiles
        assert player_visible.for_a_player(change.theirs).notes == ""


def test_a_description_beside_the_notes_stays_with_the_gm(planned):
    ann = records(planned("Name,Kind,Notes,Description\nAnn,Agent,Tall.,A spy"))["Ann"]
    assert player_visible.for_a_player(ann).notes == "Tall." and "A spy" in ann.notes


def test_a_slip_in_a_column_that_is_ours_is_an_error_in_its_row_alone(planned):
    content = "Monster,HP,Evasion\n" + "".join(f"Eel {n},5,{n}\n" for n in range(9)) + "Odd,5,x"
    with pytest.raises(Problem, match=r'row 11(?s:.*)--column "Evasion=GM-only notes"'):
        planned(content)
    plan = planned(content + "\nEel 1,5,2,stray\nEel 2,5,y\nEel 2,6,3", in_window=True)
    assert sorted(fault.where for fault in plan.faults) == ["row 11", "row 12", "row 13"]
    assert len(plan.changes) == 10


def test_the_order_of_rows_and_of_other_columns_changes_nothing(planned):
    chance = Random(1)
    header = ["Weapon", "Damage", "Range", "Class", "Description", "Magazine", "Source"]
    rows = [[f"Gun {n}", f"{n}d6", "15 m", "Big", f"A, b; {n}", str(n), f"p{n}"] for n in (1, 2, 3)]
    results = set()
    for _ in range(6):
        order, out = chance.sample(range(7), 7), io.StringIO()
        table = ([row[n] for n in order] for row in (header, *chance.sample(rows, 3)))
        csv.writer(out, delimiter=chance.choice(",;\t")).writerows(table)
        gun = records(planned("A title\n" * chance.randint(0, 1) + out.getvalue()))["Gun 2"]
        results.add((gun.kind, violence.GEAR.of(gun).magazine, *sorted(gun.notes.split("\n"))))
    notes = ("%%Class: Big%%", "%%Damage: 2d6%%", "%%Range: 15 m%%", "%%Source: p2%%", "A, b; 2")
    assert results == {("weapon", 2, *notes)}


def test_a_sheet_as_pages_and_one_as_a_table(campaign, planned, give):
    places = [["Name", "Description", "Truth"], ["Mill", "50%% *wet*", "A cult"], ["Mill", "Two"]]
    rumours = [["d6", "Rumour"], ["1-4", "Lights"], ["5-6", "Bells"]]
    found = records(planned(xlsx(Places=places, Rumours=rumours), kind="page"))
    assert [*found] == ["Mill", "Mill (2)", "Rumours"] and found["Mill"].folder == "Places"
    assert "cult" in found["Mill"].notes and "cult" not in gm_only_text.visible(found["Mill"].notes)
    table = found["Rumours"]
    assert (table.dice, [(r.low, r.high, r.text) for r in table.rows]) == (
        "d6",
        [(1, 4, "Lights"), (5, 6, "Bells")],
    )
    give(xlsx(Rumours=rumours))
    assert statuses(give(xlsx(Rumours=rumours))) == {"Rumours": "same"}
    (change,) = planned(xlsx(Rumours=[*rumours[:2], ["5-6", "Owls"]])).changes
    assert change.safest == "leave"


def test_what_a_spreadsheet_did_to_a_csv_is_remarked_on(campaign, planned, tmp_path):
    changes = {"0042": "42", "3/4": "04-Mar", "1-2": "01/02/2026", "1E5": "100000", "1.50": "1.5"}
    changes |= {"1234567890123456": "1.23457E+15", "12:30": "12:30:00 PM", "+44": "44"}
    edits = {"17": "18", "Diver": "42"}
    people = [Character(name=f"As {was}.", kind="npc", role=was) for was in changes | edits]
    campaign.commit("Add", people)
    header, *rows = csv.reader(io.StringIO(send(campaign, tmp_path / "a.csv").read_text("utf-8")))
    out, role = io.StringIO(), header.index("Role")
    for row in rows:
        row[role] = (changes | edits).get(row[role].lstrip("'"), row[role])
    csv.writer(out).writerows([header, *rows])
    plan = planned(out.getvalue())
    told = {c.mine.role: " ".join(c.remarks) for c in plan.changes if c.status == "changed"}
    assert all(f"Role was “{was}” and is now “{now}”" in told[was] for was, now in changes.items())
    assert [told[was] for was in edits] == ["", ""]
    assert "cells of 8 records" in remarks(plan) and "XLSX" in remarks(plan)


def test_a_file_name_does_not_make_a_second_of_a_known_person(example, tmp_path):
    (path := tmp_path / "NPCs.csv").write_text("Name,Age\nDana Okafor,50\nAnn,20")
    assert statuses(bring(example, path)) == {"Dana Okafor": "changed", "Ann": "new"}
    assert (cells(example, "Dana Okafor")["Kind"], record(example, "Ann").kind) == ("Agent", "npc")


def test_a_remembered_kind_does_not_outrank_another_sheets_own_name(planned, tmp_path):
    def rows(name):
        return [["Name", "Cost"], [name, 5]]

    book = xlsx(Weapons=rows("Rope"), Armour=rows("Vest"), Old=rows("Junk"))
    path = tmp_path / "in.csv"
    sheets = {(path, 0): SheetChoices(kind="gear"), (path, 2): SheetChoices(kind=LEFT_OUT)}
    first = Corrections(sheets=sheets)
    first.remember(planned(book, in_window=True, sheets=sheets).sheets)
    plan = planned(book, in_window=True, remembered=RememberedSheets(first.remembered.stored))
    assert [sheet.layout.kind for sheet in plan.sheets] == ["gear", "armour", LEFT_OUT]


def test_a_pasted_markdown_table(campaign):
    corrections = Corrections()
    path = corrections.paste("| Weapon | Cost |\n|---|--:|\n| Harpoon | 5 |\n")
    found = records(importing.plan(campaign, [path], corrections=corrections))
    assert [(each.kind, each.notes) for each in found.values()] == [("weapon", "%%Cost: 5%%")]
