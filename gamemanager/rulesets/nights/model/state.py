"""A fight under 1001 Nights."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Literal, Self

from msgspec.structs import asdict

from gamemanager.core.combat.state import Combatant, Fight, Scene
from gamemanager.core.records.record_types import Carried, Character, ItemKind
from gamemanager.core.value import Value, replace
from gamemanager.rulesets.nights.model import gear
from gamemanager.rulesets.nights.model.effects import Effects, Sourced
from gamemanager.rulesets.nights.model.gear import FITTING, GEAR, NightsGear, WeaponBase
from gamemanager.rulesets.nights.model.rules import Cover, NightsRules, WoundDefinition
from gamemanager.rulesets.nights.model.sheet import SHEET, Freshness, NightsSheet, SheetFigures

# A turn is three fast actions. A slow one takes the place of two, and a full round of all.
FAST, SLOW, FULL = 1, 2, 3


class FightItem(Value, frozen=True, dict=True, cache_hash=True):
    """An item or natural weapon that a fighter has, in the form that a fight uses."""

    id: str
    name: str
    gear: NightsGear
    kind: ItemKind = "weapon"
    count: int = 1
    equipped: bool = False
    fitted: tuple[str, ...] = ()
    natural: bool = False  # part of the body: always ready, and never dropped

    @classmethod
    def of(cls, copy: Carried) -> Self:
        item, fitted = copy.item, FITTING.of(copy).features
        return cls(copy.id, item.title, GEAR.of(item), item.kind, copy.count, copy.equipped, fitted)

    @cached_property
    def melee(self) -> bool:
        return self.gear.base.form == "melee"

    @cached_property
    def loose(self) -> bool:
        """Whether it can be dropped or taken."""
        return not (self.natural or self.gear.base.unarmed)

    def effects(self, rules: NightsRules) -> Effects:
        return gear.effects(self.gear, rules, self.fitted)


BARE_HANDS = FightItem(
    "bare",
    "Unarmed",
    NightsGear(base=WeaponBase(features=("Personal",), unarmed=True)),
    natural=True,
)


class ManoeuvreEffect(Value, frozen=True):
    """What a manoeuvre leaves for its maker's later attacks. Those of a kind do not stack."""

    name: str
    kind: str
    against: int
    dice: int = 2
    free: int = 0  # successes
    once: bool = False
    turns: int | None = None  # ends of its maker's turn until it lapses


class Barrage(Value, frozen=True):
    """Suppression fire that somebody is keeping up."""

    weapon: str
    targets: tuple[int, ...]
    shots: int = 0


ConsequenceKind = Literal[
    "knock back", "fall", "grapple", "pin", "throw", "seize and wield", "seize", "drop",
    "lose actions", "fire", "smoke", "regain resilience", "regain fortitude",
]  # fmt: skip


class Consequence(Value, frozen=True):
    """Something that a blow does to its target besides Stress, Shock and wounds."""

    kind: ConsequenceKind
    target: int
    by: int = 0  # who grapples, pins or seizes
    item: str = ""  # the id of the kit that is dropped or seized
    value: int = 0  # of fire or smoke


class Exposure(Value, frozen=True):
    """How exposed a fighter is to attacks. Each field matches one of `NightsFighter`."""

    prone: bool
    cover: Cover | None
    peeking: int
    passive_shield: bool
    smoke: int


class Tie(Value, frozen=True):
    """The harm and movement that wait for the end of a moment at which several fighters act."""

    rank: tuple[int, int, int]
    sheets: dict[int, NightsSheet] = {}  # of those who have been harmed, without that harm
    stances: dict[int, Exposure] = {}  # of those who have moved, from before they did
    consequences: tuple[Consequence, ...] = ()


