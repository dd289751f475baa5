"""Defines the state of a fight, and the parts that a rule system supplies to run one.

The rule systems share no hit points, initiative or current turn, so none of those is here.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import (
    Any,
    ClassVar,
    Generic,
    Literal,
    NamedTuple,
    Protocol,
    Self,
    TypeVar,
    cast,
    runtime_checkable,
)

from gamemanager.core.combat.correction import Correction
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.goal_progress import FightGoals
from gamemanager.core.combat.item_rules import ItemOrigin, ItemRules, LooseItem
from gamemanager.core.combat.logs.log import LogLine
from gamemanager.core.combat.rolls.modifiers import Offer
from gamemanager.core.errors import Refusal
from gamemanager.core.records.goals import Goal
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value, replace, replace_named


class Condition(Value, frozen=True):
    name: str
    value: int = 0  # on the rolls that they make
    unit: str = ""  # in place of a number, in the rule system's own terms
    until: Literal["removed", "rounds", "start", "end"] = "removed"
    rounds: int = 1  # the one under way included
    of: int = 0  # whose turn it starts or ends with
    against: int = 0  # on the attacks that are made on them
    against_unit: str = ""


WayOut = Literal["", "fled", "surrendered", "captured", "carried off", "dragged off"]
PRISONERS: tuple[WayOut, ...] = ("surrendered", "captured")


class Combatant(Value, frozen=True, kw_only=True):
    id: int  # its place in Fight.fighters, which nobody is ever removed from
    name: str
    side: str
    group: str = ""
    record: Character  # this fight's own copy
    joined_as: Character | None = None  # None for a template, which is never written back
    left: bool = False
    arrives: int = 0  # the round that a reinforcement is due in; until then it counts as left
    hidden: bool = False  # from the players
    conditions: tuple[Condition, ...] = ()
    seen_as: str = ""  # the players' name for them, until they are revealed
    way_out: WayOut = ""  # how they left, if they are still listed
    specials_used: tuple[
        tuple[str, int], ...
    ] = ()  # each use of a special action: its id and round

    @property
    def how_left(self) -> str:
        """Says how they come to be out of the fight, in words to follow their name."""
        if self.way_out in ("", "fled", "surrendered"):
            return "has not arrived" if self.arrives else f"has {self.way_out or 'left the fight'}"
        return f"has been {self.way_out}"

    @property
    def gone(self) -> bool:
        """Says whether they are no longer there to be attacked. Each rule system adds reasons."""
        return self.left

    def as_record(self) -> Character:
        """Returns this fight's copy of the record, with all that has happened to it so far."""
        raise NotImplementedError

    def with_record(self, record: Character) -> Self:
        raise NotImplementedError


F = TypeVar("F", bound=Combatant)
R = TypeVar("R", bound=Value)
F_co = TypeVar("F_co", bound=Combatant, covariant=True)
R_co = TypeVar("R_co", bound=Value, covariant=True)


class Fight(Value, Generic[F_co, R_co], frozen=True, kw_only=True):
    id: str
    name: str
    rules: R_co  # as they stood when the fight began
    variant: str = ""
    fighters: tuple[F_co, ...] = ()
    round: int = 0
    over: bool = False
    serial: int = 0  # how many ids have been given out, to wounds and the like
    goals: FightGoals | None = None
    surprised: tuple[int, ...] = ()  # in round 1
    carried: dict[int, int] = {}  # by whoever carries them
    ground: tuple[LooseItem, ...] = ()
    origins: dict[str, ItemOrigin] = {}  # by the id that an item was given when it changed hands
    drawn_rows: tuple[tuple[str, int], ...] = ()  # of tables without repeats: each one's id and row
    ranges: dict[str, str] = {}  # by pair of combatants; see `positions`

    @property
    def moment(self) -> str:
        """Names the fight and round for the note on a wound. A roll from a sheet has neither."""
        return f"{self.name}, round {self.round}" if self.round else self.name

    @property
    def present(self) -> list[F_co]:
        return [fighter for fighter in self.fighters if not fighter.left]


# A fight under any rule system, showing only the fields that they all share.
FightState = Fight[Combatant, Value]
S = TypeVar("S", bound=FightState)


HURT = "Hurt"  # all that the players are told of a foe's wounds, however many it has


