"""Puts a character in the words of a sheet that can be played from."""

from collections.abc import Sequence
from typing import Any, Literal

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import variants
from gamemanager.app.printouts.record_cards import credit
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Character
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.sheet_content import (
    Band,
    SheetCell,
    SheetContent,
    SheetRow,
    SheetSection,
    WriteIn,
    across,
    in_rows,
    led,
    paragraphs,
    rows_from,
)
from gamemanager.core.text import dotted

RECENT_HISTORY, COUNTERS_IN_A_ROW = 12, 3
Edition = Literal["player", "gm"]


def is_for(character: Character, edition: Edition) -> bool:
    """Says whether a record may be printed in that edition. A monster's figures are secret."""
    return edition == "gm" or character.kind != "monster"


def sheet(
    campaign: Campaign, ruleset: Ruleset[Any], character: Character, edition: Edition
) -> SheetContent:
    """Makes a character's sheet. The player's edition is made from only what players may see."""
    for_gm = edition == "gm"
    who = character if for_gm else player_visible.for_a_player(character)
    played = variants.in_campaign(campaign, ruleset)
    made = ruleset.engine.sheet(who, campaign.rulebook.rules(ruleset), played, False)
    person = dotted(who.agency, who.role) if who.kind != "monster" else ""
    subtitle = dotted(
        person or KINDS[who.kind].title,
        str(who.age or "") if who.kind != "monster" else "",
        made.subtitle,
        "" if ruleset.sheet.filled(who) else "default figures",
        "house" if "house" in who.tags else "",
        "Dead" if who.dead else "",
    )
    name = WriteIn("played by", "Played by", who.played_by or "", "Played by")
    player: list[SheetRow] = [[name, ""]]
    played_by = SheetSection("", player if who.kind == "agent" else [], ruled=False)
    family = [[led(each.name, each.relation)] for each in who.family]
    history = [
        [led(campaign_time.date_of(campaign, entry.when), entry.text)]
        for entry in who.history[-RECENT_HISTORY:]
    ]
    hidden = _fields(campaign, who, True, True), _fields(campaign, who, True, False)
    secret = [*paragraphs(who.secret), *([each] for some in hidden for each in some)]
    specials = ruleset.engine.specials.blocks(who)
    bands = [
        *made.bands,
        across(
            SheetSection(
                "Special actions", rows_from([b for b in specials if b.kind != "heading"])
            ),
            SheetSection("Under other rules", _elsewhere(campaign, ruleset, who)),
        ),
        _last_band(
            [
                SheetSection("Details", [[each] for each in _fields(campaign, who, False, False)]),
                SheetSection("Family", family, ruled=False),
                SheetSection("GM only", secret if for_gm else [], ruled=False),
                SheetSection("Recent history", history, ruled=False),
            ],
            paragraphs(plain_notes(who)),
        ),
    ]
    return SheetContent(
        who.title,
        subtitle,
        [played_by, made.vitals, _counters(campaign, who)],
        bands,
        who.kind,
        dotted(credit(ruleset), made.house, "The GM’s edition" if for_gm else ""),
        campaign_time.date_of(campaign, campaign_time.now(campaign)),
        made.reminders,
        who.portrait,
    )


def blank_sheet(campaign: Campaign, ruleset: Ruleset[Any]) -> SheetContent:
    nobody, played = Character(name="", kind="agent"), variants.in_campaign(campaign, ruleset)
    made = ruleset.engine.sheet(nobody, campaign.rulebook.rules(ruleset), played, True)
    identity = [WriteIn(caption=name) for name in ("Agency", "Role", "Age")]
    vitals = [
        SheetSection(
            "", [identity, [WriteIn(caption=n) for n in ("Played by", "Date")]], ruled=False
        ),
        made.vitals,
        _counters(campaign, nobody),
    ]
    details = [
        SheetSection("Details", [[each] for each in _fields(campaign, nobody, False, False)]),
        SheetSection("Family", [[WriteIn()]] * 4, ruled=False),
    ]
    bands = [*made.bands, _last_band(details, [])]
    footer = dotted("Character sheet", credit(ruleset), made.house)
    return SheetContent("", "", vitals, bands, "agent", footer, "", made.reminders, "")


def _last_band(beside: Sequence[SheetSection], notes: Sequence[SheetRow]) -> Band:
    room = WriteIn("notes", "New notes", lines=3, grows=True)
    written = SheetSection("Notes", [*notes, [room]], ruled=False)
    return Band([beside, [written]], (5, 7)) if any(s.rows for s in beside) else across(written)


def _fields(campaign: Campaign, who: Character, gm_only: bool, counters: bool) -> list[SheetCell]:
    """Returns a box for each of the GM's own fields of one sort."""
    return [
        WriteIn(f"field/{field.id}", field.name, each.text if each.value else "", field.name)
        for each in own_fields.on_sheet(campaign.rulebook.own_fields, who)
        if ((field := each.field).gm_only, field.counter) == (gm_only, counters)
    ]


def _counters(campaign: Campaign, who: Character) -> SheetSection:
    rows = in_rows(_fields(campaign, who, False, True), COUNTERS_IN_A_ROW)
    return SheetSection("", rows, ruled=False)


def _elsewhere(campaign: Campaign, ruleset: Ruleset[Any], who: Character) -> list[SheetRow]:
    """Returns the wounds that the other rule systems have recorded."""
    return [
        [led(other.name, "; ".join(wounds))]
        for other in campaign.rulebook.rulesets
        if other is not ruleset and (wounds := campaign.rulebook.summary_under(other, who).wounds)
    ]