class NightsFighter(Combatant, frozen=True, kw_only=True):
    sheet: NightsSheet
    kit: tuple[FightItem, ...]
    dead: bool = False

    declared: str = ""  # the skill for initiative; empty to go by the weapon in hand
    rank: tuple[int, int, int] = (0, 0, 0)  # initiative, then the two tie-breaks
    acts_on: str = ""  # the skill behind that rank, until they have used a skill on their turn
    actions: int = FULL  # left this round
    defends: int = 0  # held
    overwatch: int = 0  # actions held for it
    aiming: bool = False
    barrage: Barrage | None = None

    prone: bool = False
    cover: Cover | None = None
    peeking: int = 0  # the penalty that cover still gives, having leant out of it
    passive_shield: bool = False
    held_by: int | None = None
    pinned: bool = False
    burning: int = 0
    smoke: int = 0  # 1 blocks sight, 2 scanners too
    situation: tuple[str, ...] = ()
    marks: tuple[ManoeuvreEffect, ...] = ()
    fresh: dict[str, int] = {}  # see NightsSheet.freshness
    # By a hurt's id, the whole row of each critical that moves into recovery when the fight ends.
    recovers_later: dict[str, WoundDefinition] = {}

    # Each of these names kit by its id.
    dropped: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()
    jammed: tuple[str, ...] = ()
    waived: tuple[str, ...] = ()  # the GM has allowed its use
    bursts: dict[str, int] = {}  # rounds of auto-fire since it was loaded

    @classmethod
    def enlist(cls, base: Combatant) -> Self:
        return cls(**asdict(base), sheet=NightsSheet(), kit=()).with_record(base.record)

    def with_record(self, record: Character) -> Self:
        sheet = SHEET.of(record)
        natural = (
            FightItem(
                f"natural {n}",
                own.name,
                NightsGear(base=WeaponBase(features=own.features, form=own.form)),
                natural=True,
            )
            for n, own in enumerate(sheet.natural)
        )
        kit = (*map(FightItem.of, record.inventory), *natural)
        return replace(self, record=record, sheet=sheet, kit=kit, dead=record.dead)

    def as_record(self) -> Character:
        copies = tuple(
            replace(copy, count=kit.count, equipped=kit.equipped)
            for copy, kit in zip(self.record.inventory, self.kit, strict=False)
        )
        return SHEET.put(replace(self.record, inventory=copies, dead=self.dead), self.sheet)

    @property
    def gone(self) -> bool:
        return self.left or self.dead

    @property
    def player(self) -> bool:
        return self.record.kind == "agent"

    def item(self, kit_id: str) -> FightItem | None:
        for kit in self.kit:
            if kit.id == kit_id:
                return kit
        return BARE_HANDS if kit_id == BARE_HANDS.id else None

    def has(self, kind: ItemKind) -> list[FightItem]:
        return _carried(self.kit, self.dropped, kind)

    def using(self, kind: ItemKind) -> FightItem | None:
        return _in_use(self.kit, self.dropped, kind)

    @property
    def weapon(self) -> FightItem:
        """The weapon that they would attack with, without drawing anything."""
        return _ready_weapon(self.kit, self.dropped)

    @property
    def droppable(self) -> list[FightItem]:
        """The items that they could be made to drop, with whatever is in hand first."""
        return _droppable(self.kit, self.dropped)

    def wielding(self, item: FightItem, on: bool = True) -> Self:
        kit = [
            replace(k, equipped=on and k.id == item.id) if k.kind == item.kind else k
            for k in self.kit
        ]
        return replace(self, kit=tuple(kit), dropped=without(self.dropped, item.id))


_Items = tuple[FightItem, ...]
_Ids = tuple[str, ...]


def _carried(kit: _Items, dropped: _Ids, kind: ItemKind) -> list[FightItem]:
    return [item for item in kit if item.kind == kind and item.count and item.id not in dropped]


def _in_use(kit: _Items, dropped: _Ids, kind: ItemKind) -> FightItem | None:
    for item in kit:
        if item.equipped and item.kind == kind and item.count and item.id not in dropped:
            return item
    return None


def _ready_weapon(kit: _Items, dropped: _Ids) -> FightItem:
    held = _in_use(kit, dropped, "weapon")
    if held and held.gear.base.form != "grenade":
        return held
    return next((item for item in kit if item.natural), BARE_HANDS)


def _droppable(kit: _Items, dropped: _Ids) -> list[FightItem]:
    items = (i for kind in ("weapon", "shield", "gear") for i in _carried(kit, dropped, kind))
    return sorted((item for item in items if item.loose), key=lambda item: not item.equipped)


def _dice_from_gear(kit: _Items, dropped: _Ids, rules: NightsRules) -> Iterator[Sourced]:
    """Yield the dice from carried gear and a shield in use. Ruling: a feature counts once."""
    shield, seen = _in_use(kit, dropped, "shield"), set()
    for item in (*_carried(kit, dropped, "gear"), *([shield] if shield else [])):
        for source, effect, _ in item.effects(rules).doing("dice"):
            if (source, effect) not in seen:
                seen.add((source, effect))
                yield Sourced(source, effect)


class FighterEffects:
    """A fighter's figures, wounds and kit, and their effects. Fighters who are alike share one.

    It has no name, Stress, actions or position, so it lasts for many turns. Cached functions are
    given it in place of the fighter, and so cannot read anything that is not in their key.
    """

    def __init__(
        self,
        rules: NightsRules,
        figures: SheetFigures,
        freshness: Freshness,
        kit: _Items,
        dropped: _Ids,
        empty: _Ids,
        jammed: _Ids,
        waived: _Ids,
    ) -> None:
        self.rules, self.figures, self.kit = rules, figures, kit
        self.dropped, self.empty, self.jammed, self.waived = dropped, empty, jammed, waived
        self.weapon, self.armour = _ready_weapon(kit, dropped), _in_use(kit, dropped, "armour")
        worn = self.armour.effects(rules) if self.armour else ()
        carried = _dice_from_gear(kit, dropped, rules)
        self.effects = Effects((*figures.effects(rules, freshness), *worn, *carried))
        self.unconscious = bool(figures.may_faint and self.effects.suffers("Unconscious"))
        self.soaking = self.effects.unconditional.doing("soak")
        self.droppables = len(_droppable(kit, dropped))

    def with_tool(self, tool: FightItem) -> Effects:
        return self.effects.plus(tool.effects(self.rules))


