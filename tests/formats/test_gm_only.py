"""Nothing of the GM's reaches a player, and nothing of it is lost when their file comes back."""

import csv
import io
import json
import re
import zipfile
from random import Random

import msgspec
import openpyxl
import pytest
from msgspec.structs import replace

from gamemanager.app.own_fields import field_definitions
from gamemanager.app.printouts import character_sheets, print_subjects, record_cards, run_sheets
from gamemanager.app.transfer import exporting, import_plan, importing
from gamemanager.core.records.own_fields import OwnField, id_for
from gamemanager.core.records.record_types import Character, FieldValue, HistoryEntry
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model import sheet as nights
from gamemanager.rulesets.nights.model.rules import Talent
from tests.app.builders import house_rule
from tests.formats.random_edits import edited
from tests.formats.transfer import SAMPLES, bring, remarks, send, statuses
from tests.support import record

DANA, FOREMAN = "Dana Okafor", "Dock foreman"
FORMATS = ("json", "csv", "xlsx")
HIDDEN_FIELD = OwnField(id=id_for("hush0"), name="hush0", gm_only=True)


@pytest.fixture
def example(example):
    """Has a GM-only field on every sheet, whose very name is a secret, and a public one."""
    field_definitions.add(example, HIDDEN_FIELD)
    field_definitions.add(example, OwnField(id="", name="Cash", counter=True))
    return example


def with_secrets(who, chance):
    """Returns the character with a word that starts with “hush” wherever one can be hidden."""

    def hush():
        return f"hush{chance.randrange(10**9)}"

    def marked(text):
        words = text.split(" ")
        for _ in range(chance.randint(1, 3)):
            mark = chance.choice(("%%{}%%", "\n%%{}\nmore%%\n", "%%{}%%,")).format(hush())
            words.insert(chance.randint(0, len(words)), mark)
        return " ".join(words) + chance.choice(("", f" %%{hush()}"))

    gear = (replace(c.item, notes=marked(c.item.notes), tags=(hush(),)) for c in who.inventory)
    return replace(
        who,
        notes=hush() if who.kind == "npc" else marked(who.notes),
        secret=hush(),
        own_fields=(FieldValue(id_for("Cash"), "Cash", 5),),
        gm_fields=(FieldValue(HIDDEN_FIELD.id, "hush0", hush()), FieldValue("own", hush(), 7)),
        tags=(hush(), hush()),
        history=(HistoryEntry(1, hush()),),
        inventory=tuple(replace(c, item=item) for c, item in zip(who.inventory, gear, strict=True)),
    )


def hushed(who):
    return set(re.findall(r"hush\d+", msgspec.json.encode(who).decode()))


def contents(path):
    if path.suffix != ".xlsx":
        return path.read_text("utf-8")
    with zipfile.ZipFile(path) as book:
        return b"".join(map(book.read, book.namelist())).decode()


def set_cells(path, **cells):
    """Edits the first row of a CSV file or a workbook, as a player would."""
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        for header, cell in zip(*list(book.active.rows)[:2], strict=True):
            cell.value = cells.get(header.value, cell.value)
        book.save(path)
        return
    (row,) = csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline=""))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([list(row | cells), list((row | cells).values())])


def bring_back(campaign, path, merge):
    plan = importing.plan(campaign, [path])
    merges = {n: "merge" for n, change in enumerate(plan.changes) if merge and change.merged}
    import_plan.carry_out(campaign, plan, merges)
    return plan


@pytest.mark.parametrize("seed", range(3))
def test_no_gm_only_text_reaches_anything_for_players(example, tmp_path, seed):
    chance = Random(seed)
    dana, foreman = (with_secrets(record(example, name), chance) for name in (DANA, FOREMAN))
    example.commit("Edit", [dana, foreman])
    outputs = [
        contents(send(example, tmp_path / f"out.{format}", DANA, FOREMAN, edition="player"))
        for format in (*FORMATS, "tsv")
    ]
    for ruleset in RULESETS:
        for names, edition in (((DANA, FOREMAN), "player"), ((DANA,), "gm")):
            options = {"edition": edition, "format": "rpg-cards", "ruleset": ruleset.key}
            outputs.append(contents(send(example, tmp_path / "cards.json", *names, **options)))
        cards = [
            record_cards.card(example, ruleset, s.record)
            for s in print_subjects.subjects(example, [dana.id], True)
        ]
        cards += [
            character_sheets.sheet(example, ruleset, who, "player") for who in (dana, foreman)
        ]
        outputs.append(" ".join(word for card in cards for word in card.words()))
        outputs.append(exporting.stat_blocks(example, [dana.id], ruleset))
    for output in outputs:
        assert DANA in output and "hush" not in output and "%%" not in output


