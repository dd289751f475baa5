"""Makes a player's rolls, and writes them to their sheet and their log."""

import time
from random import Random
from typing import Any, Protocol, runtime_checkable

import msgspec

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight.play import AnsweredCommand, CommandProgress
from gamemanager.app.fight.sheet_roll import SheetRoll, unbegun_fight
from gamemanager.app.journal import evenings
from gamemanager.app.player import own_log
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.own_rolls import PLAYER, OwnRollRules
from gamemanager.core.combat.rolls.modifiers import Adjustments, Offer
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks
from gamemanager.core.combat.state import Combatant, Command, FightState
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import closed
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import Value, document, replace, replace_named

UNENDED_FIGHT = "unended_fight"
_STAND_IN = Character(name="the target", kind="npc")


class UnendedFight(Value, frozen=True):
    """Holds what a fight has done to a player's character that no sheet has a place for."""

    id: str
    ruleset: str
    serial: int
    at: int  # in seconds since 1970
    fighter: dict[str, Any]


@runtime_checkable
class _Adjustable(Protocol):
    @property
    def adjust(self) -> Adjustments: ...


class _KeptDice(Random):
    """Remembers the faces that it rolls, and after `rewind` shows them again before any others."""

    def __init__(self, chance: Random) -> None:
        super().__init__()
        self._chance = chance
        self._faces: dict[int, list[int]] = {}  # by the die's sides
        self._shown: dict[int, int] = {}

    def forget(self) -> None:
        self._faces, self._shown = {}, {}

    def rewind(self) -> None:
        self._shown = {}

    def randint(self, a: int, b: int) -> int:
        faces, place = self._faces.setdefault(b, []), self._shown.get(b, 0)
        if place == len(faces):
            faces.append(self._chance.randint(a, b))
        self._shown[b] = place + 1
        return faces[place]


class OwnRoll(SheetRoll):
    """Runs commands in a fight of the character and a stand-in for whoever they attack."""

    def __init__(
        self, campaign: Campaign, ruleset: str, who: Character, own: OwnRollRules, chance: Random
    ) -> None:
        self.own, self._dice = own, _KeptDice(chance)
        self.title = ""
        self.offers: list[Offer] = []  # of the last roll, as they were before it
        self.by_hand = False  # the player rolls real dice, and types them in
        self.is_rolling = False  # the campaign is being written, and the result is not yet here
        self._command: Command | None = None
        self._has_chosen = False  # something, such as a prayer, since the dice were rolled
        super().__init__(campaign, ruleset, [who], self._dice)
        self.know(own.commands)

    @property
    def in_a_fight(self) -> bool:
        """Whether something holds that only the end of the fight will clear."""
        return bool(self._unsheeted(self.state.fighters[PLAYER]))

    @property
    def adjust(self) -> Adjustments | None:
        """The last roll's modifiers, for as long as they can still be changed."""
        can_change = self.lines and self.offers and self.is_latest and not self._has_chosen
        command = self._command
        return command.adjust if can_change and isinstance(command, _Adjustable) else None

    @property
    def is_taking_harm(self) -> bool:
        return isinstance(self._command, self.own.harm)

    def roll(self, title: str, command: Command) -> None:
        """Makes a roll. One that only waits on an offer, such as a prayer, is kept without it."""
        self.follow_sheet()
        if problem := self.objection(command):
            raise problem
        self._dice.forget()
        self._make(title, command)

    def change_modifiers(self, adjust: Adjustments) -> None:
        """Makes the last roll again with other modifiers. Dice that have been rolled stay."""
        assert self._command
        command = replace_named(self._command, {"adjust": adjust})
        self.take_back()
        self._dice.rewind()
        try:
            self._remake(command)
        except Problem:
            self._remake(self._command)
            raise

    def _remake(self, command: Command) -> None:
        if problem := self.objection(command):
            raise problem
        self._make(self.title, command)

    def _make(self, title: str, command: Command) -> None:
        self.title, self._command = title, command
        self.offers, self.lines = list(command.offers(self.state)), []
        self.offer = None
        self.do(command, self.by_hand)
        self.decline_offer()
        if self.offer and self.waiting:  # there are several offers, so each is asked in turn
            self.offer = None
            self.back()
        self._announce()

    def follow_sheet(self) -> None:
        """Takes in any edit to the sheet, unless a roll is waiting for an answer."""
        if not self.action:
            self._begin()

    def _begin(self) -> None:
        campaign, key = self.campaign, self.ruleset.key
        if isinstance(live := campaign.get(self._people[0].id), Character):
            self._people = [live]
        self.state = state = unbegun_fight(campaign, key, [*self._people, _STAND_IN])
        kept = campaign.setting(UNENDED_FIGHT, UnendedFight)
        if not kept or kept.ruleset != key:
            return
        me, foe = state.fighters
        if kept.fighter:
            me = msgspec.convert(document(me) | kept.fighter, type(me))
        if kept.fighter or time.time() - kept.at < evenings.IDLE_SECONDS:
            self.state = replace(state, id=kept.id, serial=kept.serial, fighters=(me, foe))

    def _unsheeted(self, fighter: Combatant) -> dict[str, Any]:
        rested = unbegun_fight(self.campaign, self.ruleset.key, [fighter.as_record()]).fighters[0]
        changed = (n for n in self.own.kept if getattr(fighter, n) != getattr(rested, n))
        return {name: msgspec.to_builtins(getattr(fighter, name)) for name in changed}

    def _unended(self, state: FightState) -> UnendedFight | None:
        fighter = self._unsheeted(state.fighters[PLAYER])
        if state.over or not (fighter or state.serial):
            return None
        return UnendedFight(state.id, self.ruleset.key, state.serial, int(time.time()), fighter)

    def _keep(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        """Writes the roll. The GM's pools, such as Darkness, are left for the GM to count."""
        if not (state := progress.state):
            return
        campaign, live = self.campaign, self._people[0]
        if isinstance(stored := campaign.get(live.id), Character):
            live = stored
        record, told = self.combat.write_back(state, state.fighters[PLAYER], live)
        lines = [line for line in progress.table.lines if line.tone != "heading"]
        text = closed("\n".join(map(plain, own_log.summary(self.title, lines))))
        evening = evenings.with_entries(
            campaign, evenings.entry(campaign, "check", text, [live.id])
        )
        changed = [campaign_time.chronicled(campaign, live, record)] if told else []
        settings = {UNENDED_FIGHT: self._unended(state)}
        self.is_rolling = True
        try:
            campaign.commit(self.title, [*changed, evening], settings=settings)
        finally:
            self.is_rolling = False
        picks = [each.keys for each in action.answers if isinstance(each, Picks)]
        self._has_chosen = picks not in ([], [(DECLINE,)])
        self.lines, self.written, self._revision = lines, told, campaign.revision
