"""Builds the page that prepares an encounter's sides and lists the times that it has been run."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QDateTime
from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import aftermath, live_fight, runs
from gamemanager.app.fight.runs import FightRow
from gamemanager.app.library import encounter_goals, roster
from gamemanager.core import dice
from gamemanager.core.combat.commands import MOST_COMBATANTS
from gamemanager.core.records.record_types import Character, Encounter, RosterEntry
from gamemanager.core.value import drop_at, replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.goals.editor import GoalEditor, GoalSetting
from gamemanager.gui.rehearsal.last_verdict import verdict_line
from gamemanager.gui.sheets.header import header, notes
from gamemanager.gui.sheets.roster_drags import draggable_line, side_target
from gamemanager.gui.shell.context import Context
from gamemanager.gui.shell.record_links import RecordLink
from gamemanager.gui.widgets.basics import (
    Button,
    Callback,
    badge,
    banner_of,
    finish_typing,
    hint,
    label,
    menu_button,
    paragraph,
    remover,
    tipped,
)
from gamemanager.gui.widgets.dialogs import Panel, ask_text
from gamemanager.gui.widgets.inputs.choices import Combo, suggest, toggle
from gamemanager.gui.widgets.inputs.fields import EntryLine, ParsedField, number_parser, stepper
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import (
    STRETCH,
    ColumnLayout,
    LayoutPart,
    Rebuilt,
    card,
    column,
    flow,
    row,
    scrolled,
    section,
    shown_when,
)
from gamemanager.gui.widgets.links import with_context_menu

ADD = "Add… such as “2d6 hound”"
SURPRISE = "They take no turn in round 1 (house). In a contest without turns, they roll at −2."


def add_line(
    context: Context,
    name: str,
    enter: Callable[[list[roster.CombatantRequest]], object],
    improvising: bool = False,
) -> EntryLine:
    campaign = context.campaign
    line = EntryLine(name, lambda text: enter(roster.read_lines(campaign, text, improvising)))
    line.setPlaceholderText(ADD)
    return suggest(line, lambda text: roster.completions(campaign, text, improvising))


def page(
    context: Context, encounter: Bound[Encounter], open_fight: Callable[[str], None]
) -> QWidget:
    campaign = context.campaign

    def start() -> None:
        finish_typing()
        open_fight(live_fight.start(campaign, encounter.value))

    def open_rehearsal() -> None:
        from gamemanager.app.rehearsal.prepared import PreparedEncounter  # not needed to start
        from gamemanager.gui.rehearsal.window import RehearsalWindow

        now = encounter.value
        RehearsalWindow(rehearse, now.title, PreparedEncounter(campaign, now.id))

    rehearse = tipped(
        Button("Rehearse", open_rehearsal), "Play it 2,000 times to see how it goes, and balance it"
    )

    def its_runs(now: Encounter) -> list[tuple[FightRow, str]]:
        mine = (row for row in runs.every(campaign) if row.encounter == now.id)
        return [(r._replace(cursor=0, pending=b""), runs.closed_as(campaign, r.id)) for r in mine]

    def run_cards(now: Bound[Encounter]) -> QWidget:
        cards = [_run_card(context, run, closed, open_fight) for run, closed in its_runs(now.value)]
        return column(*cards) if cards else hint("Not run yet. It can be run as often as you like.")

    names = {
        (each.key, variant): name
        for each in campaign.rulebook.rulesets
        if each in campaign.rulebook.shown or each.key == encounter.value.ruleset
        for variant, name in (("", each.name), *each.variants)
    }
    rules = encounter.via(
        lambda e: (e.ruleset, e.variant), lambda e, new: replace(e, ruleset=new[0], variant=new[1])
    )
    system = Combo(rules, names, "Rule system")
    system.setSizeAdjustPolicy(Combo.SizeAdjustPolicy.AdjustToContents)

    def under_way(now: Encounter) -> str:
        return next((run.id for run, closed in its_runs(now) if not closed), "")

    def starter(now: Bound[Encounter]) -> QWidget:
        if run := under_way(now.value):
            return row(
                Button("Start again", start),
                Button("Resume it", partial(open_fight, run), "primary"),
            )
        return row(Button("Start the fight", start, "primary"))

    top = header(context, encounter, system, rehearse, Rebuilt(encounter, starter, under_way))
    below = ColumnLayout(
        [notes(encounter, 4)], [section("Runs", Rebuilt(encounter, run_cards, its_runs))]
    )
    verdict = verdict_line(campaign, encounter, framed=True)
    parts = (verdict, _Sides(context, encounter), _goals(context, encounter), below)
    return column(top, (scrolled(*parts), 1), gap=0)


def _goals(context: Context, encounter: Bound[Encounter]) -> QWidget:
    def setting() -> GoalSetting:
        now = encounter.value
        sides = list(dict.fromkeys(entry.side for entry in now.roster))
        return GoalSetting(now.ruleset, encounter_goals.candidates(context.campaign, now), sides)

    plan = encounter.via(encounter_goals.plan_of, encounter_goals.with_plan)
    return section("Goals", GoalEditor(context.campaign, plan, setting))


def _run_card(
    context: Context, run: FightRow, closed: str, open_fight: Callable[[str], None]
) -> QWidget:
    when = QDateTime.fromSecsSinceEpoch(int(run.started)).toString("d MMM yyyy, HH:mm")
    return card(
        (column(label(when, "strong"), hint(closed.capitalize() or "Under way"), gap=0), 1),
        None if closed else Button("Discard", partial(aftermath.discard, context.campaign, run)),
        Button("Read" if closed else "Resume", partial(open_fight, run.id)),
    )


class _Sides(Rebuilt[Encounter]):
    def __init__(self, context: Context, encounter: Bound[Encounter]) -> None:
        self._context, self._encounter = context, encounter
        self._sides = list(dict.fromkeys(entry.side for entry in encounter.value.roster))
        self._sides += [side for side in roster.SIDES if side not in self._sides][
            : 2 - len(self._sides[:2])
        ]
        self._sides.sort(key=lambda side: side != roster.SIDES[0])
        super().__init__(encounter, self._build_sides, self._names)

    def _names(self, encounter: Encounter) -> list[str]:
        return list(dict.fromkeys((*self._sides, *(entry.side for entry in encounter.roster))))

    def _build_sides(self, encounter: Bound[Encounter]) -> QWidget:
        sides: list[LayoutPart] = [
            self._side(encounter, side) for side in self._names(encounter.value)
        ]
        more = row(Button("+ Add a side", self._add_side, "add"), STRETCH)
        return column(ColumnLayout(sides[::2], sides[1::2]), more)

    def _add_side(self) -> None:
        self._sides.append(f"Side {len(self._names(self._encounter.value)) + 1}")
        self._encounter.refresh()

    def _side(self, encounter: Bound[Encounter], side: str) -> QWidget:
        def rename(now: Encounter, name: str) -> Encounter:
            name = name.strip() or side
            self._sides = [name if each == side else each for each in self._names(now)]
            entries = (replace(e, side=name) if e.side == side else e for e in now.roster)
            return encounter_goals.with_side_renamed(
                replace(now, roster=tuple(entries)), side, name
            )

        def shape(now: Encounter) -> list[object]:
            rows = self._context.campaign.index
            return [
                (
                    e.id,
                    e.side,
                    e.changes,
                    e.hidden,
                    e.arrives,
                    e.seen_as,
                    rows.get(e.record),
                    now.ruleset,
                )
                for e in now.roster
            ]

        def cards(now: Bound[Encounter]) -> QWidget | None:
            mine = [i for i, entry in enumerate(now.value.roster) if entry.side == side]
            return column(*(self._entry(now, index) for index in mine)) if mine else None

        name = ParsedField(encounter.via(lambda _: side, rename), "Side", str, look="strong")
        name.editingFinished.connect(self._encounter.refresh)
        add = add_line(self._context, f"Add to {side}", partial(self._add, side))
        if side == roster.SIDES[0]:
            add.setPlaceholderText("Add… such as “party” or “malik, nora”")
        surprised = encounter.via(
            lambda now: side in (now.surprised or ()),
            lambda now, on: encounter_goals.with_surprise(now, side, on),
        )
        surprise = tipped(toggle(surprised, "Surprised"), SURPRISE)
        surprise.setAccessibleName(f"Surprised: {side}")
        whole = column(row((name, 1), surprise), Rebuilt(encounter, cards, shape), add)
        return side_target(whole, self._context, self._encounter, side)

    def _add(self, side: str, wanted: list[roster.CombatantRequest]) -> None:
        encounter = self._encounter.value
        for each in roster.not_yet_in(wanted, encounter.references()):
            if count := self._rolled(each.number, each.character):
                encounter = roster.add(encounter, each.character, count, side)
        self._encounter.set(encounter)

    def _rolled(self, expression: str, character: Character) -> int:
        parsed = dice.parse(expression)
        count = max(0, parsed.roll(self._context.chance))
        if parsed.sides and (banner := banner_of(self)):
            banner.tell(f"{expression} gives {count or 'no'} {character.title}.")
        return count

    def _entry(self, encounter: Bound[Encounter], index: int) -> QWidget:
        campaign, entries = self._context.campaign, encounter.part(lambda v: v.roster)
        entry: Bound[RosterEntry] = entries.at(index)
        who = roster.character_of(campaign, entry.value)
        remove = remover(
            who.title if who else "this line", partial(entries.edit, partial(drop_at, index=index))
        )
        if not who:
            row_ = campaign.index.get(entry.value.record)
            gone = f"{row_.name} is in the trash" if row_ else "This record was deleted"
            return card(
                (RecordLink(entry.value.record, f"{gone}, and will not appear.", "muted"), 1),
                remove,
                tone="warning",
            )
        summary, ruleset = (
            campaign.rulebook.summary(who),
            campaign.rulebook.ruleset(encounter.value.ruleset),
        )
        own_line = campaign.rulebook.summary_under(ruleset, who).line
        line = own_line if who.kind == "monster" else summary.line
        count = encounter.via(
            lambda e: e.roster[index].count, lambda e, n: roster.recount(e, index, n)
        )
        appearing = roster.appearing(campaign, who)

        def could_share(now: Encounter) -> bool:
            return now.roster[index].count > 1 and not self._context.system(now.ruleset).round_page

        controls = flow(
            stepper(count, f"Number of {who.title}", 0, MOST_COMBATANTS),
            tipped(
                Button(f"Roll {appearing}", lambda: count.set(self._rolled(appearing, who))),
                "Roll the number appearing",
            )
            if appearing
            else None,
            shown_when(
                encounter.derived(could_share),
                bool,
                toggle(entry.part(lambda v: v.grouped), "One initiative", ""),
            ),
        )
        link = RecordLink(entry.value.record, who.title)

        def choices() -> list[tuple[str, Callback | None]]:
            return [
                link.as_choice(),
                *self._changes(encounter, index, who),
                ("Remove", remove.click),
            ]

        top = row(
            (
                column(
                    link,
                    hint(line) if line else None,
                    hint(f"Seen as “{entry.value.seen_as}”") if entry.value.seen_as else None,
                    gap=0,
                ),
                1,
            ),
            badge("Hidden") if entry.value.hidden else None,
            badge(f"Round {entry.value.arrives}") if entry.value.arrives > 1 else None,
            badge("Changed", "warning") if entry.value.changes else None,
            menu_button("Change", choices, "flat"),
            remove,
            gap=4,
        )
        warnings = [paragraph(warning, "hint", "bad") for warning in summary.warnings]
        unusable = ruleset.gear_warnings(who, campaign.rulebook.rules(ruleset))
        warnings += [paragraph(warning, "hint", "warning") for warning in unusable]
        if ruleset.lacks_figures(who):
            plain = f"No figures under {ruleset.name} yet, so it has the plain defaults."
            warnings.append(paragraph(plain, "hint", "warning"))
        whole = card(
            column(top, *warnings, None if who.kind == "agent" else controls, gap=4),
            pad=(12, 6, 4, 8),
        )
        return with_context_menu(draggable_line(whole, entry.value.id, who.title), choices)

    def _changes(
        self, encounter: Bound[Encounter], index: int, who: Character
    ) -> list[tuple[str, Callback | None]]:
        entry = encounter.part(lambda v: v.roster).at(index)
        one = "one of them" if entry.value.count > 1 else who.title
        moves: list[tuple[str, Callback | None]] = [
            (f"Move to {side}", partial(entry.part(lambda v: v.side).set, side))
            for side in self._names(encounter.value)
            if side != entry.value.side
        ]
        return [
            (
                f"Change {one} for this encounter only…",
                partial(self._change, encounter, index, who),
            ),
            (
                "Drop the changes",
                partial(entry.part(lambda v: v.changes).set, {}) if entry.value.changes else None,
            ),
            (
                "Show to the players" if entry.value.hidden else "Hide from the players",
                partial(entry.part(lambda v: v.hidden).set, not entry.value.hidden),
            ),
            *([] if who.kind == "agent" else self._alias_choices(entry, who)),
            ("Arrive in a later round…", partial(self._ask_arrival, entry.value, who)),
            ("", None),
            *moves,
        ]

    def _alias_choices(
        self, entry: Bound[RosterEntry], who: Character
    ) -> list[tuple[str, Callback | None]]:
        another = "Another name for the players…", partial(self._ask_alias, entry.value, who)
        real = "Show the players its real name", partial(self._set_alias, entry.value, who, "")
        return [another, real] if entry.value.seen_as else [another]

    def _set_alias(self, entry: RosterEntry, who: Character, alias: str) -> None:
        self._encounter.set(roster.with_alias(self._encounter.value, entry.id, who.title, alias))

    def _ask_alias(self, entry: RosterEntry, who: Character) -> None:
        question = f"What do the players see in place of {who.title}?"
        ask_text(self, question, "Set", partial(self._set_alias, entry, who), entry.seen_as or "")

    def _ask_arrival(self, entry: RosterEntry, who: Character) -> None:
        def arrive(text: str) -> None:
            # By the entry's id, since the roster may have changed while the panel was open.
            now, round = self._encounter.value, number_parser(1, 99)(text)
            self._encounter.set(roster.with_arrival(now, entry.id, who.title, round))

        ask_text(self, "Arrives in which round?", "Set", arrive, str(entry.arrives))

    def _change(self, encounter: Bound[Encounter], index: int, who: Character) -> None:
        context, draft = self._context, Bound.draft(who)
        tab = context.system(encounter.value.ruleset).character_tab
        content = scrolled(
            TextField(draft.part(lambda v: v.name), "Name"), tab(context, draft) if tab else None
        )

        def apply() -> None:
            encounter.set(roster.change_one(context.campaign, encounter.value, index, draft.value))

        title = f"{who.title}, for this encounter only"
        Panel(self, title, content, {"Apply": apply}, (900, 680), modal=True)
