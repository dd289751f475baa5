"""Edits the roster of a prepared encounter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.library import absences, party, search
from gamemanager.core import dice
from gamemanager.core.combat.commands import MOST_COMBATANTS, Join
from gamemanager.core.combat.group_commands import Several
from gamemanager.core.combat.names.aliases import checked_alias
from gamemanager.core.combat.names.combatant_names import new_names
from gamemanager.core.combat.state import Command, FightState
from gamemanager.core.errors import Problem
from gamemanager.core.records import inventory
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.records.patches import difference, patched
from gamemanager.core.records.record_types import Character, Encounter, RosterEntry
from gamemanager.core.text import as_figures, as_it_looks, fold, name_key
from gamemanager.core.value import document, new_id, put_at, replace

IMPROVISED = "(new)"  # after a name, for somebody who is not in the library
SIDES = ("Agents", "Opposition")
WHOLE_PARTY = (party.PARTY, f"the {party.PARTY}")


class CombatantRequest(NamedTuple):
    number: str  # a number, or dice
    character: Character
    with_party: bool = False  # asked for as one of the party, and not by name


def split_line(campaign: Campaign, text: str) -> tuple[str, str]:
    """Splits “2d6 hound” into its count and its name. A name may itself begin with a number."""
    text, rows = as_it_looks(text), campaign.index.of_kinds(FIGHTING_KINDS)
    if search.exactly_named(rows, text):
        return "1", text
    text = text.removeprefix("+").strip()  # the key for this box, pressed when already in it
    first, _, rest = as_figures(text).partition(" ")
    if not rest or not (first[0].isdigit() or first[0] in "+-" or dice.is_meant(first)):
        return "1", text
    if search.exactly_named(rows, text) or (not first.isdigit() and search.by_name(rows, text)):
        return "1", text
    words = text.split()
    size = next(n for n in range(len(words) - 1, 0, -1) if n == 1 or _is_sum(words[:n]))
    count = as_figures(" ".join(words[:size])).removesuffix("x").removesuffix("×")
    return count, " ".join(words[size:])


def _is_sum(words: list[str]) -> bool:
    try:
        dice.parse(" ".join(words))
    except Problem:
        return False
    return True


def read_line(campaign: Campaign, text: str, improvising: bool = False) -> CombatantRequest:
    count, name = split_line(campaign, text)
    if dice.parse(count).highest < 1:
        raise Problem(f"“{count}” is not a number of combatants. Add at least one.")
    if improvising and (made_up := name.removesuffix(IMPROVISED).strip()) not in ("", name):
        return CombatantRequest(count, Character(name=made_up, kind="npc"))
    rows = campaign.index.of_kinds(FIGHTING_KINDS)
    if improvising and name and not search.by_name(rows, name):
        return CombatantRequest(count, Character(name=name, kind="npc"))
    character = campaign.read(search.one_named(rows, name).id)
    assert isinstance(character, Character)
    return CombatantRequest(count, character)


def split_names(campaign: Campaign, text: str) -> list[str]:
    """Splits a line at its commas, but for those inside a name such as “Voll, the elder”."""
    rows, parts, names = campaign.index.of_kinds(FIGHTING_KINDS), as_it_looks(text).split(","), []
    with_commas = [row for row in rows if "," in row.name]

    def is_one_name(size: int) -> bool:
        name = split_line(campaign, ",".join(parts[:size]).strip())[1]
        spaced = name_key(name.replace(",", ", "))
        if any(spaced == name_key(row.name.replace(",", ", ")) for row in with_commas):
            return True
        # The start of such a name counts too, unless what follows the comma is somebody else.
        starts = any(name_key(row.name).startswith(name_key(name)) for row in with_commas)
        is_meant = starts and not search.exactly_named(rows, parts[size - 1])
        return is_meant or bool(search.exactly_named(with_commas, name))

    while parts:
        longest = min(len(parts), 1 + max((r.name.count(",") for r in with_commas), default=0))
        size = next(filter(is_one_name, range(longest, 1, -1)), 1)
        names.append(", ".join(part.strip() for part in parts[:size]))
        del parts[:size]
    return [name for name in names if name]


def _means_party(campaign: Campaign, name: str) -> bool:
    """Says whether the name stands for the whole party. A record of that very name comes first."""
    if name_key(name.removeprefix("+")) not in WHOLE_PARTY:
        return False
    return not any(row.kind in FIGHTING_KINDS for row in campaign.index.named(name))


def _is_known(campaign: Campaign, text: str) -> bool:
    rows = campaign.index.of_kinds(FIGHTING_KINDS)
    return _means_party(campaign, text) or bool(search.by_name(rows, split_line(campaign, text)[1]))


def read_lines(campaign: Campaign, text: str, improvising: bool = False) -> list[CombatantRequest]:
    """Reads “party”, or several names between commas. If one is refused, they all are."""
    names = split_names(campaign, text)
    is_made_up = improvising and text.count(IMPROVISED) == 1 and text.endswith(IMPROVISED)
    is_one = is_made_up and not any(_is_known(campaign, name) for name in names[:-1])
    whole = split_line(campaign, text)[1]
    if not names or is_one or search.exactly_named(campaign.index.of_kinds(FIGHTING_KINDS), whole):
        return [read_line(campaign, text, improvising)]
    wanted = []
    for name in names:
        if not _means_party(campaign, name):
            wanted.append(read_line(campaign, name, improvising))
        elif members := party.living_members(campaign):
            wanted += [CombatantRequest("1", member, True) for member in members]
        else:
            raise Problem("Nobody living is in the party. Add its members on the Party page.")
    return wanted


def completions(campaign: Campaign, text: str, improvising: bool = False) -> list[str]:
    """Returns what a half-typed line could become, by completing its last name."""
    *earlier, last = split_names(campaign, text) or [""]
    count, wanted = split_line(campaign, last)
    rows = search.by_name(campaign.index.of_kinds(FIGHTING_KINDS), wanted)
    found = [row.name for row in rows]
    if count == "1" and wanted and any(word.startswith(fold(wanted)) for word in WHOLE_PARTY):
        offer = ["The party"] if party.living_members(campaign) else []
        found = [*offer, *found] if _means_party(campaign, wanted) else [*found, *offer]
    if improvising and wanted and not found and "(" not in wanted:
        found = [f"{wanted} {IMPROVISED}"]
        earlier = [
            n if _is_known(campaign, n) or "(" in n else f"{n} {IMPROVISED}" for n in earlier
        ]
    return [", ".join((*earlier, n if count == "1" else f"{count} {n}")) for n in found]


def not_yet_in(wanted: Sequence[CombatantRequest], ids: Iterable[str]) -> list[CombatantRequest]:
    """Leaves out the members of the party who are among those ids, or are also named."""
    there = {*ids, *(each.character.id for each in wanted if not each.with_party)}
    left = []
    for each in wanted:
        if not (each.with_party and each.character.id in there):
            left.append(each)
            there.add(each.character.id)
    if not left:
        raise Problem("The whole party is here already.")
    return left


def with_party(campaign: Campaign, encounter: Encounter) -> Encounter:
    """Puts the living members of the party on the first side of a new encounter."""
    for member in party.living_members(campaign):
        encounter = add(encounter, member, side=SIDES[0])
    return encounter


def usual_side(character: Character) -> str:
    return SIDES[character.kind != "agent"]


def appearing(campaign: Campaign, character: Character) -> str:
    return next((d for r in campaign.rulebook.rulesets if (d := r.appearing(character))), "")


def add(encounter: Encounter, character: Character, count: int = 1, side: str = "") -> Encounter:
    side, roster = side or usual_side(character), encounter.roster
    if character.kind == "agent" and (count > 1 or any(e.record == character.id for e in roster)):
        raise Problem(f"There is only one {character.title}, who can be in an encounter once.")
    for index, entry in enumerate(roster):
        if _as_it_comes(entry) and (entry.record, entry.side) == (character.id, side):
            return recount(encounter, index, entry.count + count)
    entry = RosterEntry(record=character.id, side=side, count=0)
    return recount(replace(encounter, roster=(*roster, entry)), len(roster), count)


def recount(encounter: Encounter, index: int, count: int) -> Encounter:
    roster = put_at(encounter.roster, index, replace(encounter.roster[index], count=max(0, count)))
    if sum(entry.count for entry in roster) > MOST_COMBATANTS:
        raise Problem(f"An encounter holds at most {MOST_COMBATANTS} combatants.")
    return replace(encounter, roster=roster)


def with_arrival(encounter: Encounter, entry_id: str, name: str, round: int) -> Encounter:
    """Makes one entry arrive in that round. `name` is for the message if it has gone."""
    if not any(entry.id == entry_id for entry in encounter.roster):
        raise Problem(f"{name} is no longer in the encounter.")
    entries = (replace(e, arrives=round) if e.id == entry_id else e for e in encounter.roster)
    return replace(encounter, roster=tuple(entries))


def with_alias(encounter: Encounter, entry_id: str, name: str, alias: str) -> Encounter:
    """Gives one entry another name for the players. `name` is for the message if it has gone."""
    if not any(entry.id == entry_id for entry in encounter.roster):
        raise Problem(f"{name} is no longer in the encounter.")
    seen_as = checked_alias(alias) or msgspec.UNSET
    entries = (replace(e, seen_as=seen_as) if e.id == entry_id else e for e in encounter.roster)
    return replace(encounter, roster=tuple(entries))


def with_number(encounter: Encounter, record: str, side: str, number: int) -> Encounter:
    """Sets how many of one record a side has. Those changed or held back are removed last."""
    lines = [n for n, e in enumerate(encounter.roster) if (e.record, e.side) == (record, side)]
    if not lines:
        raise Problem("They are no longer on that side of the encounter.")
    lines.sort(key=lambda n: not _as_it_comes(encounter.roster[n]))
    for index in lines:
        more = number - sum(encounter.roster[n].count for n in lines)
        encounter = recount(encounter, index, encounter.roster[index].count + more)
    return encounter


def _as_it_comes(entry: RosterEntry) -> bool:
    return not (entry.changes or entry.hidden or entry.arrives > 1)


def character_of(campaign: Campaign, entry: RosterEntry) -> Character | None:
    """Returns the record as this encounter has it, or None if it is trashed or deleted."""
    record = campaign.get(entry.record)
    if not isinstance(record, Character) or record.trashed:
        return None
    return with_changes(campaign.rulebook, record, entry)


def with_changes(rulebook: Rulebook, record: Character, entry: RosterEntry) -> Character:
    """Lays an entry's changes over its record. What they put in hand replaces what is there."""
    if not entry.changes:
        return record
    for ruleset in rulebook.rulesets:
        if ruleset.key in entry.changes.get("profiles", {}):  # its defaults may be patched
            record = ruleset.sheet.put(record, ruleset.sheet.of(record))
    copy = msgspec.convert(patched(document(record), entry.changes), Character)
    carried, usual = copy.inventory, {each.id for each in record.inventory if each.equipped}
    for each in copy.inventory:
        if each.equipped and each.id not in usual and each.item.kind != "gear":
            carried = inventory.equip(carried, each.id)
    return replace(copy, inventory=carried)


