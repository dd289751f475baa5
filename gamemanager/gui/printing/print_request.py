"""Holds what has been asked for in the print window, and works out the cards that it needs."""

from collections.abc import Iterator, Sequence
from typing import Literal

import msgspec

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.library import variants
from gamemanager.app.printouts import (
    character_sheets,
    print_subjects,
    printed_marks,
    record_cards,
    reference_cards,
    run_sheets,
    status_cards,
)
from gamemanager.app.printouts.fillable_sheets import FillableSheet, fillable_sheet
from gamemanager.core.card_content import without
from gamemanager.core.records.record_types import Character, Encounter
from gamemanager.core.sheet_content import Printout
from gamemanager.core.value import Value, document, replace
from gamemanager.gui.preferences import Preferences
from gamemanager.printing.output import usual_paper
from gamemanager.printing.paper_layout import PAPERS, PaperLayout

PrintKind = Literal["cards", "tents", "conditions", "reference", "sheets", "blank", "run sheet"]
Filling = Literal["pen", "paper", "phone"]  # the last two are fillable PDFs, of those shapes
OWN = ""  # each encounter under its own rules
OF_RECORDS = ("cards", "tents")
PAGES = ("sheets", "blank", "run sheet")


class PrintRequest(Value, frozen=True, kw_only=True):
    ids: tuple[str, ...]
    ruleset: str  # or OWN
    layout: PaperLayout
    what: PrintKind = "cards"
    edition: character_sheets.Edition = "player"
    filling: Filling = "pen"
    with_gear: bool = False
    only_changed: bool = False
    every_status: bool = False  # in the rules, and not only those that these characters have

    @property
    def is_of_records(self) -> bool:
        """Whether what is printed depends on which records are chosen."""
        is_whole_set = self.what == "conditions" and self.every_status
        return not (is_whole_set or self.what in ("blank", "reference"))

    @property
    def is_fillable(self) -> bool:
        return self.what == "sheets" and self.filling != "pen"

    @property
    def as_laid_out(self) -> PaperLayout:
        return replace(self.layout, whole_pages=self.what in PAGES, tents=self.what == "tents")

    def cards(self, campaign: Campaign) -> Iterator[tuple[str, Printout]]:
        """Returns each card with the key under which its last printing is remembered."""
        known = (
            printed_marks.printed(campaign) if self.only_changed and self.what != "blank" else {}
        )
        for request in self._by_ruleset(campaign):
            for key, card in request._all(campaign):
                key = f"{self.what}/{request.ruleset}/{key}"
                if not known or known.get(key) != printed_marks.digest(card):
                    yield key, card

    def fillable(self, campaign: Campaign) -> Iterator[FillableSheet]:
        for request in self._by_ruleset(campaign):
            ruleset = campaign.rulebook.ruleset(request.ruleset)
            for _, record in print_subjects.subjects(campaign, request.ids):
                if isinstance(record, Character) and character_sheets.is_for(record, "player"):
                    yield fillable_sheet(campaign, ruleset, record)

    def _by_ruleset(self, campaign: Campaign) -> list["PrintRequest"]:
        if self.ruleset != OWN:
            return [self]
        groups = by_ruleset(campaign, self.ids)
        return [replace(self, ruleset=key, ids=(*ids,)) for key, ids in groups.items()]

    def _all(self, campaign: Campaign) -> Iterator[tuple[str, Printout]]:
        ruleset = campaign.rulebook.ruleset(self.ruleset)
        if self.what == "reference":
            yield from ((card.title, card) for card in reference_cards.reference(campaign, ruleset))
        elif self.what == "blank":
            yield "", character_sheets.blank_sheet(campaign, ruleset)
        elif self.what == "run sheet":
            encounters = (
                each for each in map(campaign.get, self.ids) if isinstance(each, Encounter)
            )
            yield from ((each.id, run_sheets.run_sheet(campaign, each)) for each in encounters)
        elif self.what == "conditions" and self.every_status:
            yield from status_cards.of_the_rules(campaign, ruleset)
        elif self.what == "conditions":
            yield from status_cards.of_characters(campaign, ruleset, self.ids)
        elif self.what in OF_RECORDS:
            played = variants.in_campaign(campaign, ruleset)
            for key, record in print_subjects.subjects(campaign, self.ids, self.with_gear):
                made = record_cards.card(campaign, ruleset, record, played)
                yield key, without(made, self.layout.left_off)
        else:
            for key, record in print_subjects.subjects(campaign, self.ids):
                if isinstance(record, Character) and character_sheets.is_for(record, self.edition):
                    yield (
                        f"{key}/{self.edition}",
                        character_sheets.sheet(campaign, ruleset, record, self.edition),
                    )


def remembered(preferences: Preferences) -> PaperLayout:
    usual = PaperLayout(paper=usual_paper(), left_off=("long notes",))
    try:
        layout = msgspec.convert(document(usual) | preferences.get("layout", {}), PaperLayout)
    except msgspec.ValidationError:
        return usual
    return layout if layout.paper in PAPERS else usual


def remember(preferences: Preferences, layout: PaperLayout) -> None:
    preferences.put("layout", document(layout) | {"copies": 1, "left_off": [*layout.left_off]})


def by_ruleset(campaign: Campaign, ids: Sequence[str]) -> dict[str, list[str]]:
    """Sorts the records by rule system. Only an encounter has its own; others get the first."""
    groups: dict[str, list[str]] = {}
    for each in ids:
        row = campaign.index.get(each)
        encounter = campaign.get(each) if row and row.kind == "encounter" else None
        key = (
            encounter.ruleset
            if isinstance(encounter, Encounter)
            else campaign.rulebook.shown[0].key
        )
        groups.setdefault(key, []).append(each)
    return groups


def likely_ruleset(campaign: Campaign, ids: Sequence[str], last: str) -> str:
    if len(by_ruleset(campaign, ids)) > 1:
        return OWN
    first = campaign.get(ids[0]) if ids else None
    shown = [ruleset.key for ruleset in campaign.rulebook.shown]
    return first.ruleset if isinstance(first, Encounter) else last if last in shown else shown[0]
