"""Shows the panel in which the GM corrects a combatant by hand."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import Correct
from gamemanager.core.combat.state import Combatant
from gamemanager.core.records.patches import difference, patched
from gamemanager.core.value import document
from gamemanager.gui.bound import Bound
from gamemanager.gui.fight.panels.still_present import check_still_present
from gamemanager.gui.shell.action_page import RunCommand
from gamemanager.gui.shell.context import Context
from gamemanager.gui.widgets.basics import hint, tipped
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.text_boxes import TextField
from gamemanager.gui.widgets.layout import row, scrolled, section


def ask(parent: QWidget, context: Context, fight: LiveFight, do: RunCommand, who: int) -> Panel:
    original = fight.state.fighters[who]
    system = context.system(fight.ruleset.key)
    fighter: Bound[Combatant] = Bound.draft(original)
    record = fighter.via(lambda f: f.as_record(), lambda f, new: f.with_record(new))

    def apply() -> None:
        check_still_present(fight.state, original)
        # Only what was edited, since the fight may have moved on while this was open.
        before, after, now = (
            document(f.with_record(f.as_record()))
            for f in (original, fighter.value, fight.state.fighters[who])
        )
        if edits := difference(before, after):
            do(Correct(who, patched(now, edits)))

    group = tipped(
        TextField(fighter.part(lambda v: v.group), "Group"),
        "Those in one group share an initiative roll",
    )
    content = scrolled(
        hint("The sheet is not changed now. The aftermath offers to keep what you change here."),
        row(
            section("Name", TextField(fighter.part(lambda v: v.name), "Name")),
            section("Side", TextField(fighter.part(lambda v: v.side), "Side")),
            section("Group", group),
        ),
        system.status(fighter) if system.status else None,
        system.character_tab(context, record) if system.character_tab else None,
        pad=(0, 0, 4, 0),
    )
    return Panel(parent, f"Correct {original.name}", content, {"Apply": apply}, (900, 700))
