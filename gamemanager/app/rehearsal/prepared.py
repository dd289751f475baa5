"""Rehearses a prepared encounter, tries it with other rosters, and gives it the one chosen."""

from collections import Counter
from collections.abc import Callable, Sequence

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.fight import live_fight
from gamemanager.app.library import absences, encounter_goals, roster
from gamemanager.app.rehearsal import remembered
from gamemanager.app.rehearsal.simulation import Rehearsal, RehearsalTally
from gamemanager.app.rehearsal.variations import ChangedRehearsal, Foes, RosterChange
from gamemanager.app.rehearsal.verdict import in_brief, verdict
from gamemanager.core.combat.commands import Join
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.tactics import Orders
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character, Encounter, RosterEntry
from gamemanager.core.text import name_order
from gamemanager.core.value import replace

FOE_KINDS = ("monster", "npc")


class PreparedEncounter:
    """Reads an encounter afresh each time, since it can be edited while it is being rehearsed."""

    def __init__(self, campaign: Campaign, encounter_id: str) -> None:
        self._campaign, self._id = campaign, encounter_id

    @property
    def record(self) -> Encounter:
        now = self._campaign.get(self._id)
        if not isinstance(now, Encounter):
            raise Problem("This encounter has been deleted.")
        return now

    def rehearsal(self) -> Rehearsal:
        """Returns the encounter's fight as it would begin, with the orders that it has kept."""
        campaign, encounter = self._campaign, self.record
        state, _ = live_fight.opening_state(campaign, encounter)
        ruleset = campaign.rulebook.ruleset(encounter.ruleset)
        return Rehearsal(ruleset, state, remembered.orders_of(campaign, encounter))

    def basis(self) -> str:
        return remembered.basis(self._campaign, self.record)

    def has_changed_since(self, basis: str) -> bool:
        try:
            return basis != self.basis()
        except Problem:
            return True

    def listen(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Calls `changed` after every write to the campaign. Returns a function that stops that."""

        def listener(notice: object) -> None:
            changed()

        def stop() -> None:
            if listener in self._campaign.listeners:  # closing the campaign clears them
                self._campaign.listeners.remove(listener)

        self._campaign.listeners.append(listener)
        return stop

    def keep_orders(self, orders: dict[str, Orders]) -> None:
        remembered.keep_orders(self._campaign, self.record, orders)

    def keep_verdict(self, rehearsal: Rehearsal, tally: RehearsalTally, basis: str) -> None:
        """Remembers a result. `basis` is the encounter's when the rehearsal began."""
        saved = remembered.SavedVerdict(
            sentence=verdict(rehearsal, tally),
            brief=in_brief(rehearsal, tally),
            fights=tally.fights,
            basis=basis,
        )
        remembered.keep_verdict(self._campaign, self.record, saved)

    def foe_tags(self) -> list[str]:
        groups = (each for each in self._campaign.index.counts() if not each.trashed)
        tags = {tag for group in groups if group.kind in FOE_KINDS for tag in group.tags}
        return sorted(tags, key=name_order)

    def tagged_foes(self, base: Rehearsal, tag: str, side: str) -> list[Foes]:
        """Returns one of each living foe with that tag who could join that side, monsters first."""
        allies = {f.record.id for f in base.state.fighters if f.side == base.party}
        rows = [r for r in self._campaign.index.tagged(tag) if r.kind in FOE_KINDS]
        return [
            Foes(who.id, side, who.title, 1)
            for who in self._campaign.readable(sorted(rows, key=lambda row: row.kind != "monster"))
            if isinstance(who, Character)
            and not (who.dead or who.id in allies or base.ruleset.lacks_figures(who))
        ]

    def variants(self, base: Rehearsal, newcomers: Sequence[Foes] = ()) -> ChangedRehearsal:
        """Returns a function that sets the fight up with another roster.

        It works on a copy of all that it needs, so it may be called from another thread.
        """
        campaign, encounter, away = self._campaign, self.record, self._away()
        as_changed = {e.id: roster.character_of(campaign, e) for e in encounter.roster}
        in_library = {each.record: campaign.get(each.record) for each in newcomers}
        combat, began = base.ruleset.combat, base.state

        def changed(change: RosterChange) -> Rehearsal:
            edited, missing = _with_change(encounter, change, away), away.copy()
            state = combat.fight(
                id=began.id, name=began.name, rules=began.rules, variant=began.variant
            )
            for entry in edited.roster:
                number = entry.count - min(entry.count, missing[entry.record])
                missing[entry.record] -= entry.count - number
                who = as_changed.get(entry.id, in_library.get(entry.record))
                if number and isinstance(who, Character):
                    copies = sum(e.count for e in edited.roster if e.record == entry.record)
                    join = Join(
                        who,
                        entry.side,
                        str(number),
                        entry.grouped,
                        copies > 1,
                        arrives=entry.arrives,
                    )
                    state, _ = combat.resolve(join, state, GameTable())
            for command in encounter_goals.opening_commands(edited, state):
                state, _ = combat.resolve(command, state, GameTable())
            return base._replace(state=state)

        return changed

    def apply(self, change: RosterChange, basis: str) -> None:
        """Gives the encounter a proposed roster, as one undo step."""
        if basis != self.basis():
            raise Problem("The encounter has changed since it was balanced. Balance it again.")
        edited = _with_change(self.record, change, self._away())
        self._campaign.commit(self._undo_label, [edited])

    def undo_applying(self) -> None:
        """Takes back the roster that was applied, if that is still the campaign's last change."""
        campaign = self._campaign
        campaign.refresh()
        if campaign.undoable() != self._undo_label or self._id not in campaign.would_undo().records:
            raise Problem("The library has changed since. Edit › Undo goes back a step at a time.")
        campaign.undo()

    @property
    def _undo_label(self) -> str:
        return f"Balance {self.record.title}"

    def _away(self) -> Counter[str]:
        """Counts, by record, those of the roster who are driven off and so will not appear."""
        away = absences.current(self._campaign)
        return Counter(each.record for each in away if each.encounter == self._id)


def _with_change(encounter: Encounter, change: RosterChange, away: Counter[str]) -> Encounter:
    # Those who become fewer go first, to make room for the others.
    for foes in sorted(change, key=lambda foes: foes.number):
        others = [e for e in encounter.roster if (e.record, e.side) != foes.key]
        if len(others) == len(encounter.roster):
            new = RosterEntry(record=foes.record, side=foes.side, count=0)
            encounter = replace(encounter, roster=(*others, new))
        encounter = roster.with_number(encounter, *foes.key, foes.number + away[foes.record])
        lines = (
            replace(e, arrives=foes.arrives or e.arrives) if (e.record, e.side) == foes.key else e
            for e in encounter.roster
            if e.count or (e.record, e.side) != foes.key or e.changes
        )
        encounter = replace(encounter, roster=tuple(lines))
    return encounter
