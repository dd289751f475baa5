import csv
import io
from random import Random

import openpyxl
import pytest
from msgspec.structs import replace

from gamemanager.app.library import record_edits
from gamemanager.app.transfer import exporting, importing
from gamemanager.core.errors import Problem
from gamemanager.core.records import gm_only_text
from gamemanager.core.records.record_types import Character
from gamemanager.rulesets.infinitas import sheet as infinitas
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.violence.model import profiles as violence
from tests.formats.transfer import SAMPLES, bring, cells, everything, remarks, send, statuses, xlsx
from tests.support import record

ALL = [SAMPLES / f"{name}.csv" for name in ("characters", "gear", "monsters")]
SPREADSHEETS = ("csv", "tsv", "xlsx")


def test_the_sample_characters(campaign):
    bring(campaign, ALL[0])
    dana, zoe, foreman = (record(campaign, n) for n in ("Dana Okafor", "Zoë Marsh", "Dock foreman"))
    assert (dana.kind, dana.agency, dana.role, dana.age) == ("agent", "FBI", "Field agent", 44)
    assert dana.notes == "Keeps a paper notebook, and distrusts phones."
    assert [(c.item.name, c.equipped) for c in dana.inventory] == [
        ("Vulcan Carbine PDW", True),
        ("Knife", False),  # one weapon is in hand at a time
        ("Modern light armour", True),
    ]
    sheet, body = violence.SHEET.of(dana), nights.SHEET.of(dana)
    assert (len(sheet.skills), sheet.melee, sheet.shooting) == (5, "trained", True)
    assert (body.total_resilience, body.total_fortitude) == (7, 7)
    assert body.skills == {"Melee": 1, "Ranged": 3}
    assert infinitas.SHEET.of(zoe).skills == {"Unarmed": -1, "Weapon": -2, "Gunfight": -2}
    assert (foreman.kind, foreman.tags) == ("npc", ("harbour", "cult"))
    assert violence.SHEET.of(foreman).melee == "masterful"


def test_the_sample_gear_and_monsters(campaign):
    bring(campaign, *ALL[1:])
    facts = campaign.rulebook.facts
    sabre, flechette = record(campaign, "Heirloom sabre"), record(campaign, "Flechette gun")
    assert (gear.GEAR.of(sabre).built_on, facts(sabre)["tier"]) == ("Sword", "Advanced")
    assert facts(flechette)["features"] == ["Armour Piercing 1", "Short Range", "Silent"]
    assert gear.GEAR.of(flechette).base.form == "ranged"
    assert violence.GEAR.of(flechette) == violence.ViolenceGear("pistol", 12)
    plate = facts(record(campaign, "Dockers' plate"))
    assert (plate["stress_reduction"], plate["injury_reduction"]) == (1, 1)
    walker, lighter = (
        violence.SHEET.of(record(campaign, name)).block for name in ("Tide Walker", "Lamplighter")
    )
    assert (walker.evasion, walker.shoots, walker.melee, walker.appearing) == (
        1,
        "no",
        "2d6+1",
        "1d4",
    )
    assert (lighter.evasion, lighter.shoots, lighter.hits_on) == (-2, "own", 14)


def test_an_import_is_one_undo_step_and_a_second_adds_nothing(campaign):
    before = everything(campaign)
    assert set(statuses(bring(campaign, *ALL)).values()) == {"new"}
    after = everything(campaign)
    assert set(statuses(bring(campaign, *ALL)).values()) == {"same"}
    assert everything(campaign) == after
    campaign.undo()
    assert everything(campaign) == before