_fighter_effects = lru_cache(maxsize=64)(FighterEffects)


class NightsFight(Fight[NightsFighter, NightsRules], frozen=True, kw_only=True):
    turn: int | None = None
    acted: tuple[int, ...] = ()  # this round, the one whose turn it is included
    opened: tuple[int, ...] = ()  # whose turn has begun this round, though it may be put off
    declaring: bool = True  # nobody has done anything yet this round
    tie: Tie | None = None
    # Format 1 had no Tie. It listed here whoever was felled in one and had yet to act.
    unfinished: tuple[int, ...] = ()
    darkness: int = 0  # this fight's change to the campaign's pool

    @property
    def darkness_points(self) -> int:
        return self.rules.darkness + self.darkness

    def acting_sheet(self, fighter: NightsFighter) -> NightsSheet:
        """Return the sheet that they roll from, which leaves out the harm of a tie under way."""
        return self.tie.sheets.get(fighter.id, fighter.sheet) if self.tie else fighter.sheet

    def as_target(self, target: NightsFighter, attacker: NightsFighter) -> NightsFighter:
        """Return the target as the attacker meets them: in a tie, where they were at its start."""
        tie = self.tie
        if tie and target.id in tie.stances and attacker.rank == tie.rank:
            return replace(target, **asdict(tie.stances[target.id]))
        return target

    def fighter_effects(self, fighter: NightsFighter) -> FighterEffects:
        sheet = self.acting_sheet(fighter) if self.tie else fighter.sheet
        return _fighter_effects(
            self.rules,
            sheet.figures,
            sheet.freshness(fighter.fresh, self.round) if sheet.hurts else (),
            fighter.kit,
            fighter.dropped,
            fighter.empty,
            fighter.jammed,
            fighter.waived,
        )

    def effects(self, fighter: NightsFighter, tool: FightItem | None = None) -> Effects:
        """Return the effects of the fighter's talents, wounds, armour, gear and any tool."""
        own = self.fighter_effects(fighter)
        return own.with_tool(tool) if tool else own.effects

    def able(self, fighter: NightsFighter) -> bool:
        if fighter.left or fighter.dead:
            return False
        sheet = self.tie.sheets.get(fighter.id, fighter.sheet) if self.tie else fighter.sheet
        if sheet.surely_able:
            return True
        is_out = sheet.broken or self.fighter_effects(fighter).unconscious
        return not is_out or fighter.id in self.unfinished

    def why_out(self, fighter: NightsFighter) -> str:
        """Say why the fighter cannot act, in words to follow their name, or return nothing."""
        if self.able(fighter):
            return ""
        if fighter.gone:
            return "is dead" if fighter.dead else fighter.how_left
        return "is unconscious" if self.fighter_effects(fighter).unconscious else "is broken"

    def yet_to_act(self, fighter: NightsFighter) -> bool:
        return fighter.id not in self.acted

    def at_once(self, one: NightsFighter, other: NightsFighter) -> bool:
        """Say whether it is the first fighter's turn, and the other acts at the same moment."""
        return self.turn == one.id and one.rank == other.rank and self.yet_to_act(other)

    def in_tie(self, fighter: NightsFighter) -> bool:
        """Say whether the fighter acts at the present moment, and shares it with somebody."""
        rank, surprised = fighter.rank, self.surprised if self.round == 1 else ()
        if fighter.id in surprised:
            return False
        if self.tie:
            return rank == self.tie.rank
        if self.turn is None or self.fighters[self.turn].rank != rank:
            return False
        for other in self.fighters:
            shares = other.rank == rank and other.id != fighter.id
            if (
                shares
                and other.id not in surprised
                and (other.id in self.acted or self.able(other))
            ):
                return True
        return False

    def tied_with(self, fighter: NightsFighter) -> list[NightsFighter]:
        """List the others who act at the same moment as the fighter, and have yet to."""
        rank, found = fighter.rank, []
        for other in self.fighters:
            shares = other.rank == rank and other.id != fighter.id
            if shares and other.id not in self.acted and self.able(other):
                found.append(other)
        return found


NightsScene = Scene[NightsFight, NightsFighter]


def without(ids: tuple[str, ...], gone: str) -> tuple[str, ...]:
    return tuple([each for each in ids if each != gone]) if gone in ids else ids


def actions_in_words(actions: int) -> str:
    words = ("no actions", "1 fast action", "1 slow or 2 fast actions", "a whole turn")
    return words[min(FULL, max(0, actions))]
