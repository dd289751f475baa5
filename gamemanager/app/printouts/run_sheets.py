"""Puts an encounter in the words of a page from which the GM can run it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import encounter_goals, roster
from gamemanager.app.printouts.record_cards import credit
from gamemanager.app.rehearsal import remembered
from gamemanager.app.rehearsal.order_words import orders_in_words
from gamemanager.core.markdown.notes import plain_notes
from gamemanager.core.records import own_fields
from gamemanager.core.records.record_types import Character, Encounter, RosterEntry
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.sheet_content import (
    FROM_A_CARD,
    Band,
    RunTracks,
    SheetColumn,
    SheetContent,
    SheetRow,
    SheetSection,
    Track,
    Words,
    WriteIn,
    across,
    led,
    paragraphs,
    rows_from,
    strong,
)
from gamemanager.core.text import counted, dotted

ROUNDS = 8
NO_FIGURE = "–"
SHORT_NOTES = 600  # letters; longer notes come after the figures, to keep the grid on page 1


class _Line(NamedTuple):
    """Holds one line of the roster, as it will enter the fight."""

    entry: RosterEntry
    who: Character
    names: Sequence[str]
    tracks: RunTracks


def run_sheet(campaign: Campaign, encounter: Encounter) -> SheetContent:
    """Makes the GM's page for an encounter: its goal, a grid of rounds, and everybody's figures."""
    ruleset = campaign.rulebook.ruleset(encounter.ruleset)
    rules, names = campaign.rulebook.rules(ruleset), roster.combatant_names(campaign, encounter)
    lines = [
        _Line(entry, who, names[entry.id], ruleset.engine.run_tracks(who, rules))
        for entry in encounter.roster
        if entry.count and (who := roster.character_of(campaign, entry))
    ]
    sides = list(dict.fromkeys(line.entry.side for line in lines))
    party = {line.entry.side for line in lines if line.who.kind == "agent"} or {roster.SIDES[0]}
    sides.sort(key=lambda side: side in party)
    lines.sort(key=lambda line: sides.index(line.entry.side))
    goals = [[strong(each)] for each in encounter_goals.sentences(campaign, encounter)]
    words = plain_notes(encounter)
    notes = SheetSection("Notes", paragraphs(words), ruled=False)
    early = len(words) <= SHORT_NOTES
    figures: dict[str, list[SheetSection]] = {side: [] for side in sides}
    for line in lines:
        if (section := _figures(campaign, ruleset, encounter, line)) not in figures[
            line.entry.side
        ]:
            figures[line.entry.side].append(section)
    record = SheetSection(
        "What happened", [[WriteIn(lines=3, grows=True)]], ruled=False, spare=True
    )
    bands = [
        across(*([notes] if early else []), _grid(lines)),
        across(_ammunition(lines)),
        *(
            Band([some, []], balanced=True) if some[1:] else across(*some)
            for some in figures.values()
        ),
        across(*([] if early else [notes]), record),
    ]
    subtitle = dotted(
        "Run sheet, for the GM",
        campaign.rulebook.name_of(encounter.ruleset, encounter.variant),
        counted(sum(len(line.names) for line in lines), "combatant"),
    )
    goal = [_goal(encounter, goals), *_rehearsed(campaign, encounter)]
    portrait = encounter.portrait or None
    return SheetContent(
        encounter.title, subtitle, goal, bands, "encounter", credit(ruleset), portrait=portrait
    )


def _goal(encounter: Encounter, goals: Sequence[SheetRow]) -> SheetSection:
    plan = encounter.goals
    if not plan or not plan.goals:
        return SheetSection("Goal", [[strong("The last side standing wins.")], *goals], ruled=False)
    rows = [
        [*row, Track(goal.number, caption="Successes" if goal.kind == "task" else "Rounds")]
        if goal.kind in ("task", "hold", "deadline")
        else row
        for row, goal in zip(goals, plan.goals, strict=False)
    ]
    several = sum(goal.can_win for goal in plan.goals) > 1
    needed = ("All are needed" if plan.needs_all else "Any one wins") if several else ""
    columns = (SheetColumn(least=60), SheetColumn(least=55, share=0))
    aside = dotted(f"For {plan.side}", needed)
    return SheetSection("Goals (house)", [*rows, *goals[len(rows) :]], columns, aside)


def _rehearsed(campaign: Campaign, encounter: Encounter) -> list[SheetSection]:
    """Gives the last verdict, unless it is stale, with the orders on which it rests."""
    last = remembered.last_verdict(campaign, encounter)
    if not last or last.is_stale:
        return []
    orders = remembered.orders_of(campaign, encounter)
    given = dotted(*(f"{side}: {orders_in_words(each)}" for side, each in orders.items()))
    rows: list[SheetRow] = [[last.saved.sentence], *([[led("Orders", given)]] if given else [])]
    return [SheetSection("In rehearsal", rows, ruled=False)]


def _unkeyed(track: Track) -> Track:
    return Track(track.length, track.filled)


def _grid(lines: Sequence[_Line]) -> SheetSection:
    if not lines:
        return SheetSection("Combatants", [["Nobody is in this encounter yet."]])
    first = lines[0].tracks
    longest = [max(line.tracks.harm[n].length for line in lines) for n in range(len(first.harm))]
    columns = [
        SheetColumn("Combatant", 30),
        *([SheetColumn("Init.", 7, 0, True)] if first.initiative else []),
        *(
            SheetColumn(
                track.caption, max(1.8 * len(track.caption) + 2, 3.5 * min(most, 10) + 1), 0
            )
            for track, most in zip(first.harm, longest, strict=True)
        ),
        *(SheetColumn(str(number), 6, 0.12, True) for number in range(1, ROUNDS + 1)),
    ]
    rows: list[SheetRow] = []
    side = None
    for entry, _, names, tracks in lines:
        rows += [[Words(entry.side.upper(), look="group")]] if entry.side != side else []
        side = entry.side
        remark = dotted(
            "hidden" if entry.hidden else "",
            f"arrives in round {entry.arrives}" if entry.arrives > 1 else "",
            f"seen as {entry.seen_as}" if entry.seen_as else "",
        )
        rounds = [WriteIn() if n >= entry.arrives else "" for n in range(1, ROUNDS + 1)]
        initiative = [strong(tracks.initiative)] if tracks.initiative else []
        rows += [
            [Words(remark, name), *initiative, *map(_unkeyed, tracks.harm), *rounds]
            for name in names
        ]
    rows += [[pool] for pool in first.pools]
    return SheetSection("Rounds", rows, columns, first.each_round)


def _ammunition(lines: Sequence[_Line]) -> SheetSection:
    rows: list[SheetRow] = [
        [strong("" if number else name), track.caption, _unkeyed(track)]
        for line in lines
        for name in line.names
        for number, track in enumerate(line.tracks.ammunition)
    ]
    longest = max((track.length for line in lines for track in line.tracks.ammunition), default=0)
    ticks = SheetColumn(least=108 if longest > 15 else 54, share=0)
    columns = (SheetColumn(least=30), SheetColumn(least=30, share=2), ticks)
    return SheetSection("Ammunition", rows, columns, "Tick what is spent")


def _figures(
    campaign: Campaign, ruleset: Ruleset[Any], encounter: Encounter, line: _Line
) -> SheetSection:
    who, rules = line.who, campaign.rulebook.rules(ruleset)
    made = ruleset.engine.figures(who, rules, {encounter.variant})
    fields = own_fields.on_sheet(campaign.rulebook.own_fields, who)
    own = dotted(*(f"{each.field.name} {each.text}" for each in fields if each.value))
    wounds = "; ".join(campaign.rulebook.summary_under(ruleset, who).wounds)
    stats = (f"{stat.label} {stat.value}" for stat in made.stats if stat.value != NO_FIGURE)
    rows: list[SheetRow] = [
        [strong(dotted(*stats))],
        *rows_from(made.blocks),
        *([[led("Hurt", wounds)]] if wounds else []),
        *([[own]] if own else []),
        *paragraphs(plain_notes(who)),
        *([[led("GM only", who.secret)]] if who.secret.strip() else []),
    ]
    title = who.title + (" (changed)" if line.entry.changes else "")
    return SheetSection(
        title, rows, FROM_A_CARD, line.entry.side, banner=True, ruled=False, kind=who.kind
    )
