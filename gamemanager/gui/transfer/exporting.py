"""Asks what to export, and in which format."""

from collections.abc import Mapping
from typing import Any, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from gamemanager.app.library.printouts import Edition
from gamemanager.app.transfer import exporting
from gamemanager.app.transfer.exporting import ExportFormat
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import PLAYER_KINDS
from gamemanager.core.ruleset import Ruleset
from gamemanager.core.value import Value
from gamemanager.gui.bound import Bound
from gamemanager.gui.shell import file_dialogs
from gamemanager.gui.shell.base_window import BaseWindow
from gamemanager.gui.transfer import player_preview
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.dialogs import Panel
from gamemanager.gui.widgets.inputs.choices import Combo, segments
from gamemanager.gui.widgets.layout import STRETCH, Rebuilt, column, row, section, shown_when
from gamemanager.gui.widgets.progress import ProgressPanel

Ids = tuple[str, ...] | None  # None for the whole campaign
_FLAT = "It leaves out portraits, histories, ammunition, encounters and fights."
FORMATS: dict[ExportFormat, tuple[str, str]] = {
    "json": ("Game Manager", "Everything, with portraits, for another copy of this program."),
    "xlsx": ("Excel", f"A record a row, to edit and import again. {_FLAT}"),
    "csv": ("CSV", f"A record a row, between commas. {_FLAT}"),
    "tsv": ("TSV", f"A record a row, between tabs. {_FLAT}"),
    "rpg-cards": ("rpg-cards", "Stat cards for the rpg-cards generator. It cannot be imported."),
}
EDITIONS: dict[Edition, tuple[str, str]] = {
    "player": (
        "A player",
        "Without secrets, tags, history, marked text or notes on NPCs. "
        "Yours stay when it comes back.",
    ),
    "gm": ("A GM", "With secrets, tags, history, marked text and notes on NPCs."),
}
T = TypeVar("T")


class _ExportChoices(Value, frozen=True):
    ids: Ids
    format: ExportFormat
    edition: Edition
    ruleset: str


def ask(window: BaseWindow, scopes: Mapping[Ids, str], for_players: bool = False) -> None:
    """Opens the export panel, with the first of the scopes chosen."""
    context, campaign = window.context, window.context.campaign

    def can_go_to_a_player(ids: Ids) -> bool:
        return ids is not None and all(campaign.index[i].kind in PLAYER_KINDS for i in ids)

    ids, rulesets = next(iter(scopes)), {each.key: each.name for each in campaign.rulebook.shown}
    agents = bool(ids) and all(campaign.index[each].kind == "agent" for each in ids or ())
    choices = Bound.draft(
        _ExportChoices(
            ids, "json", "player" if agents or for_players else "gm", next(iter(rulesets))
        )
    )

    def export() -> bool:
        now = choices.value
        alone = now.ids is not None and len(now.ids) == 1
        name = scopes[now.ids] if alone else campaign.name
        suffix = ".json" if now.format == "rpg-cards" else f".{now.format}"
        path = file_dialogs.to_save(
            panel, context.preferences, "Export", name, FORMATS[now.format][0], suffix
        )
        if path:
            edition = now.edition if for_whom(now) else "gm"
            wanted = exporting.ExportRequest(now.ids, now.format, edition, now.ruleset)
            total = len(campaign.index if now.ids is None else now.ids)
            with ProgressPanel(panel, "Exporting…", "Nothing has been written.", total) as progress:
                window.banner.tell(exporting.export(campaign, wanted, path, progress.step))
        return path is not None

    def for_whom(now: _ExportChoices) -> bool:
        return now.format != "rpg-cards" and can_go_to_a_player(now.ids)

    def previewed(now: _ExportChoices) -> tuple[Ids, bool] | None:
        """Returns the records that players may get, and whether they get them as cards."""
        as_cards = now.format == "rpg-cards"
        return (
            (now.ids, as_cards) if as_cards or (for_whom(now) and now.edition == "player") else None
        )

    def preview(now: Bound[_ExportChoices]) -> QWidget | None:
        if not (wanted := previewed(now.value)):
            return None
        return player_preview.pane(campaign, wanted[0] or list(campaign.index), wanted[1])

    def save_blank() -> None:
        save_template(window)
        panel.reject()

    options = column(
        section("What", Combo(choices.part(lambda v: v.ids), scopes, "What")),
        _explained_choice("As", choices.part(lambda v: v.format), FORMATS),
        shown_when(
            choices, for_whom, _explained_choice("For", choices.part(lambda v: v.edition), EDITIONS)
        ),
        shown_when(
            choices.part(lambda v: v.format),
            "rpg-cards".__eq__,
            section("Rules", segments(choices.part(lambda v: v.ruleset), rulesets)),
        ),
        shown_when(
            choices,
            lambda now: now.format != "rpg-cards" and not for_whom(now),
            section("For", hint("A GM only: it holds the GM’s secrets, and any hidden foes.")),
        ),
        STRETCH,
        gap=16,
    )
    content = row((options, 1), (Rebuilt(choices, preview, previewed), 1), gap=24)
    instead = Button("Save a blank spreadsheet instead…", save_blank)
    panel = Panel(
        window, "Export", content, {"Export…": export}, (900, 520), modal=True, aside=instead
    )


def _explained_choice(title: str, bound: Bound[T], options: Mapping[T, tuple[str, str]]) -> QWidget:
    about = hint()
    bound.watch(lambda value: about.setText(options[value][1]))
    return section(title, segments(bound, {k: name for k, (name, _) in options.items()}), about)


def save_template(window: BaseWindow) -> None:
    context, title = window.context, "Save a blank spreadsheet"
    if path := file_dialogs.to_save(
        window, context.preferences, title, "Template", "Excel", ".xlsx"
    ):
        exporting.write_template(context.campaign, path, "xlsx")
        window.banner.tell(f"Saved “{path}”. Fill it in, then drop it on this window.")


def copy_as_markdown(window: BaseWindow, ids: list[str], ruleset: Ruleset[Any]) -> None:
    text = exporting.stat_blocks(window.context.campaign, ids, ruleset)
    if not text:
        raise Problem("Choose a character or an item first.")
    QApplication.clipboard().setText(text)
    window.banner.tell(f"The {ruleset.name} stat block is on the clipboard.")
