"""Reads a Foundry actor's gear, talents and injuries. Figures for custom items are house."""

from typing import NamedTuple

from gamemanager.core import spreadsheet_cells
from gamemanager.core.records.record_types import MOST_OF_ONE
from gamemanager.core.text import listed, shortened
from gamemanager.formats.foundry import injuries
from gamemanager.formats.foundry.fields import FoundryFields
from gamemanager.formats.spreadsheet.import_rows import ImportRow

TIERS = {"P": "Primitive", "O": "Ordinary", "A": "Advanced", "F": "Advanced", "R": "Advanced"}
WEIGHTS = {"L": "Light", "H": "Heavy", "T": "Tiny", "Z": "Tiny", "N": ""}
RANGES = {"short": "Short Range", "long": "Long Range", "extreme": "Extreme Range"}
RANGES |= {"medium": "Long Range"}  # 1001 Nights has no range between the two
FEATURES = {"automaticfire": "Auto-fire", "automatic": "Auto-fire"}  # by the key of their words
COLUMNS = {"weapon": "Gear", "armor": "Gear", "gear": "Gear", "item": "Gear"}
COLUMNS |= {"talent": "Talents", "injury": "Wounds"}
STURDY = 6  # an armour rating from which it is a hardsuit
ROUNDS = {"Pistol": 12, "Rifle": 30}


class FoundryItems(NamedTuple):
    cells: dict[str, str]
    notes: list[str]
    custom: list[ImportRow]  # for the catalogue, where it has nothing of the name


class _Entry(NamedTuple):
    header: str
    name: str
    number: int

    @property
    def words(self) -> str:
        return self.name if self.number == 1 else f"{self.number} {self.name}"


def read(where: str, actor: FoundryFields) -> FoundryItems:
    held = actor.document.get("items")
    items = (
        [FoundryFields(each) for each in held if isinstance(each, dict)]
        if isinstance(held, list)
        else []
    )
    entries: list[_Entry] = []
    stacks: dict[str, int] = {}  # the place among the entries of each name of plain gear
    notes, custom = [], []
    for item in sorted(items, key=lambda item: not item.flag("equipped")):
        header, description = COLUMNS.get(item.type), item.text("description", html=True)
        count = item.number("quantity", MOST_OF_ONE) if header == "Gear" else None
        name = injuries.entry(item) if item.type == "injury" else item.name
        entry = _Entry(header or "", name, 1 if count is None else count)
        is_plain = item.type in ("gear", "item")
        if not header:
            item.remarks.append(f"“{item.name}”, of the type {item.type}, is kept as a note.")
        elif is_plain and (at := stacks.setdefault(name, len(entries))) < len(entries):
            entries[at] = entry._replace(number=min(MOST_OF_ONE, entries[at].number + entry.number))
        else:
            entries.append(entry)
        if item.type in ("weapon", "armor"):
            custom.append(_custom(where, item, description))
            continue
        if description or not header:
            notes.append(f"{item.name}: {description}".removesuffix(": "))
        if details := injuries.details(item):
            notes.append(f"{item.name}: {details}")
            item.remarks.append(f"Kept as a note, and not applied: “{notes[-1]}”.")
        actor.remarks += item.remarks
        actor.secrets += [f"{item.name}: {secret}" for secret in item.secrets]
    cells = {
        header: spreadsheet_cells.join(each.words for each in entries if each.header == header)
        for header in dict.fromkeys(each.header for each in entries)
    }
    return FoundryItems(cells, [*dict.fromkeys(notes)], custom)


def _custom(where: str, item: FoundryFields, description: str) -> ImportRow:
    own, features = _weapon(item) if item.type == "weapon" else _armour(item)
    special = item.get("special", (), dict | list | str)
    typed = special.values() if isinstance(special, dict) else special
    features += [
        FEATURES.get(spreadsheet_cells.key(each), each.strip())
        for text in ([typed] if isinstance(typed, str) else typed)
        if isinstance(text, str)
        for each in text.split(",")
    ]
    own |= {
        "Name": item.name,
        "Tier": _coded(item, "techTier", TIERS),
        "Features": spreadsheet_cells.join(filter(None, dict.fromkeys(features))),
        "Tags": "house",
        "Notes": description,
    }
    left = item.unread(("weight", "range", "bonus", "explosive", "automatic", "melee"))
    remarks = ["Not in the catalogue, so it is added with house figures.", *item.remarks]
    remarks += [f"Not carried over: {listed(left)}."] if left else []
    filled = {header: text for header, text in own.items() if text}
    return ImportRow(
        where, filled, secrets=(*item.secrets,), remarks=(*remarks,), unless_known=True
    )


def _coded(
    item: FoundryFields, path: str, codes: dict[str, str], also: tuple[str, ...] = ()
) -> str:
    text = item.text(path)
    code = spreadsheet_cells.spelt(text, (*codes, *also))
    if text and not code:
        item.remarks.append(f"Its {path} is “{shortened(text)}”, and is left out.")
    return codes.get(code or "", "")


def _weapon(item: FoundryFields) -> tuple[dict[str, str], list[str]]:
    weight, reach = (
        _coded(item, "weight", WEIGHTS),
        _coded(item, "range", RANGES, ("close", "contact")),
    )
    # Early versions have no `melee`, and mark it by the range alone.
    melee = item.flag("melee") or (item.get("melee") is None and not reach)
    small = weight in ("Light", "Tiny")
    features = [weight, "Easy Use" if (item.number("bonus", 9, quietly=True) or 0) > 1 else ""]
    if item.flag("explosive"):
        blast = "Short Blast" if item.text("blastRadius").lower() in RANGES else "Close Blast"
        return {"Kind": "Weapon", "Form": "Grenade", "Violence class": "Explosive"}, [blast]
    if melee:
        size = "Small" if small else "Large"
        return {"Kind": "Weapon", "Form": "Melee", "Violence class": size}, features
    gun = "Pistol" if small or reach in ("", "Short Range") else "Rifle"
    own = {"Kind": "Weapon", "Form": "Ranged", "Violence class": gun, "Magazine": str(ROUNDS[gun])}
    return own, [*features, reach or "Short Range", "Auto-fire" if item.flag("automatic") else ""]


def _armour(item: FoundryFields) -> tuple[dict[str, str], list[str]]:
    rating, sockets = (item.number(path, 20) or 0 for path in ("armorRating", "extraFeatures"))
    sturdy = rating >= STURDY
    own = {
        "Kind": "Armour",
        "Stress reduction": str(int(sturdy)),
        "Injury reduction": str(bool(rating) + sturdy),
        "Violence class": "Hardsuit" if sturdy else "Civilian" if rating else "",
    }
    return own, [f"Extra Features {sockets}" if sockets else ""]
