"""Builds the panel of choices in the print window."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from gamemanager.app.printouts.character_sheets import Edition
from gamemanager.core.card_content import SECTIONS
from gamemanager.core.errors import Problem
from gamemanager.core.text import as_figures, listed
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.gui.printing.print_request import OF_RECORDS, PAGES, Filling, PrintRequest
from gamemanager.gui.widgets.basics import Button, Callback, hint, label
from gamemanager.gui.widgets.inputs.choices import Combo, segments, tick, toggle
from gamemanager.gui.widgets.inputs.fields import ParsedField, stepper
from gamemanager.gui.widgets.layout import (
    STRETCH,
    LayoutPart,
    column,
    flow,
    labelled,
    row,
    scrolled,
    shown_when,
)
from gamemanager.printing.paper_layout import PAPER_NAMES, SIZES, BackDesign, CardLook, PaperLayout

SIZE_NAMES = {"poker": "Poker", "bridge": "Bridge", "tarot": "Tarot", "3x5": "3 × 5 in", "a6": "A6"}
BACKS = {
    "none": "None",
    "long": "Duplex, flipped on the long edge",
    "short": "Duplex, flipped on the short edge",
    "fold": "Fold-over",
}
LOOKS: dict[CardLook, str] = {"picture": "Picture", "compact": "Compact", "ink": "Save ink"}
BACK_DESIGNS: dict[BackDesign, str] = {"picture": "The picture", "anonymous": "Anonymous"}
STATUSES = {False: "Those they have or give", True: "All in the rules"}
EDITIONS: dict[Edition, str] = {"player": "Player’s", "gm": "GM’s, with secrets"}
FILLINGS: dict[Filling, str] = {
    "pen": "With a pen",
    "paper": "On a screen: a fillable PDF",
    "phone": "On a phone: a narrow fillable PDF",
}
FILLABLE = "It holds none of the GM’s secrets. The player fills it in, and the GM imports it."
WHATS = {
    "cards": "Cards",
    "tents": "Tents for the GM’s screen",
    "conditions": "Conditions, talents and wounds",
    "sheets": "Character sheets",
    "run sheet": "Encounter run sheet",
    "blank": "A blank character sheet",
    "reference": "Rules reference cards",
}


def _millimetres(bound: Bound[float], name: str, low: float, high: float) -> QWidget:
    def parse(text: str) -> float:
        try:
            number = float(as_figures(text).lower().replace(",", ".").removesuffix("mm"))
        except ValueError:
            number = high + 1
        if not low <= number <= high:
            raise Problem(f"“{text}” is not a number of millimetres from {low:g} to {high:g}.")
        return number

    field = ParsedField(bound, name, parse, lambda number: f"{number:g}")
    field.setFixedWidth(field.fontMetrics().horizontalAdvance("0") * 8)
    return field


def _line(name: str, *parts: LayoutPart) -> QWidget:
    return labelled(name, *parts, width=7)


def _with_look(layout: PaperLayout, look: CardLook) -> PaperLayout:
    return replace(layout, compact=look == "compact", ink_saving=look == "ink")


def _left_off_in_words(left_off: tuple[str, ...]) -> str:
    names = [name.lower() for key, name in SECTIONS.items() if key in left_off]
    return f"Left off the cards: {listed(names)}." if names else "Nothing is left off the cards."


def _sections(layout: Bound[PaperLayout]) -> QWidget:
    """Says which sections are left off, with a switch for each that is folded away at first."""
    left_off, is_open, said = layout.part(lambda v: v.left_off), Bound.draft(False), hint()
    left_off.watch(lambda now: said.setText(_left_off_in_words(now)))
    switches = (
        toggle(left_off.has(key).via(lambda off: not off, lambda _, on: not on), name)
        for key, name in SECTIONS.items()
    )
    return column(
        _line("Sections", (said, 1), toggle(is_open, "Done", "flat", off="Choose…")),
        shown_when(is_open, bool, flow(*switches, gap=4)),
        gap=4,
    )


def panel(
    request: Bound[PrintRequest],
    scopes: Mapping[tuple[str, ...], str],
    systems: Mapping[str, str],
    calibrate: Callback,
    is_for_a_player: bool,
) -> QWidget:
    layout: Bound[PaperLayout] = request.part(lambda v: v.layout)
    sizes = {
        size: f"{SIZE_NAMES[key]}, {size[0]:g} × {size[1]:g} mm" for key, size in SIZES.items()
    }
    preset: Bound[tuple[float, float] | None] = Bound.draft(
        layout.value.size if layout.value.size in sizes else None
    )
    preset.watch(lambda size: layout.part(lambda v: v.size).set(size) if size else None)
    by = label("×", "muted")
    custom = _line(
        "",
        _millimetres(layout.part(lambda v: v.size[0]), "Width", 1, 999),
        by,
        _millimetres(layout.part(lambda v: v.size[1]), "Height", 1, 999),
        label("mm", "muted"),
        STRETCH,
    )
    offset = column(
        _line(
            "Offset",
            _millimetres(layout.part(lambda v: v.offset[0]), "Offset across", -10, 10),
            _millimetres(layout.part(lambda v: v.offset[1]), "Offset down", -10, 10),
            Button("Find it…", calibrate),
            STRETCH,
        ),
        _line("", (hint("How far to move the backs across and down, in mm, for this printer."), 1)),
        gap=4,
    )
    back_choices = column(
        _line("", (segments(layout.part(lambda v: v.back_design), BACK_DESIGNS), 1)),
        _line(
            "", (tick(layout.part(lambda v: v.overflow_on_backs), "Overflow goes on the back"), 1)
        ),
    )
    backs = column(
        _line("Backs", (Combo(layout.part(lambda v: v.backs), BACKS, "Backs"), 1)),
        shown_when(layout, lambda now: now.has_backs, back_choices),
        shown_when(layout, lambda now: now.duplex, offset),
    )
    names = tick(layout.part(lambda v: v.tent_names), "Names on the players’ side")

    def when(test: tuple[str, ...], widget: QWidget) -> QWidget:
        return shown_when(request.part(lambda v: v.what), test.__contains__, widget)

    for_cards = column(
        _line("Look", (segments(layout.via(lambda now: now.look, _with_look), LOOKS), 1)),
        when(OF_RECORDS, _sections(layout)),
        _line("Size", (Combo(preset, {**sizes, None: "A size of your own"}, "Size"), 1)),
        shown_when(preset, lambda size: size is None, custom),
        when(("tents",), names),
        when(tuple(set(WHATS) - {"tents"}), backs),
        _line(
            "Bleed",
            _millimetres(layout.part(lambda v: v.bleed), "Bleed", 0, 10),
            label("mm", "muted"),
            tick(layout.part(lambda v: v.crop_marks), "Crop marks"),
            STRETCH,
        ),
    )
    editions = segments(request.part(lambda v: v.edition), EDITIONS)
    filling: Bound[Filling] = request.part(lambda v: v.filling)
    copies = row(
        label("Copies", "muted"), stepper(layout.part(lambda v: v.copies), "Copies", 1, 99)
    )
    for_the_gm = ("run sheet", "tents") if is_for_a_player else ()
    whats = {key: name for key, name in WHATS.items() if key not in for_the_gm}
    return scrolled(
        _line("Print", (Combo(request.part(lambda v: v.what), whats, "What to print"), 1)),
        when(
            ("conditions",),
            _line("Which", (segments(request.part(lambda v: v.every_status), STATUSES), 1)),
        ),
        shown_when(
            request,
            lambda now: now.is_of_records,
            _line("Of", (Combo(request.part(lambda v: v.ids), scopes, "Which records"), 1)),
        ),
        when(
            tuple(set(WHATS) - {"run sheet"}),
            _line("Rules", (Combo(request.part(lambda v: v.ruleset), systems, "Rule system"), 1)),
        ),
        when(("sheets",), _line("Filled in", (Combo(filling, FILLINGS, "Filled in"), 1))),
        shown_when(request, lambda now: now.is_fillable, _line("", (hint(FILLABLE), 1))),
        shown_when(
            request,
            lambda now: now.what == "sheets" and not (is_for_a_player or now.is_fillable),
            _line("Edition", (editions, 1)),
        ),
        when(OF_RECORDS, tick(request.part(lambda v: v.with_gear), "And the gear that they carry")),
        shown_when(
            request,
            lambda now: now.what != "blank" and not now.is_fillable,
            tick(
                request.part(lambda v: v.only_changed), "Only what has changed since it was printed"
            ),
        ),
        shown_when(
            request,
            lambda now: not (now.is_fillable and now.filling == "phone"),
            _line(
                "Paper",
                (segments(layout.part(lambda v: v.paper), PAPER_NAMES), 1),
                shown_when(request, lambda now: not now.is_fillable, copies),
            ),
        ),
        when(tuple(set(WHATS) - set(PAGES)), for_cards),
        when(PAGES, tick(layout.part(lambda v: v.ink_saving), "Save ink")),
        gap=8,
        pad=(0, 0, 4, 0),
    )
