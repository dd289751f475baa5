"""Checks all that an import would write, so that nothing in a file can break a campaign."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import msgspec

from gamemanager.app.calendar import clocks
from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.gear_periods import GEAR_PERIODS
from gamemanager.app.campaign.rulebook import HIDDEN, Rulebook
from gamemanager.app.fight import stored_fight
from gamemanager.app.library import absences, party, roster
from gamemanager.app.notebook import pages
from gamemanager.app.printouts import printed_marks
from gamemanager.app.rehearsal.remembered import REHEARSALS, RehearsalMemory
from gamemanager.app.transfer import field_import
from gamemanager.app.transfer.trip_settings import TRIP_SETTINGS
from gamemanager.core.combat.commands import MOST_COMBATANTS
from gamemanager.core.combat.logs import log
from gamemanager.core.errors import Problem, at, within
from gamemanager.core.markdown import limits as page_limits
from gamemanager.core.random_tables import chances
from gamemanager.core.records import special_actions
from gamemanager.core.records.own_fields import OWN_FIELDS, OwnField
from gamemanager.core.records.record_types import (
    MOST_OF_ONE,
    OLDEST,
    CalendarEvent,
    Character,
    Encounter,
    Item,
    Page,
    ProgressClock,
    RandomTable,
    Record,
)
from gamemanager.core.text import shortened
from gamemanager.core.time.game_calendar import FARTHEST, Calendar
from gamemanager.core.value import document
from gamemanager.formats import json_reading, limits
from gamemanager.storage.stores.fight_store import FightDump

LONGEST_NAME = 32_767  # as much as its field holds
# Besides the rules, each with its shape and its name for a GM.
SETTINGS: dict[str, tuple[object, str]] = {
    "name": (str, "The campaign’s name"),
    HIDDEN: (tuple[str, ...], "The rule systems in use"),
    OWN_FIELDS: (tuple[OwnField, ...], "The campaign’s own fields"),
    campaign_time.CLOCK: (int, "The campaign’s clock"),
    campaign_time.CALENDAR: (Calendar, "The campaign’s calendar"),
    absences.AWAY: (tuple[absences.Absence, ...], "Monsters that are driven off"),
    GEAR_PERIODS: (tuple[str, ...], "The gear in use"),
    party.PARTY: (tuple[str, ...], "Who is in the party"),
    party.RULES_IN_USE: (str, "The rule system being played"),
    pages.FOLDERS: (tuple[str, ...], "The notebook’s folders"),
    printed_marks.PRINTED: (dict[str, str], "Which cards have been printed"),
    REHEARSALS: (dict[str, RehearsalMemory], "The encounters’ orders and verdicts"),
    **TRIP_SETTINGS,
}


@contextmanager
def _refusing_inconsistency() -> Iterator[None]:
    """Turns the errors that come of using inconsistent data into a Problem for the GM."""
    try:
        yield
    except msgspec.DecodeError as error:
        raise Problem(f"{error}.") from error
    except (LookupError, ValueError, TypeError, RuntimeError, ArithmeticError) as error:
        raise Problem("Its parts do not agree with each other.") from error


def settings(campaign: Campaign, new: Mapping[str, object]) -> None:
    rulesets = campaign.rulebook.rulesets
    parts = {f"rules/{r.key}/{part}": r for r in rulesets for part in r.rules.__struct_fields__}
    for key, value in new.items():
        with at(f"the setting “{shortened(key)}”"), _refusing_inconsistency():
            if ruleset := parts.get(key):
                trial = Rulebook(rulesets, campaign.built_ins)
                trial.load({key: msgspec.json.encode(value)})
                ruleset.engine.check_imported_rules(trial.rules(ruleset), trial.shipped(ruleset))
                ruleset.engine.rule_cards(trial.rules(ruleset), {"", *dict(ruleset.variants)})
            elif key not in SETTINGS or key == OWN_FIELDS:  # a file has those under `fields`
                raise Problem("There is no such setting.")
            else:
                read = msgspec.convert(value, SETTINGS[key][0])
                if isinstance(read, Calendar):
                    read.check()
                if key == HIDDEN and all(each.key in read for each in rulesets):
                    raise Problem("At least one rule system must stay in use.")


def any_record(rulebook: Rulebook, imported: Record, needed: Mapping[str, Record | None]) -> None:
    """Checks a record of any kind. `needed` holds the records that it refers to, by id."""
    if isinstance(imported, Character | Item):
        record(rulebook, imported)
    elif isinstance(imported, Encounter):
        _encounter(rulebook, imported, needed)
    else:
        _common_parts(imported)


def _common_parts(imported: Record) -> None:
    json_reading.check_values(document(imported))
    within("The length of its name", len(imported.name), 0, LONGEST_NAME)
    if imported.is_markdown:
        page_limits.check_length(imported.notes)
    if isinstance(imported, RandomTable):
        chances.check(imported)
    if isinstance(imported, ProgressClock):
        clocks.check(imported)
    if isinstance(imported, CalendarEvent):
        within("Its date", imported.when, -FARTHEST, FARTHEST)
    if isinstance(imported, Page) and imported.folder != pages.tidy_folder(imported.folder):
        raise Problem("Its folder must be written like “Places/Docks”.")


def record(rulebook: Rulebook, imported: Character | Item) -> None:
    _common_parts(imported)
    if isinstance(imported, Character):
        within("Age", imported.age or 0, 0, OLDEST)
        field_import.check_values(imported)
        special_actions.check(imported.special_actions or ())
        for copy in imported.inventory:
            with at(f"“{shortened(copy.item.title)}”"):
                within("The number carried", copy.count, 0, 100 * MOST_OF_ONE)
                record(rulebook, copy.item)
    with _refusing_inconsistency():
        for ruleset in rulebook.rulesets:
            ruleset.engine.check_import(imported, rulebook.rules(ruleset))
        rulebook.summary(imported)


def _encounter(rulebook: Rulebook, encounter: Encounter, people: Mapping[str, object]) -> None:
    json_reading.check_values(document(encounter))
    rulebook.ruleset(encounter.ruleset)
    if encounter.goals and (fault := encounter.goals.fault()):
        raise Problem(fault)
    size = sum(abs(entry.count) for entry in encounter.roster)
    within("The number of combatants", size, 0, MOST_COMBATANTS)
    for entry in encounter.roster:
        if entry.changes and isinstance(who := people.get(entry.record), Character):
            with at(f"the changes to “{shortened(who.title)}”"), _refusing_inconsistency():
                record(rulebook, roster.with_changes(rulebook, who, entry))


def fight(rulebook: Rulebook, whole: FightDump) -> None:
    ruleset = rulebook.ruleset(whole.row.ruleset)
    within("The step that it stands at", whole.row.cursor, 0, len(whole.steps) - 1)
    with _refusing_inconsistency():
        for piece in whole.pieces:
            json_reading.check_values(json_reading.read(piece, object))
        for step in whole.steps:
            if (
                min(step.pieces) < 0
                or sum(len(whole.pieces[n]) for n in step.pieces) > limits.JSON_BYTES
            ):
                raise IndexError
            for line in msgspec.json.decode(step.lines, type=tuple[log.LogLine, ...]):
                log.plain(line)
        if whole.row.pending:
            stored_fight.action_from_bytes(whole.row.pending, ruleset.combat)
        pieces = [whole.pieces[n] for n in whole.steps[whole.row.cursor].pieces]
        state = stored_fight.from_pieces(pieces, ruleset.combat)
        for number, fighter in enumerate(state.fighters):
            within("A combatant’s id", fighter.id, number, number)
            record(rulebook, fighter.as_record())
            ruleset.combat.particulars(state, fighter)
        for who in (*state.surprised, *state.carried, *state.carried.values()):
            within("A combatant’s id", who, 0, len(state.fighters) - 1)
        if state.goals and (fault := state.goals.plan.fault()):
            raise Problem(fault)
        ruleset.combat.standings(state)