CLEAN = "Name,Kind,Age,Gear,Co-ordination,Weapon skill,Skills\n"
CLEAN += "Zoë,Agent,28,Modern light armour,4,-2,Law; Latin\n"
ROWS = list(csv.reader(CLEAN.splitlines()))


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", "\t"),
        CLEAN.replace("; ", "@").replace(",", ";").replace("@", ", "),
        "sep=|\r\n" + CLEAN.replace(",", "|").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        *(CLEAN.encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace("Name,Kind", "NAME,kind")
        .replace("Agent", "AGENT")
        .replace("Modern", "MODERN"),
        CLEAN.replace(",", " , ").replace("Zoë ", '"Zoë" '),
        "The party, as of May\n,,,\n\n" + CLEAN.replace("\n", ",,\n\n,,,\n"),
        CLEAN.replace("-2", "−2").replace("28", "28.0").replace(",4,", ",+4,"),
        CLEAN.replace("armour", "Armor").replace("Co-ordination", "Coordination"),
        CLEAN + CLEAN,
        xlsx(
            Notes=[["Bring snacks"]],
            Party=[["Title"], [], ROWS[0], ["Zoë", "Agent", 28.0, ROWS[1][3], 4, -2, "Law, Latin"]],
        ),
    ],
    ids=lambda saved: "",
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(give, campaign, saved):
    give(saved)
    row = cells(campaign, "Zoë")
    assert [str(row[header]) for header in ROWS[0]] == ROWS[1]
    assert row["Notes"] == ""


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (
            "Name,Kind,Age\nAnn,Agent,4\n\nBob,Agent,old",
            "row 4, column “Age”: “old” is not a whole",
        ),
        ("Name,Kind,Age\nAnn,Agent,1.000", "row 2, column “Age”"),
        ("Name,Kind\nAnn,Wizard", "row 2, column “Kind”: “Wizard” is not Agent"),
        ("Name,Notes\nAnn,x", "row 2, column “Kind”: Say whether"),
        ("Name,Kind\n,Agent", "row 2, column “Name”"),
        ("Name,Kind,Melee\nIt,Monster,1000d6", "column “Melee”: “1000d6”: roll from 1 to 100"),
        ("Name,Base,Technology\nOdd,Club,Dura", "column “Technology”: Club cannot take"),
        ("Name,Base,Technology,Tier\nOdd,Sword,Dura,Primitive", "column “Tier”: Dura makes it"),
        ('Name,Harm tables\nIt,"Table|A|d6\n1-2|x\n4-6|y"', "nothing covers 3"),
        ("Name,Kind,Notes\nAnn,NPC,tall, thin", "Row 2 has more cells"),
        ('Name,Kind,Notes\nAnn,NPC,"open\nBob,NPC,"shut"', "Row 2 has a quotation mark"),
        ("Name,Age,age\nAnn,1,2", "Two columns are both “Age”"),
        ("Age,Hat size\n31,7", "No column of names was found. Say which it is with --column"),
        ("", "It is empty"),
        (b"Name,Kind\nAnn,NPC\nRen\x8d\x81,NPC", "Line 3 is not Western"),
        (b"\xd0\xcf\x11\xe0 old", "It is damaged"),
        (b"PK\x03\x04 cut", "damaged"),
        (xlsx(Cast=[["Name", "Kind", "Age"], ["Ann", "NPC", "#REF!"]]), "C2 holds the error"),
        (xlsx(Cast=[["Name", "Kind", "Age"], ["Ann", "NPC", 2.5]]), "sheet “Cast”, row 2, column"),
    ],
    ids=lambda value: "",
)
def test_an_error_names_the_file_the_place_and_the_cause(give, campaign, content, told):
    before = dict(campaign.index)
    with pytest.raises(Problem, match=r"^“in\.csv”") as error:
        give(content)
    assert told in str(error.value)
    assert campaign.index == before


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("Name,Evasion\nIt,", "monster"),
        ("Name,Magazine\nIt,6", "weapon"),
        ("Name,Agency\nIt,FBI", "agent"),
        ("Name,Stress reduction\nIt,1", "armour"),
        ("Name,Kind\nIt,Grenade", "weapon"),
        (xlsx(NPCs=[["Name"], ["It"]]), "npc"),
    ],
    ids=lambda value: "",
)
def test_the_headers_can_give_the_kind(give, campaign, content, kind):
    give(content)
    assert record(campaign, "It").kind == kind


def test_what_is_unknown_is_reported_and_kept_as_notes_once(give, campaign):
    content = (
        "Name,Kind,Gear,Features,Hat,Evasion,Notes\n"
        "Ann,Agent,Knife; Tuba,,Bowler,2,Tall.\nHook,Weapon,,Reach; Rusty,,,\n"
    )
    told = remarks(give(content))
    give(content)
    assert all(word in told for word in ("Hat", "Tuba", "Rusty", "Evasion"))
    notes = record(campaign, "Ann").notes
    assert gm_only_text.visible(notes) == "Tall."
    assert gm_only_text.passages(notes) == ["Gear: Tuba", "Evasion: 2", "Hat: Bowler"]
    assert record(campaign, "Hook").notes == "%%Features: Rusty%%"