def test_the_gms_editions_keep_the_marked_text(example, tmp_path):
    dana = replace(record(example, DANA), notes="Calm. %%A spy.%%", tags=("traitor",))
    example.commit("Edit", [dana])
    for format in FORMATS:
        text = contents(send(example, tmp_path / f"out.{format}", DANA))
        assert dana.notes in text and "traitor" in text
    sheet = character_sheets.sheet(example, RULESETS[0], dana, "gm")
    run_sheet = run_sheets.run_sheet(example, record(example, "Cold Storage"))
    for printed in (sheet, run_sheet):
        assert "Calm. ‹GM only: A spy.›" in printed.words()


@pytest.mark.parametrize("format", ["json", "csv"])
def test_a_players_file_is_the_same_whatever_the_secrets_are(example, fresh, tmp_path, format):
    """So its digests cannot be used to check a guess, even after it has been through an import."""
    files = []
    for word in ("traitor", "hero"):
        gm_only = {"tags": (word,), "secret": word, "history": (HistoryEntry(1, word),)}
        gm_only["gm_fields"] = (
            FieldValue(HIDDEN_FIELD.id, "hush0", word),
            FieldValue(word, word, len(word)),
        )
        example.commit("Edit", [replace(record(example, DANA), notes=f"A %%{word}%%", **gm_only)])
        bring(other := fresh(), send(example, tmp_path / "gm.json", DANA))
        text = contents(send(other, tmp_path / f"out.{format}", DANA, edition="player"))
        files.append(re.sub(r'"edited":[\d.]+', "", text))
    assert files[0] == files[1]


def test_a_field_that_is_added_later_is_withheld_and_kept():
    from gamemanager.core.records import gm_only_parts, player_visible

    class Later(Character, frozen=True, kw_only=True):
        true_name: str = ""
        debts: tuple[str, ...] = ()

    mine = Later(name="Ann", kind="agent", role="Pilot", true_name="Nyarla", debts=("A soul",))
    sent = player_visible.for_a_player(mine)
    assert (sent.role, sent.true_name, sent.debts) == ("Pilot", "", ())
    assert gm_only_parts.restored(mine, sent, player_visible.withheld_fields(sent)) == mine


def test_a_talent_is_not_sent_because_anothers_name_begins_with_it(example, tmp_path):
    own = (Talent("Iron Lung"), Talent("Iron", text="hush"))
    house_rule(example, NIGHTS, talents=(*example.rulebook.rules(NIGHTS).talents, *own))
    sheet = nights.NightsSheet(talents=("Iron Lung",))
    example.commit("Edit", [nights.SHEET.put(record(example, DANA), sheet)])
    sent = json.loads(contents(send(example, tmp_path / "out.json", DANA, edition="player")))
    assert [row["name"] for row in sent["entries"]["rules/nights/talents"]] == ["Iron Lung"]


