"""Builds the Party page."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import party, record_edits, resupply, roster, search
from gamemanager.core.columns.party_columns import PartyCell, PartyColumn, Phrase
from gamemanager.core.errors import Problem
from gamemanager.core.records.own_fields import OwnField, on_sheet, value_of
from gamemanager.core.records.record_types import Character
from gamemanager.gui.bound import Bound
from gamemanager.gui.checks.check_form import CheckForm
from gamemanager.gui.party.table import PartyActions, PartyTable
from gamemanager.gui.party.this_evening import ThisEvening
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.section_view import SectionView
from gamemanager.gui.widgets.basics import Button, label, menu_button, paragraph, tipped
from gamemanager.gui.widgets.inputs.choices import Combo, suggest
from gamemanager.gui.widgets.inputs.fields import EntryLine
from gamemanager.gui.widgets.layout import (
    STRETCH,
    Rebuilt,
    card,
    column,
    flow,
    row,
    scrolled,
    shown_when,
    wrap,
)

MOST_OFFERED = 4
NOBODY = (
    "The party is the players’ characters. This page shows them side by side, and every new "
    "encounter starts with them."
)


class PartyState(NamedTuple):
    members: tuple[Character, ...]
    ruleset: str  # the key of the one in use
    revision: int  # the campaign's, since the rules and its own fields shape the table too


def bound_party(campaign: Campaign) -> Bound[PartyState]:
    """Binds to the party, which is read again only when the campaign has changed."""
    state = PartyState((), "", 0)

    def read() -> PartyState:
        nonlocal state
        if state.revision != campaign.revision:
            members, ruleset = party.members(campaign), party.rules_in_use(campaign)
            state = PartyState(tuple(members), ruleset.key, campaign.revision)
        return state

    return Bound(read, lambda new, _: party.use_rules(campaign, new.ruleset))


def _counter(field: OwnField, member: Character) -> PartyCell:
    own = (each for each in on_sheet([field], member) if each.shared)
    return PartyCell(tuple(Phrase(each.text) for each in own))


class PartyPage(SectionView):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._campaign = context, context.campaign
        self._state = state = bound_party(context.campaign)
        members = state.derived(lambda now: now.members)
        self.table = table = PartyTable(
            self._campaign, PartyActions(context.open_record, self._remove, self._roll)
        )
        state.watch(lambda now: table.show_party(now.members, self._columns()))
        self._evening = ThisEvening(context)
        check = CheckForm(context, lambda: state.value.members, "Everyone checks")
        self.setFocusProxy(check)
        body = scrolled(
            shown_when(members, bool, table),
            shown_when(members, lambda now: not now, self._empty()),
            self._offers(),
            check,
            (self._evening, 1),
            gap=8,
            pad=(0, 0, 0, 8),
        )
        wrap(self, column(self._top(), (body, 1), gap=12, pad=(24, 16, 20, 0)))

    def reload(self) -> None:
        self._state.refresh()
        self._evening.reload()

    def add_new(self) -> bool:
        self._new_agent()
        return True

    @property
    def _window(self) -> BaseWindow:
        window = self.window()
        assert isinstance(window, BaseWindow)
        return window

    def _columns(self) -> list[PartyColumn]:
        ruleset = party.rules_in_use(self._campaign)
        counters = (each for each in self._campaign.rulebook.own_fields if each.counter)
        members = self._state.value.members
        used = (f for f in counters if any(m.kind in f.kinds and value_of(m, f) for m in members))
        return [
            *ruleset.load_party_rules().columns(self._context.rules(ruleset)),
            *(PartyColumn(f.title, partial(_counter, f)) for f in used),
        ]

    def _top(self) -> QWidget:
        def systems() -> dict[str, str]:
            return {each.key: each.name for each in self._campaign.rulebook.shown}

        in_use = self._state.via(lambda v: v.ruleset, lambda v, key: v._replace(ruleset=key))
        system = tipped(Combo(in_use, systems, "Rule system"), "The rules that you are playing")
        system.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)
        line = suggest(EntryLine("Add to the party", self._add_named, "add"), self._names)
        line.setPlaceholderText("+ Member")
        reload = tipped(Button("Resupply", self._resupply), "Reload every gun in the party")
        send = tipped(Button("Send sheets", self._send), "Save a file for each player")
        ways = [
            ("Roll one", self._roll_agent),
            ("Make one step by step", self._make_agent),
            ("Make one by hand", self._new_agent),
            ("Let a player make one", self._send_a_blank),
        ]
        reloads = partial(resupply.is_possible, self._campaign)
        return row(
            label("The party", "title"),
            shown_when(self._state, lambda _: len(systems()) > 1, system),
            tipped(line.snug(), "Type a name, or several with commas between"),
            shown_when(
                self._state, lambda now: now.members, menu_button("New agent", lambda: ways, "flat")
            ),
            STRETCH,
            shown_when(self._state, lambda now: now.members and reloads(), reload),
            shown_when(self._state, lambda now: now.members, send),
            tipped(Button("New encounter", self._new_encounter), "It starts with the party in it"),
        )

    def _empty(self) -> QWidget:
        buttons = flow(
            Button("Roll an agent", self._roll_agent, "primary"),
            Button("Make one step by step", self._make_agent),
            Button("Make one by hand", self._new_agent),
            Button("Let a player make one", self._send_a_blank),
        )
        told = column(label("Nobody is in the party yet", "name"), paragraph(NOBODY, "muted"))
        return card((column(told, buttons, gap=12), 1), pad=(20, 16, 20, 20))

    def _outsiders(self) -> list[tuple[str, str]]:
        """Returns the id and name of each agent who is not in the party, if they are few."""
        inside = {each.id for each in self._state.value.members}
        agents = self._campaign.index.first_of_kinds(["agent"], len(inside) + MOST_OFFERED + 1)
        outside = [(each.id, each.name) for each in agents if each.id not in inside]
        return outside if len(outside) <= MOST_OFFERED else []

    def _offers(self) -> QWidget:
        def chips(_: Bound[PartyState]) -> QWidget:
            add = partial(party.add, self._campaign)
            offered = (Button(f"+ {n}", partial(add, [k]), "chip") for k, n in self._outsiders())
            return flow(*offered, gap=4)

        offers = Rebuilt(self._state, chips, lambda _: self._outsiders())
        return shown_when(self._state, lambda _: self._outsiders(), offers)

    def _names(self, text: str) -> list[str]:
        inside = {each.id for each in self._state.value.members}
        rows = [r for r in self._campaign.index.of_kinds(party.MEMBER_KINDS) if r.id not in inside]
        *earlier, last = roster.split_names(self._campaign, text) or [""]
        return [", ".join((*earlier, each.name)) for each in search.by_name(rows, last)]

    def _add_named(self, text: str) -> None:
        rows = self._campaign.index.of_kinds(party.MEMBER_KINDS)
        named = [search.one_named(rows, name) for name in roster.split_names(self._campaign, text)]
        if named and {each.id for each in named} <= set(party.member_ids(self._campaign)):
            raise Problem(f"{named[0].name} is in the party already.")
        party.add(self._campaign, [each.id for each in named])

    def _remove(self, record_id: str) -> None:
        party.remove(self._campaign, [record_id])
        name = self._campaign.index[record_id].name
        back = {"Put them back": partial(party.add, self._campaign, [record_id])}
        self._window.banner.tell(f"{name} has left the party. The sheet is kept.", "good", back)

    def _roll(self, record_id: str, skill: str) -> None:
        from gamemanager.gui.actions.sheet_roll import roll_skill  # not needed to start

        now = self._state.value
        who = next(each for each in now.members if each.id == record_id)
        if move := self._context.system(now.ruleset).skill_move:
            roll_skill(self, self._context, now.ruleset, who, partial(move, skill))

    def _roll_agent(self) -> None:
        (agent,) = record_edits.rolled_agents(self._campaign, 1, self._context.chance)
        party.add_new(self._campaign, agent)

    def _make_agent(self) -> None:
        from gamemanager.gui.making.window import MakingWindow  # not needed to start

        def show(who: Character) -> None:
            if who.id not in party.member_ids(self._campaign):
                self.made.emit(who.id, False)

        MakingWindow(self, self._context, show)

    def _new_agent(self) -> None:
        agent = Character(name="New agent", kind="agent")
        party.add_new(self._campaign, agent)
        self.made.emit(agent.id, True)

    def _resupply(self) -> None:
        report = resupply.resupply(self._campaign)
        self._window.banner.tell(report.text, "warning" if report.is_short else "good")

    def _send(self) -> None:
        from gamemanager.gui.transfer import sheet_sending  # not needed to start

        sheet_sending.ask(self._window)

    def _send_a_blank(self) -> None:
        from gamemanager.gui.transfer import sheet_sending  # not needed to start

        sheet_sending.ask_for_a_blank(self._window)

    def _new_encounter(self) -> None:
        self.made.emit(record_edits.create(self._campaign, "encounter").id, True)
