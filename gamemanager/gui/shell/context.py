"""Defines what a rule system's screens supply, and the context that every screen is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.core.combat.state import Command, R
from gamemanager.core.elapsed_time import ElapsedTime
from gamemanager.core.records.record_types import Character, Item
from gamemanager.core.ruleset import Ruleset
from gamemanager.gui.bound import Bound
from gamemanager.gui.preferences import Preferences

if TYPE_CHECKING:  # fights are not needed to start
    from gamemanager.app.fight.live_fight import LiveFight
    from gamemanager.app.fight.play import CommandRunner
    from gamemanager.app.notebook.exhibits import Exhibit
    from gamemanager.core.combat.own_rolls import OwnRollRules
    from gamemanager.gui.shell.action_page import ActionPage, RunCommand
    from gamemanager.gui.shell.making_plan import MakingPlan


class RulePage(NamedTuple):
    title: str
    about: str
    parts: tuple[str, ...]  # the fields of the rules that it edits, and that Reset restores
    build: Callable[[Bound[Any]], QWidget]
    house: bool = True
    # For a page that edits something other than the rules: that thing, and it as it was shipped.
    subject: Callable[["Context"], Bound[Any]] | None = None
    reset: Callable[["Context", Any], Any] | None = None


class Debrief(NamedTuple):
    """Describes an extra question that the aftermath asks about each agent."""

    blank: Any
    form: Callable[["Context", Character, Bound[Any]], QWidget]
    apply: Callable[["Context", Any, Character], Character]
    is_in_use: Callable[[Character], bool]  # it is then asked after other systems' fights too


class ReusedForm(NamedTuple):
    """Describes a form that comes up turn after turn, and so is built only once.

    `build` is given the command, and a function that returns the `facts` of whichever move it is
    now showing. Whatever it takes from either, it must watch.
    """

    build: Callable[[Bound[Any], Callable[[], Any]], QWidget]
    facts: Any


class MoveKind(Enum):
    """Lists one rule system's moves, each as its id, its title and any key that it is shipped with.

    Users' shortcuts are saved under the id, so it must never change. Only a move that is shipped
    with a key can be given another.
    """

    def __init__(self, move_id: str, title: str, key: str = "") -> None:
        if any(other.id == move_id for other in type(self)):
            raise ValueError(f"Two moves have the id {move_id}.")
        self.id: str = move_id
        self.title, self.key = title, key


class Move(NamedTuple):
    """Describes something that a combatant can do now. Its form edits the command beforehand."""

    kind: MoveKind
    verb: str
    command: Command  # the likely choice
    form: ReusedForm | Callable[[Bound[Any]], QWidget | None] = lambda command: None
    rolls: bool = True
    hostile: bool = True  # any target that it has is a foe
    title: str = ""  # this and the digit are for a move that the GM has made up
    digit: str = ""  # its key; with Alt, while a form has numbered choices of its own
    at_once: bool = False  # it has no target to choose, so its key makes it
    rare: bool = False  # among many moves, it is listed under Other


class PlaySheet(NamedTuple):
    """Holds what a rule system is given to build a player's sheet from."""

    context: "Context"
    character: Bound[Character]
    fight: Bound[Any]  # of the character and a stand-in, as the next roll would find it
    roll: Callable[[str, Command], None]  # given a title for the result


class PlayColumns(NamedTuple):
    left: list[QWidget]
    right: list[QWidget]


class PlayerScreens(NamedTuple):
    rules: "OwnRollRules"
    columns: Callable[[PlaySheet], PlayColumns]