def test_a_row_updates_its_match_and_an_empty_cell_changes_nothing(example, tmp_path):
    before = record(example, "Dana Okafor")
    (tmp_path / "a.csv").write_text("Name,Age,Notes,Tags\n DANA  okafor ,45,,(none)")
    assert statuses(bring(example, tmp_path / "a.csv")) == {"Dana Okafor": "changed"}
    assert record(example, "Dana Okafor") == replace(before, age=45, tags=())


def test_a_row_can_name_gear_and_bases_from_later_in_the_import(give, campaign):
    give(
        "Name,Kind,Gear,Base,Magazine\nAnn,Agent,2x Big hook,,\n"
        "Big hook,Weapon,,Hook,\nHook,Weapon,,,3"
    )
    (copy,) = record(campaign, "Ann").inventory
    assert (copy.count, copy.equipped, violence.GEAR.of(copy.item).magazine) == (2, True, 3)


def test_namesakes_stay_apart_and_an_ambiguous_row_is_refused(give, campaign):
    content = "Name,Kind,Age\n" + "".join(f"Guard,NPC,{age}\n" for age in range(20, 30))
    assert "same name as row 2" in remarks(give(content))
    assert {change.status for change in give(content).changes} == {"same"}
    assert sum(row.name == "Guard" for row in campaign.index.values()) == 10
    with pytest.raises(Problem, match="10 NPCs are called “Guard”"):
        give("Name,Kind,Age\nGuard,NPC,50")


@pytest.mark.parametrize("format", SPREADSHEETS)
def test_every_column_carries_its_value_to_another_campaign(example, fresh, tmp_path, format):
    record_edits.roll_agents(example, 5, Random(1))
    path, other = send(example, tmp_path / f"all.{format}"), fresh()
    assert set(statuses(bring(example, path)).values()) == {"same"}
    record_edits.purge(other, list(other.index))
    assert remarks(bring(other, path)) == ""
    for row in (row for row in example.index.values() if row.kind != "encounter"):
        assert cells(other, row.name) == cells(example, row.name)
        mine, theirs = record(example, row.name), record(other, row.name)
        assert other.rulebook.facts(theirs) == example.rulebook.facts(mine)
        if row.kind == "monster":
            assert violence.sheet_of(theirs).block == violence.sheet_of(mine).block


@pytest.mark.parametrize("format", SPREADSHEETS)
@pytest.mark.parametrize(
    "text", ["=1+1", "+x", "-", "@SUM(A1)", "'=x", "'tis", "(none)", "_x0041_\x0b!"]
)
def test_text_stays_text_and_comes_back_unchanged(campaign, fresh, tmp_path, format, text):
    name = text.replace("\x0b", "")
    campaign.commit("Add", [Character(name=name, kind="npc", notes=text, role=name, tags=(name,))])
    path, other = send(campaign, tmp_path / f"out.{format}", name), fresh()
    if format == "xlsx":
        assert {cell.data_type for cell in openpyxl.load_workbook(path).active[2]} <= {"s", "n"}
    else:
        rows = csv.reader(io.StringIO(path.read_text("utf-8")), delimiter=",\t"[format == "tsv"])
        assert not [cell for row in rows for cell in row if cell.startswith((*"=+-@",))]
    bring(other, path)
    back = record(other, name)
    assert (back.notes, back.role, back.tags) == (text, name, (name,))


def test_text_too_long_for_a_cell_is_not_cut(campaign, tmp_path):
    campaign.commit("Add", [Character(name="Ann", kind="npc", notes="x" * 40_000)])
    with pytest.raises(Problem, match="Notes of “Ann” is over"):
        send(campaign, tmp_path / "out.xlsx", "Ann")
    assert not (tmp_path / "out.xlsx").exists()


def test_a_formula_that_was_never_worked_out_is_kept_as_text(give, campaign):
    give(xlsx(NPC=[["Name", "Notes"], ["Ann", "=1+1"]]))
    assert record(campaign, "Ann").notes == "=1+1"


def test_the_template_can_be_filled_in(campaign, tmp_path):
    exporting.write_template(campaign, path := tmp_path / "t.xlsx", "xlsx")
    assert bring(campaign, path).changes == []
    book = openpyxl.load_workbook(path)
    book["Monsters"]["A2"] = "Eel"
    book.save(path)
    assert statuses(bring(campaign, path)) == {"Eel": "new"}


def test_a_kind_that_is_left_empty_and_guessed_is_reported(give):
    plan = give("Name,Kind,Evasion\nEel,,1\nTotal,,1")
    assert statuses(plan) == {"Eel": "new"}
    assert "Its Kind is empty" in remarks(plan) and "Row 3 is taken as a row of totals" in remarks(
        plan
    )


