"""Defines what a rule system supplies to the rest of the program."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from gamemanager.core.card_content import Card, CardFigures
from gamemanager.core.columns.party_columns import PartyRules
from gamemanager.core.columns.spreadsheet_columns import SpreadsheetColumn
from gamemanager.core.columns.table_hints import TableHints
from gamemanager.core.combat.checks import CheckRules
from gamemanager.core.combat.rolls.modifiers import Modifier
from gamemanager.core.combat.rolls.odds import Odds
from gamemanager.core.combat.state import (
    Badge,
    Combatant,
    Command,
    Fight,
    FightState,
    NeutralCombatRules,
    R,
)
from gamemanager.core.combat.tactics import NeutralTactics
from gamemanager.core.elapsed_time import ElapsedTime, TimeResult
from gamemanager.core.field_wording import FieldWording
from gamemanager.core.records.profile_slot import ProfileSlot
from gamemanager.core.records.record_types import Character, Item

if TYPE_CHECKING:  # fights are not needed to start
    from gamemanager.core.combat.special.offering import NeutralSpecialRules
    from gamemanager.core.filled_boxes import FilledBoxes
    from gamemanager.core.sheet_content import RunTracks, SystemSheet

THREATS = ("Minor", "Seasoned", "Elite")
Catalogue = Callable[[str], Item | None]  # finds the campaign's item of that name
USUAL_RULES = frozenset({""})  # among the keys of a system's variants, "" stands for none


class Summary(NamedTuple):
    """Holds what one rule system says of a record in a list."""

    line: str = ""
    badges: tuple[Badge, ...] = ()
    warnings: tuple[str, ...] = ()  # shown when it is added to an encounter
    wounds: tuple[str, ...] = ()  # whatever is wrong with them, in words
    changing: bool = False  # time has something to do for them besides, such as training
    gear_badges: tuple[Badge, ...] = ()  # left out of a list when the rule system is hidden


class IndexedSheet(NamedTuple):
    """Holds what is stored beside a character for searching and filtering, under one system."""

    words: Sequence[str] = ()  # the text of its `facts`, and of what is `searched`
    ailing: bool = False  # its summary has wounds
    changing: bool = False  # as in its summary


@dataclass(frozen=True)
class Engine(Generic[R]):
    """Holds the bulk of a rule system. A list of records does not need it, so it loads late."""

    card: Callable[[Character | Item, R], CardFigures]
    reference: Callable[[R], list[Card]]
    # Cards for conditions, talents and wounds: those that a character has, or else all of them.
    status_cards: Callable[[R, Character | None], list[Card]]
    # Given the keys of the variants being played, and whether the sheet is a blank one.
    sheet: Callable[[Character, R, Collection[str], bool], "SystemSheet"]
    # Makes the changes that a player has filled in on a fillable copy of that sheet.
    read_boxes: Callable[[Character, R, "FilledBoxes"], Character]
    run_tracks: Callable[[Character, R], "RunTracks"]
    odds: Callable[[Command, Any], Odds | None]
    tactics: NeutralTactics
    columns: Callable[[R], list[SpreadsheetColumn]]  # its share of a spreadsheet
    table_hints: Callable[[R], TableHints]  # how those columns appear in the window
    # Each raises a Problem for something from a file that the window would not have allowed.
    check_import: Callable[[Character | Item, R], None]
    check_imported_rules: Callable[[R, R], None]  # given the shipped rules too
    combat: NeutralCombatRules
    checks: CheckRules[FightState]  # outside a fight
    specials: "NeutralSpecialRules"
    # For a system with variants: `card` and `reference`, given the keys of those being played.
    variant_card: Callable[[Character | Item, R, Collection[str]], CardFigures] | None = None
    variant_reference: Callable[[R, Collection[str]], list[Card]] | None = None
    # Given a fight and a combatant, where the fight changes figures that the record does not hold.
    fighter_card: Callable[[Any, Any], CardFigures] | None = None

    def figures(self, record: Character | Item, rules: R, variants: Collection[str]) -> CardFigures:
        if self.variant_card:
            made = self.variant_card(record, rules, variants)
        else:
            made = self.card(record, rules)
        return self._with_specials(made, record) if isinstance(record, Character) else made

    def _with_specials(
        self, made: CardFigures, owner: Character, fighter: Combatant | None = None
    ) -> CardFigures:
        blocks = self.specials.blocks(owner, fighter)
        return made._replace(blocks=[*made.blocks, *blocks]) if blocks else made

    def figures_in_fight(self, state: Fight[Combatant, R], fighter: Combatant) -> CardFigures:
        if self.fighter_card:
            return self._with_specials(self.fighter_card(state, fighter), fighter.record, fighter)
        return self.figures(fighter.as_record(), state.rules, {state.variant})

    def rule_cards(self, rules: R, variants: Collection[str]) -> list[Card]:
        if self.variant_reference:
            return self.variant_reference(rules, variants)
        return self.reference(rules)


@dataclass(frozen=True)
class Ruleset(Generic[R]):
    key: str
    name: str
    author: str
    rules: type[R]  # its settings and tables; the defaults are the TOML in data/<key>
    sheet: ProfileSlot[Any]  # its profile of a character
    # It asks for the rules only if it needs them, since reading them would delay the first paint.
    summary: Callable[[Character | Item, Callable[[], R]], Summary]
    facts: Callable[[Character | Item, R], dict[str, Any]]  # listed as JSON; see `indexed`
    load_engine: Callable[[], Engine[R]]
    load_party_rules: Callable[[], PartyRules[R]]
    # Adds this system's share to a rolled agent. The systems take their turns in order.
    roll_agent: Callable[[Character, R, Catalogue, Random], Character] | None = None
    # Gives a rolled agent a profile to suit the words that describe them.
    fit: Callable[[Character, R, Sequence[str], Random], Character] | None = None
    # Adds its share to an NPC, at a level that counts along THREATS.
    roll_npc: Callable[[Character, int, R, Catalogue, Random], Character] | None = None
    # Adjusts a new item that has been copied from a base, by what the new one's name says.
    build_on: Callable[[Item, Item, R], Item] = lambda item, base, rules: item
    appearing: Callable[[Character], str] = lambda character: ""  # dice, where it gives any
    # A sentence for each thing that a character carries and that this system cannot use.
    gear_warnings: Callable[[Character, R], list[str]] = lambda character, rules: []
    explain: Callable[[Modifier, R], str] = lambda modifier, rules: ""  # the rule behind a chip
    # By name, what each feature, talent or state means, for when the GM points at it.
    terms: Callable[[R], dict[str, str]] = lambda rules: {}
    # What a search finds on a sheet besides its facts, each with a word for where it is.
    searched: Callable[[Character], list[tuple[str, str]]] = lambda character: []
    # A character is found and filtered by this, so it must agree with `facts`, `searched` and
    # `summary`. It is apart from them so that saving reads the sheet only once.
    indexed: Callable[[Character, R], IndexedSheet] = lambda character, rules: IndexedSheet()
    parts_for_players: tuple[str, ...] = ()  # of its rules; any other stays with the GM
    referred_to: tuple[str, ...] = ()  # the tables whose rows its records know only by name
    variants: tuple[tuple[str, str], ...] = ()  # each one's key and name
    # Given the keys of the perils that are treated first. Any other is returned, and stops it.
    pass_time: Callable[[Character, ElapsedTime, R, Collection[str]], TimeResult] = (
        lambda character, passage, rules, treat: TimeResult(character, [], [])
    )
    chronicle: Callable[[Character, Character], list[str]] = lambda before, after: []
    # By the stored names of its profiles' fields, for telling the GM of a clash in an import.
    field_wording: Mapping[str, FieldWording] = field(default_factory=dict)

    def lacks_figures(self, who: Character) -> bool:
        """Returns whether a character's plain defaults here look like an oversight.

        Someone who has been given gear, and no training under any rules, is simply untrained.
        """
        is_untrained = who.kind != "monster" and bool(who.inventory) and not who.profiles
        return not (self.sheet.filled(who) or is_untrained)

    @cached_property
    def engine(self) -> Engine[R]:
        return self.load_engine()

    @cached_property
    def combat(self) -> NeutralCombatRules:
        return self.engine.combat
