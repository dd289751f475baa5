"""Chooses what to print, and puts it in the words of a card or a page."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import encounter_goals, roster, variants
from gamemanager.core.card_content import Block, Card, CardDetail, Stat, blanks, part, prose, text
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import own_fields, player_visible
from gamemanager.core.records.kinds import KINDS, prints_as_card
from gamemanager.core.records.record_types import Character, Encounter, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.text import counted, dotted

PRINTED = "printed"
RECENT_HISTORY = 12
Edition = Literal["player", "gm"]


class PrintSubject(NamedTuple):
    key: str  # the same from one printing to the next
    record: Character | Item


def subjects(
    campaign: Campaign, ids: Iterable[str], with_gear: bool = False
) -> Iterator[PrintSubject]:
    """Returns each record once, with an encounter standing for those who are in it."""
    seen = set()
    for record in map(campaign.get, ids):
        found = [PrintSubject(record.id, record)] if prints_as_card(record) else []
        for entry in record.roster if isinstance(record, Encounter) else ():
            if who := roster.character_of(campaign, entry):
                found.append(PrintSubject(entry.id if entry.changes else who.id, who))
        for subject in list(found) if with_gear else ():
            for copy in getattr(subject.record, "inventory", ()):
                found.append(
                    PrintSubject(
                        copy.item.id if campaign.get(copy.item.id) == copy.item else copy.id,
                        copy.item,
                    )
                )
        for subject in found:
            if subject.key not in seen:
                seen.add(subject.key)
                yield subject


def _credit(ruleset: Ruleset[Any]) -> str:
    return f"{ruleset.name}, by {ruleset.author}"


def _elsewhere(campaign: Campaign, ruleset: Ruleset[Any], record: Character | Item) -> list[Block]:
    rulebook = campaign.rulebook
    others = [each for each in rulebook.rulesets if each is not ruleset]
    wounds = [
        text(wound, other.name)
        for other in (others if isinstance(record, Character) else [])
        for wound in rulebook.summary_under(other, record).wounds
    ]
    return part("Under other rules", wounds)


def _fields(
    campaign: Campaign, record: Character | Item, gm_only: bool, detail: CardDetail = "card"
) -> list[Block]:
    """Returns the GM's own fields, either the public ones or the others.

    A card has only those that are filled in, and a sheet has room to write in the rest.
    """
    if not isinstance(record, Character):
        return []
    on_sheet = own_fields.on_sheet(campaign.rulebook.own_fields, record)
    values = [each for each in on_sheet if each.field.gm_only == gm_only]
    if detail != "card":
        return [
            text(each.text, each.field.name) if each.value else Block("blank", lead=each.field.name)
            for each in values
        ]
    filled = [each for each in values if each.value]
    counts = dotted(*(f"{each.field.name} {each.text}" for each in filled if each.field.counter))
    lines = [text(each.text, each.field.name) for each in filled if not each.field.counter]
    return [*lines, text(counts)] if counts else lines


def card(
    campaign: Campaign,
    ruleset: Ruleset[Any],
    record: Character | Item,
    detail: CardDetail = "card",
    played: Collection[str] = (),
) -> Card:
    """Makes a card, which may be handed to a player and so has only what players may see.

    It has the figures of the variants in `played`, or else of those that the campaign plays.
    """
    record = player_visible.for_a_card(record)
    played = played or variants.in_campaign(campaign, ruleset)
    made = ruleset.engine.figures(record, campaign.rulebook.rules(ruleset), detail, played)
    identity = KINDS[record.kind].title
    if isinstance(record, Character) and record.kind != "monster":
        identity = dotted(dotted(record.agency, record.role) or identity, str(record.age or ""))
    dead = [text("", "Dead.")] if isinstance(record, Character) and record.dead else []
    notes = part("Notes", prose(plain_notes(record)), spare=True) if detail == "card" else []
    plain = isinstance(record, Character) and not ruleset.sheet.filled(record)
    subtitle = dotted(
        identity,
        made.subtitle,
        "default figures" if plain else "",
        "house" if "house" in record.tags else "",
    )
    own = part("Details", _fields(campaign, record, False, detail))
    blocks = (*dead, *made.blocks, *_elsewhere(campaign, ruleset, record), *own, *notes, *made.foot)
    return Card(
        record.title, subtitle, made.stats, blocks, record.kind, _credit(ruleset), record.portrait
    )


def reference(campaign: Campaign, ruleset: Ruleset[Any]) -> list[Card]:
    played = variants.in_campaign(campaign, ruleset)
    cards = ruleset.engine.rule_cards(campaign.rulebook.rules(ruleset), played)
    return [
        each._replace(subtitle=f"{ruleset.name} rules", footer=_credit(ruleset)) for each in cards
    ]


def is_for(character: Character, edition: Edition) -> bool:
    """Says whether a record may be printed in that edition. A monster's figures are secret."""
    return edition == "gm" or character.kind != "monster"


