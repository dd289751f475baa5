"""Gathers the chapters that a GM has asked to print, and whatever they need beside them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from gamemanager.app.booklets import chapters
from gamemanager.app.booklets.booklet import Booklet, Chapter
from gamemanager.app.booklets.gm_blocks import GmBlocks
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.printouts.run_sheets import run_sheet
from gamemanager.core.errors import Problem
from gamemanager.core.records.kinds import prints_as_card
from gamemanager.core.records.record_types import Encounter, Evening, Page, Record
from gamemanager.core.text import dotted, name_order
from gamemanager.core.value import Value

NOTEBOOK_KINDS = ("page", "evening", "table")
NotebookForm = Literal["pages", "booklet", "handouts"]
FOR_THE_GM, FOR_THE_PLAYERS = "The GM’s edition", "The players’ edition"
NOTHING_TOLD = "There is nothing for the players yet. Write a recap, or make an entry public."
NOTHING_PUBLIC = (
    "The players’ edition has only pages that are public or have been shown, and nothing that is "
    "GM only. To give out any one page, print it as a handout."
)


class BookletRequest(Value, frozen=True, kw_only=True):
    ids: tuple[str, ...]
    form: NotebookForm = "pages"
    for_players: bool = False
    # What the GM's edition of a booklet has besides the pages themselves.
    linked_pages: bool = True
    stat_blocks: bool = True
    run_sheets: bool = True
    handouts: bool = True


def _in_reading_order(records: Iterable[Record]) -> list[Record]:
    """Sorts pages as the notebook lists them, and evenings from first to last."""

    def place(record: Record) -> tuple[object, ...]:
        steps = record.folder.split("/") if isinstance(record, Page) and record.folder else []
        started = record.started if isinstance(record, Evening) else 0
        return [(name_order(step), step) for step in steps], started, name_order(record.title)

    return sorted(records, key=place)


def gather(
    campaign: Campaign, request: BookletRequest, chosen: Iterable[Record], most: int | None = None
) -> Booklet:
    """Makes the booklet or the loose pages, of all the records or of the first `most`.

    With nothing to print, it raises a Problem.
    """
    records, is_booklet = _in_reading_order(chosen), request.form == "booklet"
    is_journal = all(isinstance(each, Evening) for each in records)
    title, under = ("The journal", campaign.name) if is_journal else (campaign.name, "")
    subtitle = dotted(under, FOR_THE_PLAYERS if request.for_players else FOR_THE_GM)
    if request.form == "handouts":
        return Booklet(title, "", _handouts_of(campaign, records))
    if request.for_players:
        made = tuple(filter(None, (chapters.for_the_players(campaign, each) for each in records)))
        if not made:
            raise Problem(NOTHING_TOLD if is_journal else NOTHING_PUBLIC)
        left_out, is_partial = len(records) - len(made), len(made[:most]) < len(made)
        return Booklet(title, subtitle, made[:most], is_booklet, (), left_out, is_partial)
    if is_booklet and not is_journal:
        booklet = _whole_booklet(campaign, request, records[:most], _shared_folder(records))
    else:
        made = tuple(chapters.for_the_gm(campaign, each, {}, False) for each in records[:most])
        booklet = Booklet(title, subtitle, made, is_booklet)
    return booklet._replace(is_partial=len(records[:most]) < len(records))


def cast_of(campaign: Campaign, ids: Iterable[str]) -> tuple[str, ...]:
    """Returns the characters, gear and encounters that pages, or the tables in them, mention."""
    mentioned = dict[str, None]()
    for record in _in_reading_order(_live(campaign, ids)):
        GmBlocks.of(campaign, record, mentioned).whole()
    for table in [each for each in _live(campaign, mentioned) if each.kind == "table"]:
        GmBlocks.of(campaign, table, mentioned).entry()
    found = _live(campaign, mentioned)
    return tuple(each.id for each in found if prints_as_card(each) or isinstance(each, Encounter))


def _is_handout(record: Record) -> bool:
    return isinstance(record, Page) and record.template == "handout"


def _live(campaign: Campaign, ids: Iterable[str]) -> list[Record]:
    return [each for each in map(campaign.get, ids) if each and not each.trashed]


def _copies(campaign: Campaign, records: Iterable[Record]) -> tuple[Chapter, ...]:
    made = (chapters.handout(campaign, each) for each in records if isinstance(each, Page))
    return tuple(filter(None, made))


def _handouts_of(campaign: Campaign, records: Sequence[Record]) -> tuple[Chapter, ...]:
    """Returns one page as a handout, or else the handouts that are among or in several."""
    if len(records) > 1:
        mentioned = dict.fromkeys(each.id for each in records)
        for record in records:
            GmBlocks.of(campaign, record, mentioned).whole()
        records = list(filter(_is_handout, _live(campaign, mentioned)))
        if not records:
            raise Problem("None of these pages is a handout, or links to one.")
    if made := _copies(campaign, records):
        return made
    raise Problem("There is nothing here that the players may see.")


def _shared_folder(records: Sequence[Record]) -> list[str]:
    paths = [each.folder.split("/") if isinstance(each, Page) else [] for each in records]
    shared = list[str]()
    for steps in zip(*paths, strict=False):
        if len(set(steps)) > 1 or not steps[0]:
            break
        shared.append(steps[0])
    return shared


def _whole_booklet(
    campaign: Campaign, request: BookletRequest, records: Sequence[Record], shared: list[str]
) -> Booklet:
    mentioned, own = dict[str, None](), {each.id for each in records}

    def made(some: Iterable[Record]) -> Iterator[Chapter]:
        for record in some:
            steps = record.folder.split("/") if isinstance(record, Page) else []
            steps = steps[len(shared) :] if steps[: len(shared)] == shared else steps
            part = " / ".join(steps) or ("" if record.id in own else "Other pages")
            chapter = chapters.for_the_gm(campaign, record, mentioned, request.handouts)
            yield chapter._replace(part=part)

    def others(*kinds: str) -> list[Record]:
        rows = (campaign.index.get(key) for key in mentioned if key not in own)
        return _live(campaign, [row.id for row in rows if row and row.kind in kinds])

    def entries(title: str, *kinds: str) -> Iterator[Chapter]:
        some = _in_reading_order(others(*kinds))
        if blocks := tuple(GmBlocks.of(campaign, each, mentioned).entry() for each in some):
            yield Chapter(title, title, blocks, "For reference", form="entries")

    text = list(made(records))
    if request.linked_pages:
        text += made(_in_reading_order(others("page")))
    text += entries("Tables, clocks and events", "table", "clock", "event")
    fights = [each for each in others("encounter") if isinstance(each, Encounter)]
    mentioned.update(dict.fromkeys(entry.record for each in fights for entry in each.roster))
    if request.stat_blocks:
        text += entries("Stat blocks", "npc", "monster", "weapon", "armour", "shield", "gear")
    if request.handouts:
        text += _copies(campaign, filter(_is_handout, (*records, *others("page"))))
    title, under = (shared[-1], campaign.name) if shared else (campaign.name, "")
    sheets = tuple((each.id, run_sheet(campaign, each)) for each in fights if request.run_sheets)
    return Booklet(title, dotted(under, FOR_THE_GM), tuple(text), True, sheets)
