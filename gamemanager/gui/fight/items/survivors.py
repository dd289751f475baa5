"""Builds the part of the aftermath in which survivors of a crowd are given records of their own."""

from PySide6.QtWidgets import QWidget

from gamemanager.app.fight import aftermath
from gamemanager.app.fight.aftermath import AftermathChoices
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.state import Combatant
from gamemanager.core.combat.ways_out.rows import full_order
from gamemanager.core.text import dotted
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.widgets.basics import MenuChoice, menu_button, paragraph, remover
from gamemanager.gui.widgets.inputs.fields import AsideField
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, card, column, row

ABOUT = (
    "Whoever is kept gets a record of their own, with their wounds. The original is not changed."
)


def survivors_section(fight: LiveFight, choices: Bound[AftermathChoices]) -> QWidget | None:
    survivors = aftermath.survivors(fight)
    if not survivors:
        return None
    rows = full_order(fight.combat, fight.state)
    states = {each.id: dotted(*(badge.text for badge in each.badges)) for each in rows}

    def keep(survivor: Combatant, is_kept: bool) -> None:
        choices.edit(lambda now: replace(now, kept=now.kept | {survivor.id: is_kept}))

    def others() -> list[MenuChoice]:
        def choice(each: Combatant) -> MenuChoice:
            return dotted(each.name, states.get(each.id, "")), lambda: keep(each, True)

        found = [choice(each) for each in survivors if not choices.value.keeps(each)]
        return found or [("They are all kept", None)]

    def kept_card(now: Bound[AftermathChoices], survivor: Combatant) -> QWidget:
        usual = aftermath.usual_name(fight, survivor)
        name = now.part(lambda v: v.names).via(
            lambda names: names.get(survivor.id, usual),
            lambda names, new: names | {survivor.id: new},
        )
        field = AsideField(name, f"Name for {survivor.name}")
        field.setPlaceholderText(usual)
        state = paragraph(states.get(survivor.id) or "Unhurt", "muted")
        drop = remover(f"{survivor.name} from those kept", lambda: keep(survivor, False))
        return card((field, 1), (state, 1), drop, pad=(8, 4, 4, 4))

    def cards(now: Bound[AftermathChoices]) -> QWidget:
        kept = [kept_card(now, each) for each in survivors if now.value.keeps(each)]
        return column(*kept, gap=4)

    return column(
        paragraph(ABOUT, "muted"),
        Rebuilt(choices, cards, lambda now: [*map(now.keeps, survivors)]),
        row(menu_button("Keep a survivor", others), STRETCH),
    )
