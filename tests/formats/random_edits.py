"""Seeded edits to an agent. Each leaves a word of its own behind, so that a loss shows."""

from msgspec.structs import replace

from gamemanager.core.records.record_types import Carried, Item, Relative
from gamemanager.core.value import drop_at, put_at
from gamemanager.rulesets.violence.model.profiles import SHEET, Experience, Injury, Skill


def _sheet(who, **fields):
    return SHEET.put(who, replace(SHEET.of(who), **fields))


def _one_changed(entries, chance, change):
    index = chance.randrange(len(entries))
    return put_at(entries, index, change(entries[index]))


def edited(who, word, chance):
    """Returns the agent with one edit that a player could make, which may hold the word."""
    sheet, lines = SHEET.of(who), tuple(who.notes.split("\n"))
    at = chance.randint(0, len(lines))
    edits = [
        lambda: replace(who, role=word),
        lambda: replace(who, carry=(*who.carry, word)),
        lambda: replace(who, family=(*who.family, Relative("Aunt", word))),
        lambda: replace(who, notes="\n".join((*lines[:at], word, *lines[at:]))),
        lambda: replace(who, notes="\n".join(_one_changed(lines, chance, lambda t: f"{word} {t}"))),
        lambda: replace(
            who, inventory=(*who.inventory, Carried(item=Item(name=word, kind="gear")))
        ),
        lambda: _sheet(who, traits=(*sheet.traits, word)),
        lambda: _sheet(who, skills=(*sheet.skills, Skill(word))),
        lambda: _sheet(who, experiences=(*sheet.experiences, Experience(word))),
        lambda: _sheet(who, injuries=(*sheet.injuries, Injury(word))),
    ]
    if who.family:
        family = _one_changed(who.family, chance, lambda each: replace(each, relation=word))
        edits += [lambda: replace(who, family=family), lambda: replace(who, family=who.family[1:])]
    if sheet.injuries:
        injuries = _one_changed(sheet.injuries, chance, lambda each: replace(each, note=word))
        edits.append(lambda: _sheet(who, injuries=injuries))
        edits.append(lambda: _sheet(who, injuries=sheet.injuries[1:]))
    if who.inventory:
        gear = _one_changed(
            who.inventory,
            chance,
            lambda copy: replace(copy, item=replace(copy.item, notes=f"{word} {copy.item.notes}")),
        )
        gone = drop_at(who.inventory, chance.randrange(len(who.inventory)))
        edits += [lambda: replace(who, inventory=gear), lambda: replace(who, inventory=gone)]
    return chance.choice(edits)()
