"""Provides the commands for the chosen records, which the menus and the selection page offer."""

from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import Enum
from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party, record_edits, roster, search
from gamemanager.core.records.kinds import FIGHTING_KINDS
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.core.text import counted, listed, name_order
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.bulk_progress import bulk_progress
from gamemanager.gui.widgets.basics import Callback, banner_of
from gamemanager.gui.widgets.dialogs import ask_text
from gamemanager.gui.widgets.progress import ProgressPanel

MOST_TAGS = 24


class RecordCommand(Enum):
    """Lists what can be done to the chosen records, each as its action id and its title."""

    CHECK = "record.check", "Ask for a check…"
    DUPLICATE = "record.duplicate", "Duplicate"
    ADD_TAG = "record.add_tag", "Add a tag…"
    REMOVE_TAG = "record.remove_tag", "Remove a tag…"
    JOIN_PARTY = "record.join_party", "Add to the party"
    LEAVE_PARTY = "record.leave_party", "Take out of the party"
    RESET = "record.reset", "Reset to the built-in"
    TRASH = "record.trash", "Move to the trash"
    RESTORE = "record.restore", "Restore"
    PURGE = "record.purge", "Delete for good"

    def __init__(self, action_id: str, title: str) -> None:
        self.id, self.title = action_id, title


class RecordSelection(NamedTuple):
    window: QWidget
    campaign: Campaign
    ids: list[str]
    go_to: Callable[[list[str]], None]

    def callbacks(self) -> dict[RecordCommand, Callback | None]:
        """Returns the function for each command, or None for a command that does not apply."""
        campaign, ids = self.campaign, self.ids
        rows = [campaign.index[each] for each in ids]
        trashed = any(row.trashed for row in rows)
        live = bool(rows) and not trashed
        lost = len(rows) == 1 and not campaign.get(ids[0])
        live = live and not lost
        built_in = live and record_edits.any_built_in(campaign, ids)
        may_join = live and len(ids) <= party.LARGEST_PARTY and self.can_fight
        members = set(party.member_ids(campaign)) if may_join else set()
        callbacks: dict[RecordCommand, tuple[bool, Callback]] = {
            RecordCommand.CHECK: (may_join, self._ask_for_check),
            RecordCommand.DUPLICATE: (live, self._duplicate),
            RecordCommand.ADD_TAG: (live, partial(self._tag, "Add", True)),
            RecordCommand.REMOVE_TAG: (
                live and any(r.tags for r in rows),
                partial(self._tag, "Remove", False),
            ),
            RecordCommand.JOIN_PARTY: (
                may_join and not members.issuperset(ids),
                partial(party.add, campaign, ids),
            ),
            RecordCommand.LEAVE_PARTY: (
                not members.isdisjoint(ids),
                partial(party.remove, campaign, ids),
            ),
            RecordCommand.RESET: (built_in, self._reset),
            RecordCommand.TRASH: (live, partial(self._trash, True)),
            RecordCommand.RESTORE: (trashed, partial(self._trash, False)),
            RecordCommand.PURGE: (trashed or lost, self._purge),
        }
        return {
            command: callback if applies else None
            for command, (applies, callback) in callbacks.items()
        }

    @property
    def can_fight(self) -> bool:
        rows = [self.campaign.index[each] for each in self.ids]
        return bool(rows) and all(r.kind in FIGHTING_KINDS and not r.trashed for r in rows)

    def encounters(self) -> list[tuple[str, Callback | None]]:
        rows = search.in_order(self.campaign.index.of_kinds(["encounter"]), "Last changed")
        choices = [(row.name, row.id) for row in rows[:20]] + [("A new encounter", "")]
        return [
            (name, partial(self._enlist, key) if self.can_fight else None) for name, key in choices
        ]

    def _enlist(self, encounter_id: str) -> None:
        campaign = self.campaign
        encounter = campaign.get(encounter_id) or record_edits.blank(campaign, "encounter")
        assert isinstance(encounter, Encounter)
        people = [c for c in campaign.read_many(self.ids) if isinstance(c, Character)]
        if not encounter_id and set(self.ids).isdisjoint(party.member_ids(campaign)):
            encounter = roster.with_party(campaign, encounter)
        for person in people:
            encounter = roster.add(encounter, person)
        campaign.commit(f"Add to {encounter.title}", [encounter])
        if not encounter_id:
            self.go_to([encounter.id])
        who = listed(p.title for p in people) if len(people) < 4 else counted(len(people), "record")
        warnings = [w for person in people for w in campaign.rulebook.summary(person).warnings]
        ruleset = campaign.rulebook.ruleset(encounter.ruleset)
        rules = campaign.rulebook.rules(ruleset)
        warnings += [w for person in people for w in ruleset.gear_warnings(person, rules)]
        if banner := banner_of(self.window):
            told = " ".join((f"Added {who} to {encounter.title}.", *warnings))
            show = {"Open it": partial(self.go_to, [encounter.id])} if encounter_id else {}
            banner.tell(told, "bad" if warnings else "good", show)

    def _ask_for_check(self) -> None:
        from gamemanager.gui.checks.check_form import ask_for_check  # not needed to start

        window = self.window.window()
        assert isinstance(window, BaseWindow)
        ask_for_check(window, window.context, self.ids)

    def _progress(self, doing: str) -> AbstractContextManager[ProgressPanel]:
        return bulk_progress(self.window, self.campaign, doing)

    def _reset(self) -> None:
        with self._progress("Resetting…") as progress:
            record_edits.reset(self.campaign, self.ids, progress.reach)

    def _trash(self, trashed: bool) -> None:
        with self._progress("Moving to the trash…" if trashed else "Restoring…") as progress:
            record_edits.trash(self.campaign, self.ids, trashed, progress.reach)

    def _purge(self) -> None:
        with self._progress("Deleting…") as progress:
            record_edits.purge(self.campaign, self.ids, progress.reach)

    def _duplicate(self) -> None:
        with self._progress("Duplicating…") as progress:
            copies = record_edits.duplicate(self.campaign, self.ids, progress.reach)
        self.go_to([copy.id for copy in copies])

    def _tag(self, verb: str, on: bool) -> None:
        def callback(name: str) -> None:
            with self._progress("Changing tags…") as progress:
                record_edits.tag(self.campaign, self.ids, name, on, progress.reach)

        rows = (self.campaign.index[each] for each in self.ids if not on)
        theirs = Counter(tag for row in rows for tag in row.tags)
        offered = sorted((tag for tag, _ in theirs.most_common(MOST_TAGS)), key=name_order)
        ask_text(self.window, f"{verb} a tag", verb, callback, answers=offered)