def test_an_exported_row_can_be_emptied_but_does_not_undo_later_work(example, tmp_path):
    path = send(example, tmp_path / "a.csv", "Dana Okafor", "Zoë Marsh")
    path.write_bytes(path.read_bytes().replace(b"Light sleeper", b"").replace(b",44,", b",,"))
    example.commit("Edit", [replace(record(example, "Zoë Marsh"), age=29)])
    plan = importing.plan(example, [path])
    assert [(c.status, c.safest) for c in plan.changes] == [
        ("changed", "take"),
        ("conflict", "leave"),
    ]
    dana = plan.changes[0].theirs
    assert (dana.age, violence.SHEET.of(dana).traits) == (None, ())


def test_a_harm_table_that_comes_alone_is_rolled_on(give, campaign):
    give('Name,Harm tables\nEel,"Table|Harm|d6\n1-6|It slips|injury"')
    assert violence.SHEET.of(record(campaign, "Eel")).block.harm_from("shot").all_on_one_table


@pytest.mark.parametrize("secret", ["", "Old"])
def test_an_old_export_does_not_undo_a_newer_secret(campaign, tmp_path, secret):
    campaign.commit("Add", [ann := Character(name="Ann", kind="agent", secret=secret)])
    path = send(campaign, tmp_path / "a.csv", "Ann")
    campaign.commit("Edit", [replace(ann, secret="New")])
    assert importing.plan(campaign, [path]).changes[0].safest == "leave"


@pytest.mark.parametrize("header", ["Secrets", "Handler secret", "GM notes"])
def test_a_secret_under_a_like_header_stays_secret(give, campaign, header):
    give(f"Name,Kind,{header}\nAnn,Agent,A mole")
    assert (record(campaign, "Ann").secret, record(campaign, "Ann").notes) == ("A mole", "")


def test_namesakes_are_matched_by_what_their_rows_say_and_by_stamps(give, campaign, tmp_path):
    def guards():
        return {r.role: r.secret for r in everything(campaign).values() if r.name == "Guard"}

    campaign.commit("Add", [Character(name="Guard", kind="npc", role="gate", secret="Bribed")])
    give("Name,Kind,Role\nGuard,NPC,cellar\nGuard,NPC,gate")
    assert guards() == {"gate": "Bribed", "cellar": ""}
    header, *rows = send(campaign, tmp_path / "a.csv").read_text("utf-8").split("\n")[:3]
    give("\n".join((header, *reversed(rows))).replace("gate", "roof").replace("cellar", "yard"))
    assert guards() == {"roof": "Bribed", "yard": ""}


@pytest.mark.parametrize(
    "content",
    [
        "Name,Kind,Wounds\nAnn,NPC,Broken arm; Broken arm",
        "Name,Kind,Base\nThird,Weapon,Second\nSecond,Weapon,First\nFirst,Weapon,Sword",
        'Name\tKind\n"Doc" Ruiz\tNPC',
    ],
)
def test_these_too_are_whole_the_first_time(give, content):
    assert remarks(give(content)) == ""
    assert set(statuses(give(content)).values()) == {"same"}


def test_gear_whose_names_differ_only_by_a_sign(give, campaign):
    give("Name,Kind,Gear\nCharm +1,Gear,\nCharm -1,Gear,\nAnn,NPC,Charm +1")
    give("Name,Kind,Gear\nAnn,NPC,Charm -1")
    assert [copy.item.name for copy in record(campaign, "Ann").inventory] == ["Charm -1"]


def test_a_workbook_has_a_sheet_for_each_family_with_only_its_columns(example, tmp_path):
    book = openpyxl.load_workbook(send(example, tmp_path / "All.xlsx"))
    headers = {sheet.title: {cell.value for cell in sheet[1]} for sheet in book}
    assert list(headers) == ["People", "Monsters", "Items"]
    assert ["Agency" in each for each in headers.values()] == [True, False, False]
    assert ["Magazine" in each for each in headers.values()] == [False, False, True]


def test_a_renamed_row_says_where_it_came_from(example, tmp_path):
    path = send(example, tmp_path / "Dana.csv", "Dana Okafor")
    path.write_bytes(path.read_bytes().replace(b"Dana Okafor", b"Dana Okafor-Reyes"))
    plan = bring(example, path)
    assert list(statuses(plan)) == ["Dana Okafor-Reyes"]
    assert "It was exported as “Dana Okafor”" in remarks(plan)
