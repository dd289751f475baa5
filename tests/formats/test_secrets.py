"""Every place that is the GM's alone has its own marker, and none reaches a player."""

import re

import pytest

from gamemanager.app.fight import player_view
from gamemanager.app.journal import evenings
from gamemanager.app.making import drafts
from gamemanager.app.notebook import exhibits, pages, showing
from gamemanager.app.notebook.players_edition import players_edition
from gamemanager.app.printouts import character_sheets, record_cards, status_cards
from gamemanager.app.transfer.notebook import folder_export
from gamemanager.app.transfer.sheet_files import player_copy, reading, sending
from gamemanager.core.combat.commands import Next, Remark
from gamemanager.core.records import inventory, own_fields
from gamemanager.core.records.goals import Goal, GoalSet
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.random_rows import RandomRow
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    HistoryEntry,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    RosterEntry,
)
from gamemanager.core.records.special_actions import SpecialAction
from gamemanager.core.value import replace
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.nights import NIGHTS
from gamemanager.rulesets.nights.model.gear import GEAR
from gamemanager.rulesets.nights.model.rules import Feature, Talent
from gamemanager.rulesets.nights.model.sheet import SHEET
from gamemanager.rulesets.violence import VIOLENCE
from tests.app.builders import house_rule, run
from tests.formats.transfer import send
from tests.support import record

GMS_PARTS = {"violence": {"secrets"}, "nights": {"darkness", "threats"}, "infinitas": set()}


def markers(value):
    return set(re.findall(r"HUSH[a-z]+", repr(value)))


def notes(place):
    return f"Seen. %%HUSH{place}mark%%\n\n> [!secret] HUSH{place}title\n> HUSH{place}callout\n"


def with_talents(who, *names):
    return SHEET.put(who, replace(SHEET.of(who), talents=names))


def plant_rules(campaign):
    rules = campaign.rulebook.rules(NIGHTS)
    talents = (Talent("HUSHtalent", "HUSHtalenttext"), Talent("Shared"), Talent("On offer"))
    house_rule(campaign, VIOLENCE, secrets=("HUSHsecrets",), down_on=9)
    house_rule(
        campaign,
        NIGHTS,
        threats=tuple(replace(each, roles=("HUSHthreats",)) for each in rules.threats),
        talents=(*rules.talents, *talents),
        features=(*rules.features, Feature("HUSHfeature")),
    )


def plant_records(campaign):
    doom = OwnField(id="doom", name="HUSHfieldname", gm_only=True)
    specials = (SpecialAction(name="HUSHspecial"),)
    lamp = Item(name="Lamp", kind="gear", notes=notes("gear"), tags=("HUSHgeartag",))
    ring = Item(name="HUSHgear", kind="weapon")
    ring = GEAR.put(ring, replace(GEAR.of(ring), adds=("HUSHfeature",)))
    dana = replace(
        with_talents(inventory.give(record(campaign, "Dana Okafor"), lamp), "Shared"),
        notes=notes("agent"),
        secret="HUSHsecret",
        tags=("HUSHtag",),
        history=(HistoryEntry(0, "HUSHhistory"),),
    )
    dana = own_fields.with_value([doom], dana, doom, "HUSHfieldvalue")
    npc = Character(name="Ortiz", kind="npc", notes="HUSHnpcnotes", special_actions=specials)
    beast = with_talents(Character(name="HUSHaliased", kind="monster"), "HUSHtalent", "Shared")
    lurker, late = (Character(name=name, kind="monster") for name in ("HUSHhidden", "HUSHlate"))
    letter = Page(
        name="Letter %%HUSHpagename%%",
        notes="---\nauthor: HUSHfrontmatter\n---\n"
        + notes("page")
        + "\n![[HUSHpage]] [[HUSHpage|a place]] ![[Ortiz]] ![[HUSHtable]]\n\n[^a]: HUSHfootnote\n\n"
        + "```encounter\ncreatures:\n  - 2: [[HUSHhidden]]\n```\n",
        folder="HUSHfolder",
        tags=("HUSHpagetag",),
        aliases=("HUSHalias",),
        public=True,
    )
    goals = (Goal(kind="task", text="HUSHgoal", public=False), Goal(kind="hold"))
    roster = (
        RosterEntry(record=dana.id, side="Agents"),
        RosterEntry(record=beast.id, side="Them", seen_as="a wet figure"),
        RosterEntry(record=lurker.id, side="Them", hidden=True),
        RosterEntry(record=late.id, side="Them", arrives=5),
    )
    others = [
        Page(name="HUSHpage", notes="HUSHpagetext"),
        RandomTable(name="HUSHtable", rows=(RandomRow(text="HUSHrow"),)),
        CalendarEvent(name="HUSHevent"),
        ProgressClock(name="HUSHclock"),
        ProgressClock(name="Tide %%HUSHclockname%%", notes="HUSHclocknotes", public=True),
        Encounter(
            name="Pier",
            ruleset="violence",
            notes="HUSHencounter",
            roster=roster,
            goals=GoalSet(side="Agents", goals=goals),
        ),
    ]
    settings = {OWN_FIELDS: [doom], pages.FOLDERS: ["HUSHemptyfolder"]}
    put = [dana, npc, beast, lurker, late, lamp, ring, letter, *others]
    campaign.commit("Plot", put, settings=settings)
    sending.allow_gear(campaign, {lamp.id: True})
    showing.record_showing(campaign, exhibits.PageExhibit(letter.id))
    return dana, npc, lamp, letter