class Badge(NamedTuple):
    """A short label beside a name. The players see all of their own agents' badges."""

    text: str
    tone: str = "muted"  # or good, warning, bad
    players_see: str = ""  # what they read in its place on anybody else; if empty, it is not shown

    @classmethod
    def public(cls, text: str, tone: str = "muted") -> "Badge":
        """Makes a badge that the players see word for word, even on a foe."""
        return cls(text, tone, players_see=text)


class TrackerRow(NamedTuple):
    """Describes one combatant as the turn tracker lists it."""

    id: int
    rank: str
    line: str
    badges: tuple[Badge, ...] = ()
    acting: bool = False
    out: bool = False
    acted_early: bool = False  # its turn this round is used, though its place has not come


class Scene(Generic[S, F]):
    """Holds one command's working copy of a fight. Nothing outside the command sees it change.

    Change a combatant with `scene.put(replace(scene[who], prone=True))`, and the fight itself with
    `scene.state = replace(scene.state, over=True)`. mypy checks the fields given to `replace`.
    Work out beforehand any value that itself changes the scene, such as a fresh id.
    """

    def __init__(self, combat: "CombatRules[S, F]", state: S, table: GameTable) -> None:
        self.combat = combat
        self.state = state
        self.table = table
        self.say = table.say
        self.forbid = table.forbid
        self.watched = table.watched

    def __getitem__(self, who: int) -> F:
        return self.state.fighters[who]  # type: ignore[return-value]  # the fighters of an S are F

    def put(self, fighter: F) -> None:
        fighters = [*self.state.fighters]
        fighters[fighter.id] = fighter
        self.state = replace(self.state, fighters=tuple(fighters))

    def put_all(self, changed: Iterable[F]) -> None:
        fighters = [*self.state.fighters]
        for fighter in changed:
            fighters[fighter.id] = fighter
        self.state = replace(self.state, fighters=tuple(fighters))

    def fresh_ids(self, count: int) -> list[str]:
        state, ids = self.state, []
        for serial in range(state.serial + 1, state.serial + 1 + count):
            ids.append(f"{state.id}/{serial}")
        self.state = replace(state, serial=state.serial + count)
        return ids

    def fresh_id(self) -> str:
        return self.fresh_ids(1)[0]


NeutralScene = Scene[FightState, Combatant]


@runtime_checkable
class HasActor(Protocol):
    """Matches a command that one combatant makes."""

    @property
    def actor(self) -> int: ...


@runtime_checkable
class HasTarget(Protocol):
    """Matches a command that is aimed at exactly one combatant."""

    @property
    def target(self) -> int: ...


class Command(Value, frozen=True, tag=True):
    """Describes something done in a fight. All of its dice and choices come from the table.

    Commands are stored, so each one spells out its `tag`, which stays when the class is renamed.
    The scene and the state are left open here so that each command can name its own system's types.
    """

    passes_turn: ClassVar[bool] = False  # it is made in order to give the turn to somebody else

    def resolve(self, scene: Scene[Any, Any]) -> None:
        raise NotImplementedError

    def offers(self, state: Any) -> Iterable[Offer]:
        """Lists the modifiers that its rolls would use, for the GM to switch and add to."""
        return ()

    def outlook(self, state: Any) -> tuple[str, str]:
        """Returns a headline and a remark that say what is about to be rolled."""
        return "", ""

    @property
    def actor_id(self) -> int | None:
        """Returns who makes the command, or None if it is the GM's own."""
        return self.actor if isinstance(self, HasActor) else None

    @property
    def target_id(self) -> int | None:
        """Returns the command's one target, or None if it takes none or a list of them."""
        return self.target if isinstance(self, HasTarget) else None

    @property
    def aims(self) -> tuple[int, ...]:
        """Returns the ids of everyone whom it is aimed at."""
        target = self.target_id
        return () if target is None else (target,)

    def aimed_at(self, who: int) -> Self:
        """Returns the command aimed at somebody else. One aimed at several is unchanged."""
        return self if self.target_id is None else replace_named(self, {"target": who})

    def repeated_by(self, who: int, state: Any) -> Self:
        """Returns the same attack, as the next member of a group would make it now."""
        return replace_named(self, {"actor": who})


class RefusalWithRemedy(Refusal):
    """The rules forbid this for now, and a command is offered that leads to its being allowed."""

    def __init__(self, reason: str, label: str, remedy: Command) -> None:
        super().__init__(reason)
        self.label, self.remedy = label, remedy


class FightUpgrade(NamedTuple):
    """Takes a stored fight to its next version. Each function is given plain dicts and lists."""

    state: Callable[[dict[str, Any]], dict[str, Any]]
    command: Callable[[dict[str, Any]], dict[str, Any]] = lambda command: command


