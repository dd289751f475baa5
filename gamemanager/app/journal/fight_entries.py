"""Words the journal's entries about a fight.

What the players' screen would not show is marked as the GM's: the names of the encounter and its
sides, and everyone who is hidden or has yet to arrive. So is the real name of a foe whom
the players know by another.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal import evenings
from gamemanager.core.combat.goals.wording import goal_lines, public_goal_lines
from gamemanager.core.combat.names.aliases import bare_alias, with_aliases
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.combat.state import Combatant, FightState, NeutralCombatRules
from gamemanager.core.combat.ways_out.rows import by_way_out
from gamemanager.core.records.gm_only_text import marked, visible
from gamemanager.core.records.record_types import Evening, JournalEntry
from gamemanager.core.text import counted, listed
from gamemanager.core.value import replace
from gamemanager.storage.stores.fight_store import FightRow

MOST_NAMED = 12


def _is_seen(fighter: Combatant) -> bool:
    return not (fighter.hidden or fighter.arrives)


def _known_as(fighter: Combatant) -> str:
    if fighter.seen_as and _is_seen(fighter):
        return bare_alias(fighter)
    is_numbered = fighter.name != fighter.record.title
    return re.sub(r" \d+$", "", fighter.name) if is_numbered else fighter.name


def _disguised(state: FightState, text: str) -> str:
    """Puts aliases in the public parts of an entry, and tells the GM who is who."""
    parts = text.split("%%")
    parts[::2] = [with_aliases(state, each) for each in parts[::2]]
    pairs = dict.fromkeys((bare_alias(f), f.record.title) for f in state.fighters if f.seen_as)
    keys = (marked(f"“{alias}” is {name}.") for alias, name in pairs)
    return "\n".join(("%%".join(parts), *(key for key in keys if key not in text)))


def _names(fighters: Iterable[Combatant]) -> str:
    plain = map(_known_as, fighters)
    counts = list(Counter(visible(name) or "someone" for name in plain).items())
    names = [name if count == 1 else f"{name} ×{count}" for name, count in counts[:MOST_NAMED]]
    others = sum(count for _, count in counts[MOST_NAMED:])
    return listed([*names, counted(others, "other")] if others else names)


def _lines(heading: str, fighters: list[Combatant]) -> list[str]:
    seen, unseen = [f for f in fighters if _is_seen(f)], [f for f in fighters if not _is_seen(f)]
    lines = [f"{heading}: {_names(seen)}."] if seen else []
    return lines + ([marked(f"{heading}, unseen: {_names(unseen)}.")] if unseen else [])


def _goals(combat: NeutralCombatRules, state: FightState) -> list[str]:
    seen = {each.id: each for each in public_goal_lines(combat, state, lambda f: _names([f]))}
    return [
        f"Goal: {seen[each.id].in_words}." if each.id in seen else marked(f"Goal: {each.in_words}.")
        for each in goal_lines(combat, state)
    ]


def _entry(
    campaign: Campaign,
    row: FightRow,
    state: FightState,
    lines: list[str],
    named: Iterable[Combatant],
) -> JournalEntry:
    ids = dict.fromkeys((row.encounter, *(each.record.id for each in named)))
    known = [each for each in ids if each in campaign.index]
    entry = evenings.entry(
        campaign, "fight", _disguised(state, "\n".join(lines)), known, public=True
    )
    return replace(entry, fight=row.id)


def begun(campaign: Campaign, row: FightRow, state: FightState) -> JournalEntry:
    sides: dict[str, list[Combatant]] = {}
    for fighter in filter(_is_seen, state.fighters):
        sides.setdefault(fighter.side, []).append(fighter)
    lines = [f"A fight begins. {marked(row.name)}"]
    if sides:
        lines.append(" against ".join(map(_names, sides.values())) + ".")
    if unseen := [each for each in state.fighters if not _is_seen(each)]:
        lines.append(marked(f"Unseen: {_names(unseen)}."))
    return _entry(campaign, row, state, lines, state.fighters)


def ended(campaign: Campaign, row: FightRow, state: FightState) -> JournalEntry:
    """Says who won, and who is down, dying or dead."""
    ruleset = campaign.rulebook.ruleset(row.ruleset)
    outcome = outcome_of(ruleset.combat, state)
    party = {f.side for f in state.fighters if f.record.kind == "agent" and _is_seen(f)}
    verdict, aside = "The fight ends", row.name
    if not outcome:
        verdict = "The fight is broken off"
    elif outcome.winner is None and outcome.by_goals:
        is_ours = state.goals and party == {state.goals.plan.side}
        verdict = "The party loses" if is_ours else verdict
    elif outcome.winner is None:
        verdict = "Nobody is left standing"
    elif len(party) == 1 and outcome.winner in party:
        verdict = "The party wins"
    else:
        verdict = "The party loses" if len(party) == 1 else verdict
        aside += f", won by {outcome.winner}"
    length = f" after {counted(state.round, 'round')}" if state.round else ""
    fates = [(f, ruleset.engine.tactics.fate(state, f, f)) for f in state.fighters if not f.arrives]
    dead = [fighter for fighter, _ in fates if fighter.as_record().dead]
    alive = [(f, fate) for f, fate in fates if not (f.left or f.as_record().dead)]
    dying = [fighter for fighter, fate in alive if fate.dead]  # a rehearsal counts them as dead
    down = [fighter for fighter, fate in alive if fate.down and not fate.dead]
    lines = [f"{verdict}{length}. {marked(aside)}"]
    lines += _lines("Down", down) + _lines("Dying", dying) + _lines("Dead", dead)
    for heading, fighters in by_way_out(state).items():
        lines += _lines(heading, fighters)
    lines += _goals(ruleset.combat, state)
    return _entry(campaign, row, state, lines, (*down, *dying, *dead))


def with_names_disguised(campaign: Campaign, row: FightRow, state: FightState) -> list[Evening]:
    """Returns the evenings that tell of a fight, with the aliases that its foes now have."""
    return _rewritten(campaign, row, lambda each: replace(each, text=_disguised(state, each.text)))


def with_fight_struck(campaign: Campaign, row: FightRow, struck: bool) -> list[Evening]:
    """Returns the evenings that tell of a fight, with that struck out or put back."""
    return _rewritten(campaign, row, lambda each: replace(each, struck=struck))


def _rewritten(
    campaign: Campaign, row: FightRow, change: Callable[[JournalEntry], JournalEntry]
) -> list[Evening]:
    since = (each for each in campaign.index.of_kinds(["evening"]) if each.changed >= row.started)
    found = []
    for evening in campaign.readable(since):
        if isinstance(evening, Evening) and any(each.fight == row.id for each in evening.entries):
            now = (change(e) if e.fight == row.id else e for e in evening.entries)
            found.append(replace(evening, entries=tuple(now)))
    return found
