"""Works out what passing time would do, and then does all of it as one undo step."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import absences
from gamemanager.core import game_time
from gamemanager.core.elapsed_time import ElapsedTime, Peril
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.text import dotted
from gamemanager.core.value import replace

LONGEST = 100 * 365 * game_time.DAY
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


def title(passage: ElapsedTime) -> str:
    spent = (
        f"{game_time.span(passage.minutes)}{' of rest' if passage.resting else ''}"
        if passage.minutes
        else ""
    )
    return dotted("End of the adventure" if passage.ends_adventure else "", spent)


def plan(campaign: Campaign, passage: ElapsedTime, verdicts: PerilChoices) -> TimePlan:
    if passage.minutes < 0:
        raise Problem("Time only passes forward. Undo takes it back.")
    if passage.minutes > LONGEST:
        raise Problem("At most 100 years can pass at once.")
    until = campaign_time.now(campaign) + passage.minutes
    returning = [each for each in absences.current(campaign) if each.until <= until]
    found = TimePlan(until, [], [], [], returning)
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


def apply(campaign: Campaign, passage: ElapsedTime, verdicts: PerilChoices) -> None:
    campaign.refresh()
    if not (passage.minutes or passage.ends_adventure):
        raise Problem("Say how much time passes.")
    planned = plan(campaign, passage, verdicts)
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
        records,
        settings=settings,
    )
