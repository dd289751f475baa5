"""Turns Foundry VTT actors of the system yzecoriolis into spreadsheet rows."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.errors import Problem
from gamemanager.core.records.own_fields import OwnField
from gamemanager.core.text import listed, shortened
from gamemanager.formats import json_reading, limits
from gamemanager.formats.foundry import items, own_field_cells
from gamemanager.formats.foundry.fields import FoundryFields
from gamemanager.formats.json_reading import JsonDocuments
from gamemanager.formats.spreadsheet.import_rows import ImportRow

SYSTEM = "yzecoriolis"
KINDS = {"character": "Agent", "npc": "NPC"}
ATTRIBUTES = {"strength": "Power", "agility": "Co-ordination", "wits": "Wits", "empathy": "Empathy"}
RENAMED = {"force": "Athletics", "dexterity": "Agility"}
OWN_COLUMN = {"meleecombat": "Melee", "rangedcombat": "Ranged"}
# Each with its attribute, for a campaign that does not have it.
SKILLS = {
    "observation": ("Observation", "Wits"),
    "survival": ("Survival", "Wits"),
    "manipulation": ("Manipulation", "Empathy"),
    "command": ("Command", "Empathy"),
    "culture": ("Culture", "Empathy"),
    "medicurgy": ("Medicurgy", "Wits"),
    "pilot": ("Pilot", "Co-ordination"),
    "science": ("Science", "Wits"),
    "technology": ("Technology", "Wits"),
    "datadjinn": ("Data Djinn", "Wits"),
    "mysticpowers": ("Mystic Powers", "Empathy"),
}
NOTED = {
    "bio.origin": "Origin",
    "bio.upbringing": "Upbringing",
    "bio.icon": "Icon",
    "bio.personalProblem": "Personal problem",
    "bio.groupConcept": "Group concept",
    "bio.appearance.face": "Face",
    "bio.appearance.clothing": "Clothing",
    "birr": "Birr",
    "experience.value": "Experience",
    "reputation.value": "Reputation",
    "radiation.value": "Radiation",
}
IGNORED = ("hitPoints", "mindPoints", "movementRate")  # their maximums follow from the attributes
SKILLS_TABLE = "rules/nights/skills"
_BOOKKEEPING = {"$$deleted", "$$indexCreated"}  # the keys of a database's own lines


class FoundryActors(NamedTuple):
    lines: list[ImportRow]
    entries: dict[str, tuple[dict[str, Any], ...]]  # skills, for a campaign that lacks them


def is_foundrys(entry: object) -> bool:
    """Tells one of Foundry's documents from a row of somebody's own, which may have a type too."""
    if not isinstance(entry, dict):
        return False
    has_parts = any(isinstance(entry.get(key), dict) for key in ("system", "data", "_stats"))
    return bool(entry.keys() & _BOOKKEEPING) or ("type" in entry and has_parts)


def read(data: JsonDocuments, remarks: list[str], own: Sequence[OwnField] = ()) -> FoundryActors:
    lines: list[ImportRow] = []
    skills: dict[str, str] = {}
    declined = []
    for where, actor in _actors(data):
        fields = FoundryFields(actor)
        name = shortened(fields.name)
        if fields.system_id not in ("", SYSTEM):
            declined.append(
                f"“{name}” belongs to the Foundry system “{shortened(fields.system_id)}”. "
                f"Only actors of “{SYSTEM}” can be imported."
            )
        elif fields.type == "ship":
            declined.append(f"“{name}” is a ship, and ships are not imported.")
        elif fields.type not in KINDS or not _has_our_attributes(fields):
            declined.append(f"“{name}” is not a Coriolis character or NPC, and is not imported.")
        else:
            lines += _lines(f"{where} (“{name}”)", fields, skills, own)
    if not lines:
        raise Problem(" ".join(declined[:5]) or "It holds no actors.")
    remarks += declined
    added = tuple({"name": name, "attribute": attribute} for name, attribute in skills.items())
    return FoundryActors(lines, {SKILLS_TABLE: added})


def _has_our_attributes(actor: FoundryFields) -> bool:
    """Tells a Coriolis actor from those of other Year Zero games, which have the same outline."""
    names = actor.get("attributes", {}, dict).keys()
    is_other = names - ATTRIBUTES.keys() and ATTRIBUTES.keys() - names
    return bool(actor.get("attributes.strength", None, dict | int | str)) and not is_other


def _actors(data: JsonDocuments) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields each actor of a file: a lone one, an array, or a database with one to a line."""
    if data.line_numbers:
        found = [(f"line {n}", each) for n, each in zip(data.line_numbers, data.whole, strict=True)]
    elif isinstance(data.whole, list):
        found = [(f"actor {n}", each) for n, each in enumerate(data.whole[: limits.RECORDS + 1], 1)]
    else:
        found = [("the actor", data.whole)]
    if len(found) > limits.RECORDS:
        raise Problem(f"It has over {limits.RECORDS:,} actors. Split it into smaller files.")
    latest: dict[str, tuple[str, dict[str, Any]]] = {}
    for where, actor in found:
        json_reading.check_values(actor, numbers=False)
        if not isinstance(actor, dict) or not actor.keys() & {"type", *_BOOKKEEPING}:
            raise Problem(f"It holds Foundry’s actors, but {where} is not one.")
        key = str(actor.get("_id") or where)
        if "type" in actor:
            latest[key] = where, actor
        else:
            latest.pop(key, None)
    yield from latest.values()