@pytest.mark.parametrize("name", [DANA, FOREMAN])
@pytest.mark.parametrize("format", FORMATS)
def test_a_players_file_that_comes_back_unchanged_is_the_same(example, tmp_path, format, name):
    example.commit("Edit", [with_secrets(record(example, name), Random(1))])
    path = send(example, tmp_path / f"out.{format}", name, edition="player")
    assert statuses(bring(example, path)) == {name: "same"}


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_a_round_trip_through_a_players_program_loses_no_gm_only_text(
    example, fresh, tmp_path, format, merge
):
    chance, player, plain = Random(f"{format}{merge}"), fresh(), record(example, DANA)
    for turn in range(4):
        example.commit("Edit", [dana := with_secrets(plain, chance)])
        bring(player, send(example, tmp_path / "out.json", DANA, edition="player"))
        who = replace(record(player, DANA), tags=("me",), history=(HistoryEntry(2, "Slept"),))
        for number in range(6):
            who = edited(who, f"word{number}", chance)
        player.commit("Edit", [replace(who, carry=(*who.carry, "Proof"))])
        example.commit("Edit", [replace(dana, age=50 + turn % 2 * 9)] if turn % 2 else [])
        edition = ("player", "gm")[turn // 2]
        bring_back(example, send(player, tmp_path / f"b.{format}", DANA, edition=edition), merge)
        back = record(example, DANA)
        assert hushed(back) == hushed(dana) and "Proof" in back.carry
        assert (back.secret, back.tags[:2]) == (dana.secret, dana.tags)
        assert back.gm_fields == dana.gm_fields
        assert "hush" not in contents(send(example, tmp_path / "out.json", DANA, edition="player"))


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_row_that_a_player_has_edited_keeps_what_was_withheld(example, tmp_path, format, merge):
    dana = replace(record(example, DANA), notes="Calm.\n%%A spy.%%\nTall.", tags=("traitor",))
    example.commit("Edit", [dana, foreman := replace(record(example, FOREMAN), notes="Bribed.")])
    for who in (dana, foreman):
        path = send(example, tmp_path / f"out.{format}", who.name, edition="player")
        set_cells(path, Notes="Very calm.\nTall.\nFair.", Role="Chief", Tags="me")
        plan = bring_back(example, path, merge)
        assert statuses(plan) == {who.name: "changed"}
    notes = "Very calm.\n%%A spy.%%\nTall.\nFair."
    assert record(example, DANA) == replace(dana, notes=notes, role="Chief", tags=("traitor", "me"))
    assert record(example, FOREMAN).notes == "Bribed." and "are left out" in remarks(plan)


def test_the_gms_own_row_can_take_marked_text_and_tags_away(example, tmp_path):
    example.commit("Edit", [replace(record(example, DANA), notes="Calm. %%A spy.%%")])
    set_cells(path := send(example, tmp_path / "out.csv", DANA), Notes="Calm. A spy.", Tags="")
    bring(example, path)
    assert (record(example, DANA).notes, record(example, DANA).tags) == ("Calm. A spy.", ())


def test_the_gms_file_leaves_a_players_own_history_and_marks(example, fresh, tmp_path):
    bring(player := fresh(), send(example, tmp_path / "out.json", DANA, edition="player"))
    mine = record(player, DANA)
    own = replace(mine, history=(HistoryEntry(1, "Slept"),), notes=f"{mine.notes} %%My plan%%")
    player.commit("Edit", [own])
    example.commit("Edit", [replace(record(example, DANA), age=45)])
    plan = bring(player, send(example, tmp_path / "out.json", DANA, edition="player"))
    assert (statuses(plan), record(player, DANA)) == ({DANA: "changed"}, replace(own, age=45))


def test_columns_headed_as_secrets_are_the_secret(campaign):
    for status in ("new", "same"):
        plan = bring(campaign, SAMPLES / "secrets" / "secret-headers.csv")
        assert statuses(plan) == {"Ana Reyes": status}
    ana = record(campaign, "Ana Reyes")
    assert ana.notes == ""
    assert ana.secret == "Keeper notes: She set the fire\ngm_truth: Her brother is alive"


@pytest.mark.parametrize(
    ("header", "is_secret"),
    [
        *((each, True) for each in ("DM Notes", "gmInfo", "Referee only", "Secret identity")),
        *((each, True) for each in ("Spoilers", "Keeper’s notes", "Hidden agenda", "GM notes")),
        *((each, False) for each in ("Secretary", "Handler", "Dmg", "Shopkeeper", "Hat")),
    ],
)
def test_no_unknown_column_is_left_where_players_read(give, campaign, header, is_secret):
    give(f"Name,Kind,Secret,{header}\nAnn,Agent,Old,Truth\nHook,Gear,,Truth\n")
    ann, kept = record(campaign, "Ann"), f"{header}: Truth"
    assert (ann.secret, ann.notes) == (
        (f"Old\n{kept}", "") if is_secret else ("Old", f"%%{kept}%%")
    )
    assert record(campaign, "Hook").notes == f"%%{kept}%%"


def test_an_unknown_column_stays_hidden_whatever_marks_are_about(give, campaign):
    for status in ("new", "same"):
        plan = give("Name,Kind,Notes,Plot\nAnn,Agent,Tall. %%Open,one %% two %% 50%\n")
        assert statuses(plan) == {"Ann": status}
    ann = record(campaign, "Ann")
    assert ann.notes == "Tall. %%Open%%\n%%Plot: one % % two % % 50% %%"


def test_a_foundry_secret_block_is_the_secret(campaign):
    for status in ("new", "same"):
        plan = bring(campaign, SAMPLES / "secrets" / "foundry-secret-block.json")
        assert statuses(plan) == {"Ines Varga": status}
    ines = record(campaign, "Ines Varga")
    assert (ines.notes, ines.secret) == ("A quiet pilot.", "She sold the crew out.")


def test_a_foundry_secret_block_is_found_in_any_text(give, campaign):
    def block(text):
        return f'Seen.<section id="a" class="revealed secret"><section>{text}</section>!</section>'

    actor = json.loads((SAMPLES / "secrets" / "foundry-secret-block.json").read_bytes())
    actor["system"] |= {"notes": "<section>Open.</section><section class=secret>Unclosed"}
    actor["system"]["bio"] = {"personalProblem": block("Debts")}
    actor["items"] = [
        {"name": "Locket", "type": "gear", "system": {"description": block("A bug")}},
        {"name": "Zapper", "type": "weapon", "system": {"description": block("Jams")}},
    ]
    campaign.commit("Add", [Character(name="Ines Varga", kind="agent", secret="Mine.")])
    give(json.dumps(actor), "ines.json")
    ines = record(campaign, "Ines Varga")
    assert ines.secret == "Mine.\nUnclosed\nDebts\n!\nLocket: A bug\n!"
    assert ines.notes.startswith("Open.\nPersonal problem: Seen.\nLocket: Seen.")
    assert ines.inventory[0].item.notes == "Seen.\n%%Jams\n!%%"
