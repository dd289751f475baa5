"""Reads an injury's healing time, and puts into words what no wound here can take over."""

import re

from gamemanager.core.errors import Problem
from gamemanager.core.text import listed, shortened, signed
from gamemanager.core.time import game_time
from gamemanager.formats.foundry.fields import FoundryFields

# What a modifier applies to, by the end of its key, wherever that is not already its name here.
_MODIFIED = {
    "AttrStrength": "Power",
    "AttrAgility": "Co-ordination",
    "SkillDex": "Agility",
    "SkillForce": "Athletics",
    "SkillInf": "Infiltration",
    "SkillMan": "Manipulation",
    "SkillObs": "Observation",
    "SkillRange": "Ranged",
    "SkillSurv": "Survival",
    "SkillCom": "Command",
    "SkillCult": "Culture",
    "SkillData": "Data Djinn",
    "SkillMedi": "Medicurgy",
    "SkillMys": "Mystic Powers",
    "SkillPil": "Pilot",
    "SkillSci": "Science",
    "SkillTech": "Technology",
}
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_NO_TIME = ("", "-", "–", "—", "none", "n/a")


def entry(injury: FoundryFields) -> str:
    """Returns the injury as the Wounds column lists it."""
    if not (healing := _healing(injury)):
        return injury.name
    if re.search(r"\([^()]*\)$", injury.name):
        return f"{injury.name[:-1]}, {healing})"
    return f"{injury.name} ({healing})"


def _healing(injury: FoundryFields) -> str:
    text = injury.text("healTime").lower().rstrip(".")
    if text in ("permanent", "never"):
        return "never heals"
    first, _, rest = text.partition(" ")
    text = f"{_NUMBER_WORDS.index(first) + 1} {rest}" if first in _NUMBER_WORDS else text
    try:
        game_time.parse_rolled_span(text)
    except Problem:
        return ""
    return f"heals in {text}"


def details(item: FoundryFields) -> str:
    """Returns an item's death clock, modifiers and any healing time that cannot be read."""
    limit, healing = item.text("timeLimit"), item.text("healTime")
    found = [
        "fatal" if item.flag("fatal") else "",
        "" if limit.lower() in _NO_TIME else f"time limit {shortened(limit).lower()}",
        "" if healing.lower() in _NO_TIME or _healing(item) else f"healing time {healing}",
        listed(_modifiers(item)),
    ]
    return "; ".join(filter(None, found))


def _modifiers(item: FoundryFields) -> list[str]:
    held = item.get("itemModifiers", (), dict | list)
    found = []
    for each in held.values() if isinstance(held, dict) else held:
        modifier = each if isinstance(each, dict) else {}
        key = str(modifier.get("mod") or "").removeprefix("itemModifier")
        value = str(modifier.get("value"))
        if key and re.fullmatch(r"[+-]?[1-9]\d?", value, re.ASCII):
            name = _MODIFIED.get(key) or re.sub("^(Attr|Skill)", "", shortened(key))
            found.append(f"{name} {signed(int(value))}")
    return found
