"""Rolling for one character, straight from their sheet."""

from random import Random

from gamemanager.app.campaign import Campaign
from gamemanager.app.play import Action, Play, Trial
from gamemanager.core.commands import Join
from gamemanager.core.log import Line
from gamemanager.core.records import Character
from gamemanager.core.table import Table
from gamemanager.core.value import new_id


class Solo(Play):
    """A fight of one that never begins. Only what it does to the campaign's pools is kept."""

    def __init__(
        self, campaign: Campaign, ruleset: str, character: Character, chance: Random
    ) -> None:
        super().__init__(campaign, ruleset, chance)
        self.lines: list[Line] = []
        self._character = character
        self._begin()

    def _begin(self) -> None:
        rules = self.campaign.rulebook.rules(self.ruleset)
        empty = self.combat.fight(id=new_id(), name="", rules=rules)
        self.state, _ = self.combat.resolve(Join(self._character, ""), empty, Table())

    def _keep(self, action: Action, trial: Trial) -> None:
        if trial.state:
            rulebook = self.campaign.rulebook
            rules, changes = self.combat.carry_over(trial.state, rulebook.rules(self.ruleset))
            if changes:
                self.campaign.commit(changes[0], settings=rulebook.as_settings(self.ruleset, rules))
            self.lines = trial.table.lines

    def _announce(self) -> None:
        if not self.action:
            self._begin()
        super()._announce()