def change_one(campaign: Campaign, encounter: Encounter, index: int, to: Character) -> Encounter:
    """Changes one of an entry's copies for this encounter only, and gives it its own line."""
    entry = encounter.roster[index]
    original = campaign.get(entry.record)
    assert isinstance(original, Character)
    for ruleset in campaign.rulebook.rulesets:
        # Spelled out in full, so that a default is not mistaken for a change.
        original, to = (ruleset.sheet.put(c, ruleset.sheet.of(c)) for c in (original, to))
    changes = difference(document(original), document(to))
    changed = replace(entry, id=new_id(), count=1, changes=changes)
    others = (replace(entry, count=entry.count - 1),) if entry.count > 1 else ()
    roster = (*encounter.roster[:index], *others, changed, *encounter.roster[index + 1 :])
    return replace(encounter, roster=roster)


def join(campaign: Campaign, wanted: CombatantRequest, side: str = "") -> Join:
    warnings = campaign.rulebook.summary(wanted.character).warnings
    side = side or (SIDES[0] if wanted.with_party else usual_side(wanted.character))
    improvised = wanted.character.id not in campaign.index
    return Join(wanted.character, side, wanted.number, template=improvised, warnings=warnings)


def join_all(
    campaign: Campaign,
    fight: FightState,
    wanted: Sequence[CombatantRequest],
    side: str = "",
    hidden: bool = False,
    arrives: int = 0,
) -> Command:
    """Returns the one step that brings them all into a running fight."""
    there = (each.record.id for each in fight.fighters if not each.left)
    each_join = [
        replace(join(campaign, each, side), hidden=hidden, arrives=arrives)
        for each in not_yet_in(wanted, there)
    ]
    return each_join[0] if len(each_join) == 1 else Several(tuple(map(document, each_join)))


