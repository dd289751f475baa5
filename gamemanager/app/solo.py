"""Rolling straight from the sheets, with no encounter."""

from collections.abc import Sequence
from random import Random

from gamemanager.app import history
from gamemanager.app.campaign import Campaign
from gamemanager.app.play import Action, Play, Trial
from gamemanager.core.commands import Join
from gamemanager.core.log import Line
from gamemanager.core.records import Character
from gamemanager.core.table import Table
from gamemanager.core.value import new_id


class Solo(Play):
    """A fight that never begins. Whatever a command does goes straight onto the sheets."""

    def __init__(
        self, campaign: Campaign, ruleset: str, people: Sequence[Character], chance: Random
    ) -> None:
        super().__init__(campaign, ruleset, chance)
        self.lines: list[Line] = []
        self._people = list(people)
        self._begin()

    def _begin(self) -> None:
        rules = self.campaign.rulebook.rules(self.ruleset)
        self.state = self.combat.fight(id=new_id(), name="", rules=rules)
        for person in self._people:
            self.state, _ = self.combat.resolve(Join(person, ""), self.state, Table())

    def _keep(self, action: Action, trial: Trial) -> None:
        if not trial.state:
            return
        campaign, rulebook = self.campaign, self.campaign.rulebook
        rules, told = self.combat.carry_over(trial.state, rulebook.rules(self.ruleset))
        settings, changed = rulebook.as_settings(self.ruleset, rules) if told else {}, {}
        for fighter in trial.state.fighters:
            live = campaign.get(fighter.record.id)
            if fighter.joined_as and isinstance(live, Character):
                record, changes = self.combat.write_back(trial.state, fighter, live)
                if changes:
                    changed[fighter.id] = history.chronicled(campaign, live, record)
                    told += changes
        if told:
            campaign.commit(told[0], changed.values(), settings=settings)
        self._people = [changed.get(n, person) for n, person in enumerate(self._people)]
        self.lines = trial.table.lines

    def _announce(self) -> None:
        if not self.action:
            self._begin()
        super()._announce()
