"""Rolls straight from the sheets, with no encounter."""

from collections.abc import Sequence
from random import Random

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight.play import AnsweredCommand, CommandProgress, CommandRunner
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.log import LogLine
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import new_id


class SheetRoll(CommandRunner):
    """Runs commands in a fight that never begins, and writes their results to the sheets."""

    def __init__(
        self, campaign: Campaign, ruleset: str, people: Sequence[Character], chance: Random
    ) -> None:
        super().__init__(campaign, ruleset, chance)
        self.lines: list[LogLine] = []
        self.written: list[str] = []  # what the last roll did to the sheets
        self._people = list(people)
        self._revision = campaign.revision
        self._begin()

    def _begin(self) -> None:
        rules = self.campaign.rulebook.rules(self.ruleset)
        self.state = self.combat.fight(id=new_id(), name="", rules=rules)
        for person in self._people:
            self.state, _ = self.combat.resolve(Join(person, ""), self.state, GameTable())

    def _keep(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        if not progress.state:
            return
        campaign, rulebook = self.campaign, self.campaign.rulebook
        rules, told = self.combat.carry_over(progress.state, rulebook.rules(self.ruleset))
        settings, changed = rulebook.as_settings(self.ruleset, rules) if told else {}, {}
        for fighter in progress.state.fighters:
            live = campaign.get(fighter.record.id)
            if fighter.joined_as and isinstance(live, Character):
                record, changes = self.combat.write_back(progress.state, fighter, live)
                if changes:
                    changed[fighter.id] = campaign_time.chronicled(campaign, live, record)
                    told += changes
        if told:
            campaign.commit(told[0], changed.values(), settings=settings)
        self._people = [changed.get(n, person) for n, person in enumerate(self._people)]
        self.lines, self.written, self._revision = progress.table.lines, told, campaign.revision

    def take_back(self) -> None:
        """Undoes the last roll's effect on the sheets."""
        campaign = self.campaign
        campaign.refresh()
        if campaign.revision != self._revision:
            raise Problem("The library has changed since. Use Undo in the main window.")
        campaign.undo()
        now = ((campaign.get(person.id), person) for person in self._people)
        self._people = [live if isinstance(live, Character) else person for live, person in now]
        self.lines, self.written = [], []
        self._announce()

    def _announce(self) -> None:
        if not self.action:
            self._begin()
        super()._announce()