def joins(campaign: Campaign, encounter: Encounter) -> list[Join]:
    copies: Counter[str] = Counter()
    for entry in encounter.roster:
        copies[entry.record] += entry.count
    away = Counter(
        each.record for each in absences.current(campaign) if each.encounter == encounter.id
    )
    found = []
    for entry in encounter.roster:
        missing = min(entry.count, away[entry.record])
        away[entry.record] -= missing
        if entry.count > missing and (character := character_of(campaign, entry)):
            joining = join(
                campaign, CombatantRequest(str(entry.count - missing), character), entry.side
            )
            found.append(
                replace(
                    joining,
                    grouped=entry.grouped,
                    hidden=entry.hidden,
                    arrives=entry.arrives,
                    seen_as=entry.seen_as or "",
                    template=copies[entry.record] > 1,
                )
            )
    namesakes = _namesakes((each.record, int(each.count)) for each in found)
    return [replace(each, numbered=namesakes[fold(each.record.title)] > 1) for each in found]


def _namesakes(people: Iterable[tuple[Character, int]]) -> Counter[str]:
    return Counter(fold(who.title) for who, count in people for _ in range(count))


def combatant_names(campaign: Campaign, encounter: Encounter) -> dict[str, list[str]]:
    """Returns, by entry, the names that its combatants will have in the fight."""
    people = [(e, who) for e in encounter.roster if (who := character_of(campaign, e))]
    total, earlier = _namesakes((who, entry.count) for entry, who in people), Counter[str]()
    names: dict[str, list[str]] = {}
    for entry, who in people:
        key, taken = fold(who.title), chain.from_iterable(names.values())
        names[entry.id] = new_names(who.title, entry.count, earlier[key], taken, total[key] > 1)
        earlier[key] += entry.count
    return names
