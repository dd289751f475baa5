"""Rolls straight from the sheets, with no encounter."""

from collections.abc import Sequence
from random import Random

from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight.play import AnsweredCommand, CommandProgress, CommandRunner, combat_of
from gamemanager.app.journal import evenings
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.logs.log import LogLine, plain
from gamemanager.core.combat.rolls.prompts import DECLINE, ChoicePrompt, Picks
from gamemanager.core.combat.state import FightState
from gamemanager.core.errors import Problem
from gamemanager.core.records.gm_only_text import closed, marked
from gamemanager.core.records.record_types import Character, Evening, JournalEntry
from gamemanager.core.value import Value, new_id


def unbegun_fight(
    campaign: Campaign, ruleset: str, people: Sequence[Character], rules: Value | None = None
) -> FightState:
    """Returns a fight that these people have joined, under the campaign's rules or those given."""
    combat = combat_of(campaign, ruleset)
    rules = rules or campaign.rulebook.rules(campaign.rulebook.ruleset(ruleset))
    state = combat.fight(id=new_id(), name="", rules=rules)
    for person in people:
        state, _ = combat.resolve(Join(person, ""), state, GameTable())
    return state


class SheetWrites:
    """Gathers what some rolls do to the sheets and the rules, to be written with their entries."""

    def __init__(self, campaign: Campaign, ruleset: str) -> None:
        self._campaign, self._ruleset = campaign, campaign.rulebook.ruleset(ruleset)
        self.rules: Value = campaign.rulebook.rules(self._ruleset)
        self.changed: dict[str, Character] = {}  # by id
        self._has_new_rules = False
        self._gm_only: set[str] = set()  # changes to the rules' figures, and to all but agents

    def add(self, state: FightState) -> list[str]:
        """Takes in the fight that a roll has left, and returns what that changes, in words."""
        campaign, combat = self._campaign, self._ruleset.combat
        rules, told = combat.carry_over(state, self.rules)
        if told:
            self.rules, self._has_new_rules = rules, True
            self._gm_only.update(told)
        for fighter in state.fighters:
            live = self.changed.get(fighter.record.id) or campaign.get(fighter.record.id)
            if fighter.joined_as and isinstance(live, Character):
                record, changes = combat.write_back(state, fighter, live)
                if changes:
                    self.changed[live.id] = campaign_time.chronicled(campaign, live, record)
                    told += changes
                    self._gm_only.update(changes if live.kind != "agent" else ())
        return told

    def for_journal(self, told: list[str], is_public: bool) -> list[str]:
        """Returns what `add` told. For a public entry, what is the GM's alone is marked so."""
        return [marked(e) if is_public and e in self._gm_only else closed(e) for e in told]

    def commit(self, label: str, *entries: JournalEntry) -> Evening:
        """Writes it all as one undo step, and returns the evening that holds the entries."""
        campaign, rulebook = self._campaign, self._campaign.rulebook
        settings = rulebook.as_settings(self._ruleset, self.rules) if self._has_new_rules else {}
        evening = evenings.with_entries(campaign, *entries)
        campaign.commit(label, [*self.changed.values(), evening], settings=settings)
        return evening


class SheetRoll(CommandRunner):
    """Runs commands in a fight that never begins, and writes them to the journal and the sheets."""

    def __init__(
        self, campaign: Campaign, ruleset: str, people: Sequence[Character], chance: Random
    ) -> None:
        super().__init__(campaign, ruleset, chance)
        self.lines: list[LogLine] = []
        self.written: list[str] = []  # what the last roll did to the sheets
        self.offer: ChoicePrompt | None = None  # which the last roll was kept without
        self._offered: AnsweredCommand | None = None
        self._people = list(people)
        self._revision = campaign.revision
        self._begin()

    def _begin(self) -> None:
        self.state = unbegun_fight(self.campaign, self.ruleset.key, self._people)

    def _keep(self, action: AnsweredCommand, progress: CommandProgress) -> None:
        if not progress.state:
            return
        campaign, lines = self.campaign, progress.table.lines
        writes = SheetWrites(campaign, self.ruleset.key)
        told, roller = writes.add(progress.state), self._people[0]
        is_public = roller.kind == "agent"
        said = (closed(plain(line)) for line in lines)
        text = "\n".join((*said, *writes.for_journal(told, is_public)))
        concerned = dict.fromkeys((roller.id, *writes.changed))
        entry = evenings.entry(campaign, "check", text, concerned, is_public)
        writes.commit(told[0] if told else f"Roll for {roller.title}", entry)
        self._people = [writes.changed.get(person.id, person) for person in self._people]
        self.lines, self.written, self._revision = lines, told, campaign.revision

    @property
    def is_latest(self) -> bool:
        """Whether the last roll is still the campaign's latest change."""
        return self.campaign.revision == self._revision

    def decline_offer(self) -> None:
        """Keeps a roll that waits only on an offer, such as a prayer, which can be reopened."""
        action, prompt = self.action, self.waiting.prompt if self.waiting else None
        self.offer = self._offered = None
        if isinstance(prompt, ChoicePrompt) and any(o.key == DECLINE for o in prompt.options):
            self.answer(Picks((DECLINE,)))
            self.offer, self._offered = prompt, action

    def reopen_offer(self) -> None:
        """Takes the last roll back to its offer, with the same dice."""
        action = self._offered
        assert action
        self.take_back()
        self.offer = self._offered = None
        self._run(action)

    def take_back(self) -> None:
        """Takes the last roll out of the journal, and undoes its effect on the sheets."""
        campaign = self.campaign
        campaign.refresh()
        if not self.is_latest:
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
