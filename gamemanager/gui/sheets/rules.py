"""A page of settings or a house table."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from gamemanager.app.campaign import Campaign
from gamemanager.core.ruleset import Ruleset
from gamemanager.gui.bound import Bound
from gamemanager.gui.system import Context, RulePage, System
from gamemanager.gui.widgets.basics import Button, badge, label, paragraph
from gamemanager.gui.widgets.layout import STRETCH, column, row


def in_force(campaign: Campaign, ruleset: Ruleset[Any], what: str) -> Bound[Any]:
    def write(rules: Any, typing: str) -> None:
        settings = campaign.rulebook.as_settings(ruleset, rules)
        campaign.commit(f"Edit {what}", settings=settings, typing=typing)

    return Bound(lambda: campaign.rulebook.rules(ruleset), write)


def page(context: Context, system: System, shown: RulePage, rules: Bound[Any]) -> QWidget:
    shipped = context.campaign.rulebook.shipped(system.ruleset)
    parts = {part: getattr(shipped, part) for part in shown.parts}
    reset = Button("Reset", lambda: rules.set(replace(rules.value, **parts)))
    rules.watch(lambda now: reset.setEnabled(now != replace(now, **parts)))
    top = row(
        label(shown.title, "title"), badge("house") if shown.house else None, STRETCH, reset, gap=12
    )
    about = paragraph(
        f"{shown.about} A fight under way keeps the rules that it began with.", "muted"
    )
    return column(top, about, (shown.build(rules), 1), gap=12, pad=(0, 0, 0, 16))