def sheet(
    campaign: Campaign, ruleset: Ruleset[Any], character: Character, edition: Edition
) -> Card:
    """Makes a full sheet. The player's edition is made from only what players may see."""
    for_gm = edition == "gm"
    character = character if for_gm else player_visible.for_a_player(character)
    page = card(campaign, ruleset, character, "sheet")
    history = [
        text(entry.text, campaign_time.date_of(campaign, entry.when))
        for entry in character.history[-RECENT_HISTORY:]
    ]
    hidden = _fields(campaign, character, True, "sheet") if for_gm else []
    more = [
        *part("Everyday carry", text(", ".join(character.carry))),
        *part("Family", [text(relative.relation, relative.name) for relative in character.family]),
        *part("Notes", prose(plain_notes(character)), blanks(4)),
        *part("GM only", prose(character.secret), hidden),
        *part("Recent history", history),
    ]
    footer = dotted(page.footer, "the GM’s edition" if for_gm else "")
    return page._replace(blocks=(*page.blocks, *more), footer=footer)


def blank_sheet(campaign: Campaign, ruleset: Ruleset[Any]) -> Card:
    page = card(campaign, ruleset, Character(name="", kind="agent"), "blank")
    identity = [Block("blank", lead=name) for name in ("Name", "Agency", "Role", "Age")]
    more = [
        *part("Everyday carry", blanks(2)),
        *part("Family", blanks(3)),
        *part("Notes", blanks(6)),
    ]
    stats = tuple(Stat("", stat.label) for stat in page.stats)
    return page._replace(
        title="Character sheet",
        subtitle=ruleset.name,
        stats=stats,
        blocks=(*identity, *page.blocks, *more),
    )


def _run_in(blocks: Sequence[Block]) -> list[Block]:
    """Drops headings, and turns one into a lead where what follows does not explain itself."""
    found: list[Block] = []
    for before, block in pairwise((text(""), *blocks)):
        if block.kind == "heading":
            continue
        if before.kind != "heading" or (block.kind == "text" and block.lead):
            found.append(block)
        elif block.kind == "text":
            found.append(text(block.text, before.text))
        else:
            found += [text("", f"{before.text}."), block]
    return found


def run_sheet(campaign: Campaign, encounter: Encounter) -> Card:
    """Makes the GM's page for an encounter: its notes, boxes to tick, and everybody's figures."""
    ruleset = campaign.rulebook.ruleset(encounter.ruleset)
    rules, sides = campaign.rulebook.rules(ruleset), dict[str, list[Block]]()
    figures: list[list[Block]] = []
    names = roster.combatant_names(campaign, encounter)
    for entry in encounter.roster:
        who = roster.character_of(campaign, entry)
        if not who or not entry.count:
            continue
        made = ruleset.engine.figures(who, rules, "card", {encounter.variant})
        for name in names[entry.id]:
            tracks = [block for block in made.foot if block.kind == "boxes"]
            lone = len(tracks) == 1
            rows = [tracks[0]._replace(lead=name)] if lone else [text("", name), *tracks]
            sides.setdefault(entry.side, []).extend(rows)
        stats = text(dotted(*(f"{stat.label} {stat.value}" for stat in made.stats)))
        secret = [text(who.secret, "GM only")] if who.secret.strip() else []
        title = who.title + (" (changed)" if entry.changes else "")
        own = (*_fields(campaign, who, False), *_fields(campaign, who, True))
        told = part(title, stats, _run_in(made.blocks), own, prose(plain_notes(who)), secret)
        if told not in figures:
            figures.append(told)
    blocks = [
        *part("Notes", prose(plain_notes(encounter))),
        *part("Goals (house)", [*map(text, encounter_goals.sentences(campaign, encounter))]),
        *(b for side, rows in sides.items() for b in part(side, rows)),
        *(block for told in figures for block in told),
    ]
    size = counted(sum(map(len, names.values())), "combatant")
    subtitle = dotted(
        "Run sheet, for the GM",
        campaign.rulebook.name_of(encounter.ruleset, encounter.variant),
        size,
    )
    return Card(
        encounter.title,
        subtitle,
        (),
        tuple(blocks),
        "encounter",
        _credit(ruleset),
        encounter.portrait,
    )


def digest(made: Card) -> str:
    return blake2b(msgspec.json.encode(made), digest_size=8).hexdigest()


def printed(campaign: Campaign) -> dict[str, str]:
    """Returns the digest of each card, as it was when it was last printed."""
    return campaign.setting(PRINTED, dict[str, str]) or {}


def mark_printed(campaign: Campaign, cards: Sequence[tuple[str, Card]]) -> None:
    known = printed(campaign) | {key: digest(made) for key, made in cards}
    campaign.set_without_undo(PRINTED, known)
