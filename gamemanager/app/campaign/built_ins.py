"""Reads what ships in data/: the built-in records, the example campaign and the rules."""

import uuid
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from gamemanager.app.campaign.gear_periods import GearGuide
from gamemanager.core.records import inventory
from gamemanager.core.records.record_types import (
    CalendarEvent,
    Character,
    Encounter,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)

_NAMESPACE = uuid.UUID("7d1f5b0e-3c52-4a8e-9b6f-0a4c1de2f973")
START_PAGE = str(uuid.uuid5(_NAMESPACE, "adventure/Start here"))  # its id, in the example campaign


def _read(path: Path) -> dict[str, Any]:
    import tomllib  # not needed to start

    return tomllib.loads(path.read_text(encoding="utf-8"))


def _built_in(name: str) -> dict[str, str]:
    # The same id in every campaign, so that a sheet moved between two still knows its sources.
    return {"id": str(uuid.uuid5(_NAMESPACE, name)), "origin": name}


def _in_adventure(fields: dict[str, object]) -> dict[str, object]:
    return fields | {"id": str(uuid.uuid5(_NAMESPACE, f"adventure/{fields['name']}"))}


class ExampleAdventure(NamedTuple):
    """Holds what the example campaign has besides its characters and encounters."""

    records: tuple[Record, ...] = ()
    pictures: tuple[bytes, ...] = ()
    settings: tuple[tuple[str, object], ...] = ()


class BuiltIns:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._rules: dict[str, dict[str, Any]] = {}

    @cached_property
    def records(self) -> dict[str, Character | Item]:
        """Maps each built-in record's origin to the record."""
        found: list[Character | Item] = []
        for name in ("catalogue", "house-gear", "monsters"):
            file = _read(self._folder / f"{name}.toml")
            stamped = {key: [r | _built_in(r["name"]) for r in rows] for key, rows in file.items()}
            found += msgspec.convert(stamped.get("items", []), list[Item])
            found += msgspec.convert(stamped.get("characters", []), list[Character])
        return {record.origin: record for record in found}

    @cached_property
    def gear_guide(self) -> GearGuide:
        return msgspec.convert(_read(self._folder / "gear-periods.toml"), GearGuide)

    def example(self) -> tuple[str, list[Record]]:
        file = _read(self._folder / "example.toml")
        people: list[Record] = []
        for fields in file["characters"]:
            gear = fields.pop("gear")
            person = msgspec.convert(fields, Character)
            for name in dict.fromkeys(gear):
                item = self.records[name]
                assert isinstance(item, Item)
                person = inventory.give(person, item, gear.count(name))
            people.append(person)
        ids = {record.name: record.id for record in (*self.records.values(), *people)}
        for fields in file["encounters"]:
            roster = [entry | {"record": ids[entry["record"]]} for entry in fields["roster"]]
            people.append(msgspec.convert(fields | {"roster": roster}, Encounter))
        return file["name"], people

    def adventure(self) -> ExampleAdventure:
        folder = self._folder / "adventure"
        file, pictures = _read(folder / "contents.toml"), dict[str, bytes]()
        for page in file["pages"]:
            page["notes"] = (folder / page.pop("file")).read_text(encoding="utf-8")
            if own := {name: (folder / name).read_bytes() for name in page.pop("pictures", ())}:
                page["attachments"] = [
                    {"file": name, "digest": sha256(data).hexdigest()} for name, data in own.items()
                ]
                pictures |= own
        records: tuple[Record, ...] = (
            *(msgspec.convert(_in_adventure(each), Page) for each in file["pages"]),
            *(msgspec.convert(_in_adventure(each), RandomTable) for each in file["tables"]),
            *(msgspec.convert(_in_adventure(each), ProgressClock) for each in file["clocks"]),
            *(msgspec.convert(_in_adventure(each), CalendarEvent) for each in file["events"]),
        )
        return ExampleAdventure(records, tuple(pictures.values()), tuple(file["settings"].items()))

    def offered_fields(self, ruleset: str) -> list[dict[str, object]]:
        """Returns the fields that a rule system offers to put on every sheet."""
        file = self._folder / ruleset / "offered" / "fields.toml"
        return _read(file)["fields"] if file.exists() else []

    def rules(self, ruleset: str) -> dict[str, Any]:
        if ruleset not in self._rules:
            files = sorted((self._folder / ruleset).glob("*.toml"))
            self._rules[ruleset] = {key: v for file in files for key, v in _read(file).items()}
        return self._rules[ruleset]