@dataclass(frozen=True)
class GoalRules(Generic[S, F]):
    """Holds what a rule system supplies so that goals and ways out work under it."""

    after_command: Callable[[Scene[S, F]], None]  # only if there are goals, or anybody is carried
    work: Callable[[S, int, Goal], Command]  # that combatant's check for a task
    # Pays for lifting or dragging somebody. Returns whether nobody has stopped them.
    spend_action: Callable[[Scene[S, F], int], bool]
    is_dead: Callable[[F], bool]
    is_away: Callable[[F], bool] = lambda fighter: False  # by the system's own kind of flight
    why_held: Callable[[S, F], str] = lambda state, fighter: ""  # in words to follow their name
    task_skills: Callable[[S], Sequence[str]] = lambda state: ()  # none, if any can be typed
    has_turns: bool = True  # without them, a round is over as soon as it is rolled
    surprise: Callable[[Scene[S, F], int, bool], None] = lambda scene, who, surprised: None
    surprise_means: str = "They take no turn in round 1 (house)."

    def rounds_played(self, state: S) -> int:
        return max(0, state.round - self.has_turns)

    def has_got_away(self, fighter: F) -> bool:
        if fighter.way_out:
            return fighter.way_out not in PRISONERS
        return self.is_away(fighter)


@dataclass(frozen=True)
class PositionRules(Generic[S, F]):
    """Holds what a rule system supplies so that the GM can set cover and range."""

    ranges: tuple[str, ...]  # the nearest first
    usual_range: str
    minds_range: Callable[[S, F], bool]  # whether it changes the attack that they would make
    covers: Callable[[S], Sequence[str]]
    cover_of: Callable[[F], str]
    with_cover: Callable[[S, F, str], F]


@dataclass(frozen=True)
class CombatRules(Generic[S, F]):
    fight: type[S]
    commands: tuple[type[Command], ...]
    enlist: Callable[[Combatant], F]
    arrive: Callable[[Scene[S, F], list[int]], None]  # newcomers, once the fight is under way
    advance: Callable[[Scene[S, F]], None]  # the next turn, or round
    settle: Callable[[Scene[S, F]], None]  # after every command
    conclude: Callable[[Scene[S, F]], None]
    is_standing: Callable[[S, F], bool]  # a side with nobody standing or on the way has lost
    standings: Callable[[S], list[TrackerRow]]
    particulars: Callable[[S, F], dict[str, str]]  # every correctable value, in words
    write_back: Callable[[S, F, Character], tuple[Character, list[str]]]
    corrections: Callable[[S, F], list[Correction]]  # to a sheet, besides what is written back
    goals: GoalRules[S, F]
    items: ItemRules[Scene[S, F], S, F]
    corrected: Callable[[Scene[S, F], F], None] = lambda scene, before: None  # given it as it was
    # What a fight does to the campaign's own pools, which are kept among its rules.
    carry_over: Callable[[S, Any], tuple[Any, list[str]]] = lambda state, rules: (rules, [])
    away: Callable[[F], int] = lambda fighter: 0  # minutes that it has been driven off for
    headline: Callable[[S], str] = lambda state: ""
    positions: PositionRules[S, F] | None = None
    # While some who act at once have yet to do so, no side has finally won, lost or fled.
    mid_moment: Callable[[S], bool] = lambda state: False
    # A new field with a default needs none. Any other change to what is stored adds one.
    upgrades: tuple[FightUpgrade, ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.upgrades)

    def fighters(self, state: S) -> tuple[F, ...]:
        """Returns the fight's combatants, typed as this rule system's own."""
        return state.fighters  # type: ignore[return-value]  # the fighters of an S are F

    def neutral(self) -> "NeutralCombatRules":
        """Returns these rules typed for code that must work under every rule system.

        That is sound as long as they are only given fights that they made themselves.
        """
        return cast("NeutralCombatRules", self)

    def resolve(
        self, command: Command, state: S, table: GameTable
    ) -> tuple[S, tuple[LogLine, ...]]:
        return self.play(command, Scene(self, state, table)), tuple(table.lines)

    def play(self, command: Command, scene: Scene[S, F]) -> S:
        command.resolve(scene)
        if scene.state.round and not scene.state.over:
            self.settle(scene)
        if scene.state.goals or scene.state.carried:
            self.goals.after_command(scene)
        return scene.state


NeutralCombatRules = CombatRules[FightState, Combatant]