def plant_journal(campaign):
    clock = record(campaign, "HUSHclock").id
    entries = (
        evenings.entry(campaign, "note", "HUSHentry"),
        evenings.entry(campaign, "note", "Seen. %%HUSHentrymark%%", public=True),
        evenings.entry(campaign, "clock", "HUSHclock fills", [clock], public=True),
        replace(evenings.entry(campaign, "note", "HUSHstruck", public=True), struck=True),
    )
    evening = replace(evenings.with_entries(campaign, *entries), notes=notes("recap"))
    campaign.commit("Journal", [evening])
    return evening


def test_no_marker_is_in_anything_that_a_player_gets(example, fresh, tmp_path):
    plant_rules(example)
    dana, npc, lamp, letter = plant_records(example)
    got = {}
    for ruleset in RULESETS:
        fight = run(example, record(example, "Pier"), ruleset=ruleset.key)
        fight.do(Next())
        fight.do(Remark("HUSHremark"))
        views = (player_view.order, player_view.goals, player_view.up_next, player_view.last_rolls)
        got[f"screen of {ruleset.key}"] = [view(fight) for view in views]
        got[f"cards of {ruleset.key}"] = [
            *(record_cards.card(example, ruleset, each) for each in (dana, lamp)),
            *status_cards.of_characters(example, ruleset, [dana.id]),
        ]
        got[f"sheets of {ruleset.key}"] = [
            character_sheets.sheet(example, ruleset, who, "player") for who in (dana, npc)
        ]
    got["journal"] = players_edition(example, plant_journal(example))
    tide = record(example, "Tide %%HUSHclockname%%")
    shown = (
        exhibits.PageExhibit(letter.id),
        exhibits.PassageExhibit(letter.id, 0, len(letter.notes)),
        exhibits.PageExhibit(dana.id),
        exhibits.ClockExhibit(tide.id),
    )
    got["slides"] = [showing.slide_of(example, each) for each in shown]
    (out := tmp_path / "out").mkdir()
    names = (dana.name, npc.name, lamp.name)
    send(example, out / "pages.json", edition="player")
    send(example, out / "records.json", *names, letter.name, edition="player")
    send(example, out / "records.csv", *names, edition="player")
    send(example, out / "cards.json", *names, edition="player", format="rpg-cards")
    for folder, ids in (("notebook", None), ("chosen", [dana.id, npc.id, lamp.id, letter.id])):
        folder_export.export(example, folder_export.FolderRequest(ids, "player"), out / folder)
    danas, _ = sending.send(example, [dana.id, npc.id], out)
    for file in (each for each in out.rglob("*") if each.is_file()):
        got[str(file.relative_to(out))] = file.relative_to(out), file.read_bytes()

    assert {place: found for place, each in got.items() if (found := markers(each))} == {}
    public = ("journal", "slides", "pages.json", "records.csv", "cards of nights", danas.name)
    assert [place for place in public if "Seen." not in repr(got[place])] == []
    assert len(markers(send(example, tmp_path / "gm.json").read_bytes())) > 45
    player_copy.take(player := fresh(), reading.for_a_player(danas))
    assert player.rulebook.rules(VIOLENCE).down_on == 9
    assert [t.name for t in player.rulebook.rules(NIGHTS).talents[-2:]] == ["Shared", "On offer"]


@pytest.mark.parametrize("ruleset", RULESETS, ids=lambda each: each.key)
def test_each_part_of_the_rules_is_known_to_be_the_players_or_the_gms(ruleset):
    parts = sorted((*ruleset.parts_for_players, *GMS_PARTS[ruleset.key]))
    assert parts == sorted(ruleset.rules.__struct_fields__)


def test_a_draft_follows_its_campaign_and_never_reaches_another(campaign, opener, tmp_path):
    key, path = drafts.draft_key(campaign), campaign.file.path
    campaign.close()
    moved, usurper = opener.open(path.rename(tmp_path / "Moved.campaign")), opener.create(path)
    assert drafts.draft_key(moved) == key != drafts.draft_key(usurper)
    moved.close()
    usurper.close()