def _lines(
    where: str, actor: FoundryFields, skills: dict[str, str], fields: Sequence[OwnField]
) -> list[ImportRow]:
    own = {"Name": actor.name, "Kind": KINDS[actor.type], "Role": actor.text("bio.concept")}
    own |= _figures(actor) | _skills(actor, skills)
    notes = [actor.text("notes", html=True)]
    on_its_sheet = [each for each in fields if KINDS[actor.type].lower() in each.kinds]
    in_fields = own_field_cells.by_path(actor, on_its_sheet, NOTED)
    own |= dict(in_fields.values())
    noted = ((label, actor.text(path)) for path, label in NOTED.items() if path not in in_fields)
    notes += [f"{label}: {text}" for label, text in noted if text not in ("", "0")]
    things = items.read(where, actor)
    left = actor.unread(IGNORED) + (["its picture"] if actor.has_picture else [])
    remarks = actor.remarks + ([f"Not carried over: {listed(left)}."] if left else [])
    filled = {header: text for header, text in (own | things.cells).items() if text}
    line = ImportRow(
        where,
        filled,
        notes=(*filter(None, notes), *things.notes),
        secrets=(*actor.secrets,),
        remarks=(*remarks,),
    )
    return [*things.custom, line._replace(labels=tuple(f"{label}: " for label in NOTED.values()))]


def _figures(actor: FoundryFields) -> dict[str, str]:
    found = {ours: actor.number(f"attributes.{key}.value", 20) for key, ours in ATTRIBUTES.items()}
    if not any(found.values()):
        actor.remarks.append("Its attributes are all 0, as a storage box’s are, and are left out.")
        return {}
    actor.remarks += [f"{name} 0 is raised to 1." for name, n in found.items() if n == 0]
    if missing := [name for name, n in found.items() if n is None]:
        actor.remarks.append(f"It gives no figure for {listed(missing)}.")
    figures = {name: str(max(1, n)) for name, n in found.items() if n is not None}
    for header, key in (("Resilience", "hitPoints"), ("Fortitude", "mindPoints")):
        points = actor.number(f"{key}.value", 40, quietly=True)
        figures[header] = "" if points is None else str(points)
    return figures


def _skills(actor: FoundryFields, added: dict[str, str]) -> dict[str, str]:
    def rating(key: str) -> int:
        return actor.number(f"skills.{key}.value", 20) or 0

    rated = {name: rating(key) for key, name in RENAMED.items()}
    for key, (name, attribute) in SKILLS.items():
        if rated.setdefault(name, rating(key)):
            added[name] = attribute
    known = {*RENAMED, *OWN_COLUMN, *SKILLS, "infiltration"}
    if other := [key for key in actor.get("skills", {}, dict) if key not in known and rating(key)]:
        actor.remarks.append(f"Unknown skills, not carried over: {shortened(listed(other), 200)}.")
    if stealth := rating("infiltration"):
        actor.remarks.append(f"Infiltration {stealth} is a specialisation of Agility, unrated.")
    return {name: str(rating(key)) for key, name in OWN_COLUMN.items()} | {
        "Rated skills": spreadsheet_cells.join(f"{name} {n}" for name, n in rated.items() if n),
        "Specialisations": "Agility: Infiltration" if stealth else "",
    }
