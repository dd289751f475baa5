"""Works out what passing time would do, and then does all of it as one undo step."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from gamemanager.app.calendar import clocks, events
from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.app.library import absences
from gamemanager.core.elapsed_time import ElapsedTime, Peril
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    JournalEntry,
    ProgressClock,
)
from gamemanager.core.text import dotted
from gamemanager.core.time import game_time
from gamemanager.core.value import replace

LONGEST = 100 * 365 * game_time.DAY
MOST_NOTED = 30  # lines of the journal, about each of characters, clocks and events
PerilChoice = Literal["treat", "die"]
PerilChoices = Mapping[tuple[str, str], PerilChoice]  # by character id and peril key


class CharacterInPeril(NamedTuple):
    character: Character
    ruleset: str
    peril: Peril

    @property
    def key(self) -> tuple[str, str]:
        return self.character.id, self.peril.key


class CharacterChange(NamedTuple):
    character: Character  # as they will be
    lines: list[str]


class TimePlan(NamedTuple):
    until: int
    threatened: list[CharacterInPeril]
    undecided: list[CharacterInPeril]
    changes: list[CharacterChange]
    returning: list[absences.Absence]
    passage: ElapsedTime  # as much as passes before any stop
    rest: ElapsedTime | None  # what a stop leaves to go on with
    reached: list[CalendarEvent]
    clocks: list[ProgressClock]  # those that time moves, as they will be
    ticked: list[ProgressClock]  # those of them that gain a segment

    @property
    def news(self) -> list[str]:
        """A sentence for each event that is reached and each clock that fills."""
        full = (each for each in self.ticked if clocks.is_full(each))
        return [*map(_arrival, self.reached), *map(clocks.state, full)]


def _arrival(event: CalendarEvent) -> str:
    return f"It is time for “{event.title}”."


def title(passage: ElapsedTime) -> str:
    spent = (
        f"{game_time.span(passage.minutes)}{' of rest' if passage.resting else ''}"
        if passage.minutes
        else ""
    )
    return dotted("End of the adventure" if passage.ends_adventure else "", spent)


def plan(
    campaign: Campaign, passage: ElapsedTime, verdicts: PerilChoices, stops: bool = True
) -> TimePlan:
    """Works out what time does. With `stops`, it goes only as far as an event or a full clock."""
    if passage.minutes < 0:
        raise Problem("Time only passes forward. Undo takes it back.")
    if passage.minutes > LONGEST:
        raise Problem("At most 100 years can pass at once.")
    now, running, rest = campaign_time.now(campaign), clocks.all_clocks(campaign), None
    coming = [each for each in events.all_events(campaign) if each.when > now]
    waits = [*(each.when - now for each in coming), *filter(None, map(clocks.fills_in, running))]
    if stops and waits and (wait := min(waits)) < passage.minutes:
        rest = passage._replace(minutes=passage.minutes - wait, earlier=passage.earlier + wait)
        passage = passage._replace(minutes=wait, ends_adventure=False)
    until = now + passage.minutes
    reached = [each for each in coming if each.when <= until]
    moved = [(old, new) for old in running if (new := clocks.after(old, passage.minutes)) != old]
    ticked = [new for old, new in moved if new.filled != old.filled]
    returning = [each for each in absences.current(campaign) if each.until <= until]
    found = TimePlan(
        until, [], [], [], returning, passage, rest, reached, [new for _, new in moved], ticked
    )
    for row in campaign.index.of_kinds(("agent", "npc")):
        if row.changing and isinstance(character := campaign.get(row.id), Character):
            _plan_for(campaign, character, passage, verdicts, found)
    return found


def _plan_for(
    campaign: Campaign,
    before: Character,
    passage: ElapsedTime,
    verdicts: PerilChoices,
    plan: TimePlan,
) -> None:
    treat = [
        key for (who, key), verdict in verdicts.items() if who == before.id and verdict == "treat"
    ]
    character, lines, threatened = before, [], []
    for ruleset in campaign.rulebook.rulesets:
        rules = campaign.rulebook.rules(ruleset)
        perils = ruleset.pass_time(character, passage, rules, ()).perils
        threatened += [CharacterInPeril(before, ruleset.key, peril) for peril in perils]
        character, changes, _ = ruleset.pass_time(
            character, passage, rules, [p.key for p in perils if p.key in treat]
        )
        lines += changes
    plan.threatened.extend(threatened)
    fatal = [each for each in threatened if verdicts.get(each.key) == "die"]
    undecided = [each for each in threatened if each.key not in verdicts]
    if fatal:
        plan.changes.append(
            CharacterChange(replace(before, dead=True), [f"Dies, untreated: {fatal[0].peril.text}"])
        )
    elif undecided:
        plan.undecided.extend(undecided)
    elif character != before:
        plan.changes.append(CharacterChange(character, lines))


def _journal(campaign: Campaign, planned: TimePlan) -> list[JournalEntry]:
    """Returns the entries for the time and for what it did. An NPC's fortunes are the GM's."""

    def entry(category: str, text: str, ids: list[str], public: bool) -> JournalEntry:
        return replace(evenings.entry(campaign, category, text, ids, public), when=planned.until)

    def is_news(after: Character) -> bool:
        """A wound that is only nearer to healing would fill the journal at every scene."""
        before = campaign.get(after.id)
        return isinstance(before, Character) and bool(
            campaign_time.changes(campaign, before, after)
        )

    groups = (
        [
            entry("time", f"{who.title}: {'; '.join(lines)}", [who.id], who.kind == "agent")
            for who, lines in planned.changes
            if lines and is_news(who)
        ],
        [entry("time", f"{e.name} returns to {e.place}.", [], False) for e in planned.returning],
        [entry("clock", clocks.state(each), [each.id], each.public) for each in planned.ticked],
        [entry("event", _arrival(each), [each.id], False) for each in planned.reached],
    )
    called = title(planned.passage)
    found = [
        entry("time", f"Time passes: {called}" if planned.passage.minutes else called, [], True)
    ]
    for group in groups:
        found += group[:MOST_NOTED]
        if group[MOST_NOTED:]:
            found.append(
                entry(group[0].category, f"And {len(group) - MOST_NOTED} more.", [], False)
            )
    return found


def apply(
    campaign: Campaign, passage: ElapsedTime, verdicts: PerilChoices, stops: bool = True
) -> TimePlan:
    """Lets the time pass, and returns what was done."""
    campaign.refresh()
    if not (passage.minutes or passage.ends_adventure):
        raise Problem("Say how much time passes.")
    planned = plan(campaign, passage, verdicts, stops)
    passage = planned.passage
    if planned.undecided:
        name = planned.undecided[0].character.title
        raise Problem(f"{name} would die. Say whether they are treated first.")
    records = [
        campaign_time.noted(
            character, planned.until, [f"{title(passage)}. {'; '.join(lines)}"] if lines else []
        )
        for character, lines in planned.changes
    ]
    away = [each for each in absences.current(campaign) if each not in planned.returning]
    settings = {campaign_time.CLOCK: planned.until, absences.AWAY: away or None}
    campaign.commit(
        title(passage) if passage.ends_adventure else f"Pass {title(passage)}",
        [*records, *planned.clocks, evenings.with_entries(campaign, *_journal(campaign, planned))],
        settings=settings,
    )
    return planned