@dataclass(frozen=True)
class SystemScreens:
    ruleset: Ruleset[Any]
    player: PlayerScreens
    item_panel: Callable[["Context", Bound[Item]], QWidget | None] | None = None
    character_tab: Callable[["Context", Bound[Character]], QWidget] | None = None
    rerolls: Mapping[str, Callable[["Context", Character], Character]] = field(default_factory=dict)
    age_band: Callable[["Context", int], str] = lambda context, age: ""
    rule_pages: tuple[RulePage, ...] = ()
    making: "Callable[[Context], MakingPlan] | None" = None  # the steps of a new character
    # Given the fight, who acts and whom they are likely to go for.
    moves: Callable[[Any, int, int], list[Move]] = lambda state, actor, target: []
    move_kinds: tuple[MoveKind, ...] = ()  # every move that `moves` can return
    # For rolling from a sheet: given a fight of its owner, and then a target that stands in.
    sheet_moves: Callable[[Any], list[Move]] = lambda state: []
    # For a click on a skill: given its name, and a fight of its owner.
    skill_move: Callable[[str, Any], Move] | None = None
    units: tuple[str, ...] = ()  # what a condition can give besides a number
    status: Callable[[Bound[Any]], QWidget] | None = None  # corrects what only a fight keeps
    turn_line: Callable[[Any, int], str] = lambda state, actor: ""
    # For the questions that are this system's own. It is given the play that is waiting.
    prompt_page: "Callable[[Context, CommandRunner], ActionPage] | None" = None
    # For a system with no turns, in place of moves: one page that stays up.
    round_page: "Callable[[Context, LiveFight, RunCommand], ActionPage] | None" = None
    next_name: str = "Next turn"
    debrief: Debrief | None = None
    # Given a peril's key, and a fight of the patient followed by those who could help.
    treatment: Callable[[str, Any], Move] | None = None
    reorder: Callable[[int, int], Command] | None = None

    @property
    def keys(self) -> dict[str, str]:
        """Maps the id of each move that is shipped with a key to that key."""
        return {kind.id: kind.key for kind in self.move_kinds if kind.key}


class PlayersScreenCalls(Protocol):
    """Lists what any widget can ask of the campaign's one players' screen."""

    def show(self, exhibit: "Exhibit") -> None:
        """Shows it, opening the screen if need be. A Problem says why it cannot be shown."""

    def preview(self, parent: QWidget, exhibit: "Exhibit") -> None:
        """Shows the GM what the players would see, with a button that shows it to them."""

    def open(self, fight: "LiveFight | None" = None) -> None:
        """Opens the screen. If a fight is given, that replaces whatever is on it."""

    def toggle_blank(self) -> None: ...

    def stop_showing(self) -> None: ...

    def attach(self, window: QWidget, fight: "LiveFight | None" = None) -> None:
        """Gives the main window, or a fight's, the screen's controls whenever it is open."""

    def detach(self, window: QWidget) -> None: ...


@dataclass
class TimePassed:
    """Remembers the last use of Pass time, for as long as the campaign is open."""

    unit: str = "days"
    until: int = 0  # on the campaign's clock
    rest: ElapsedTime | None = None  # what was left when it stopped there


@dataclass(frozen=True)
class Context:
    campaign: Campaign
    load_systems: Callable[[], tuple[SystemScreens, ...]]
    preferences: Preferences
    chance: Random
    open_campaign: Callable[[Path], None]  # in place of this one
    move_to: Callable[[Path], None]  # the same, for a copy that has its unsaved edits
    open_record: Callable[[str], None]  # by its id, in the main window, which comes to the front
    open_section: Callable[[str], None]  # the same, for one of the sidebar's sections
    open_fight: Callable[[str], None]  # by the run's id, in a window of its own
    players: PlayersScreenCalls
    time_passed: TimePassed = field(default_factory=TimePassed)
    is_for_a_player: bool = False  # the campaign is the small one that holds their own character
    # Leaves the campaign for the player's window, which opens any sheet that is given.
    become_a_player: Callable[[Path | None], None] = lambda sheet: None

    @property
    def systems(self) -> tuple[SystemScreens, ...]:
        return self.load_systems()

    def rules(self, ruleset: Ruleset[R]) -> R:
        return self.campaign.rulebook.rules(ruleset)

    @property
    def shown(self) -> list[SystemScreens]:
        return [s for s in self.systems if s.ruleset.key not in self.campaign.rulebook.hidden]

    @property
    def shows_odds(self) -> bool:
        return self.preferences.get("odds", True)

    def system(self, key: str) -> SystemScreens:
        return next(system for system in self.systems if system.ruleset.key == key)
