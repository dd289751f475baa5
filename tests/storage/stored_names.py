"""Lists every name that is stored, a line to each, without using any Python class's name.

`python -m tests.storage.stored_names` adds the new ones to stored_names.txt.
"""

from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect

from gamemanager.app.campaign import campaign_time, rulebook
from gamemanager.app.campaign.undo_history import UndoSide
from gamemanager.app.fight.play import AnsweredCommand
from gamemanager.app.library import absences
from gamemanager.app.player.characters import OWN_CHARACTER
from gamemanager.app.player.own_roll import UNENDED_FIGHT, UnendedFight
from gamemanager.app.rehearsal.remembered import REHEARSALS, RehearsalMemory
from gamemanager.app.transfer import trip_settings
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import Record
from gamemanager.core.time.game_calendar import Calendar
from gamemanager.formats.json_export import Export
from gamemanager.formats.sheet_file import SheetForGm, SheetForPlayer
from gamemanager.formats.spreadsheet.columns import ColumnSet
from gamemanager.gui.systems.violence.experiences import DEBRIEF
from gamemanager.printing.paper_layout import PaperLayout
from gamemanager.rulesets import RULESETS
from gamemanager.rulesets.infinitas import sheet as infinitas_sheet
from gamemanager.rulesets.infinitas import weapons as infinitas_weapons
from gamemanager.rulesets.nights.model import gear as nights_gear
from gamemanager.rulesets.nights.model import sheet as nights_sheet
from gamemanager.rulesets.violence.model import profiles as violence
from gamemanager.storage.tables import TABLES
from tests.support import shipped_rules

RELEASED = sorted(Path(__file__).with_name("released").glob("*.names.txt"))
SINCE_RELEASE = Path(__file__).with_suffix(".txt")
PROFILES = {
    "character": (violence.SHEET, nights_sheet.SHEET, infinitas_sheet.SHEET),
    "item": (violence.GEAR, nights_gear.GEAR, infinitas_weapons.WIELDED),
    "carried": (violence.AMMUNITION, nights_gear.FITTING),
}


def read(*files):
    return {line for file in files for line in file.read_text("utf-8").splitlines()}


def current():
    roots = {
        "export": Export,
        "sheet(player)": SheetForPlayer,
        "sheet(gm)": SheetForGm,
        f"setting({trip_settings.ANSWERS})": trip_settings.SheetAnswers,
        f"setting({trip_settings.COPY_STATE})": trip_settings.CopyState,
        f"setting({UNENDED_FIGHT})": UnendedFight,
        "undo": UndoSide,
        "action": AnsweredCommand,
        "log": LogLine,
        f"setting({absences.AWAY})": absences.Absence,
        f"setting({campaign_time.CALENDAR})": Calendar,
        f"setting({OWN_FIELDS})": OwnField,
        f"setting({REHEARSALS})": RehearsalMemory,
        "preference(layout)": PaperLayout,
        "preference(debrief)": type(DEBRIEF.blank),
    }
    lines = {f"setting {key}" for key in (campaign_time.CLOCK, rulebook.HIDDEN)}
    lines |= {f"setting {key}" for key in trip_settings.TRIP_SETTINGS}
    lines.add(f"setting {OWN_CHARACTER}")
    for shape in get_args(Record):
        lines |= set(_struct("record", inspect.type_info(shape), set()))
    for holder, slots in PROFILES.items():
        roots |= {f"{slot.ruleset}.{holder}": slot.shape for slot in slots}
    for ruleset in RULESETS:
        key = ruleset.key
        roots[f"{key}.rules"], roots[f"{key}.fight"] = ruleset.rules, ruleset.combat.fight
        for command in ruleset.combat.commands:
            lines |= set(_struct(f"{key}.command", inspect.type_info(command), get_args(Record)))
        lines |= {f"{key} variant {variant}" for variant, _ in ruleset.variants}
    elsewhere = {*get_args(Record), *(ruleset.rules for ruleset in RULESETS)}
    for path, shape in roots.items():
        lines |= set(_struct(path, inspect.type_info(shape), elsewhere))
    columns = ColumnSet(c for each in RULESETS for c in each.engine.columns(shipped_rules(each)))
    lines |= {f"spreadsheet header {column.header}" for column in columns.all}
    for table in (each._meta for each in TABLES):
        lines |= {f"table {table.table_name} column {column}" for column in table.columns}
    return lines


def _struct(path, struct, elsewhere):
    by_place = isinstance(struct, inspect.NamedTupleType) or struct.array_like
    if tag := getattr(struct, "tag", None):
        path += f"<{struct.tag_field}={tag}>"
        yield path
    for place, field in enumerate(struct.fields):
        at = f"{path}.{place if by_place else field.encode_name}"
        yield f"{at} {_default(field)}"
        yield from _value(at, field.type, elsewhere)


def _default(field):
    """What a file that lacks the field means. A changed default would change that meaning."""
    if field.required:
        return "is required"
    if field.default is msgspec.NODEFAULT or isinstance(field.default, msgspec.Struct):
        return "is optional"
    return f"defaults to {msgspec.json.encode(field.default).decode()}"


def _value(path, kind, elsewhere):
    """The structs in `elsewhere` are listed once, under their own heading."""
    match kind:
        case inspect.StructType(cls=cls) if cls in elsewhere:
            yield f"{path} holds {kind.tag or 'rules'}"
        case inspect.StructType() | inspect.NamedTupleType():
            yield from _struct(path, kind, elsewhere)
        case inspect.UnionType(types=kinds):
            for each in kinds:
                yield from _value(path, each, elsewhere)
        case inspect.CollectionType(item_type=item):
            yield from _value(f"{path}[]", item, elsewhere)
        case inspect.TupleType(item_types=items):
            for place, item in enumerate(items):
                yield from _value(f"{path}[{place}]", item, elsewhere)
        case inspect.DictType(value_type=item):
            yield from _value(f"{path}{{}}", item, elsewhere)
        case inspect.LiteralType(values=values):
            yield from (f"{path} may be {value!r}" for value in values)
        case _:
            yield f"{path} holds {type(kind).__name__.removesuffix('Type').lower()}"


if __name__ == "__main__":
    added = sorted(current() - read(*RELEASED))
    SINCE_RELEASE.write_text("".join(f"{line}\n" for line in added), "utf-8")
