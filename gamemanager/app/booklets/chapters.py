"""Makes a chapter of a page, a table or an evening, for the GM or for the players."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from gamemanager.app.booklets.booklet import Chapter, handout_key
from gamemanager.app.booklets.gm_blocks import GmBlocks
from gamemanager.app.booklets.made_blocks import line, marked_words, subheading
from gamemanager.app.campaign import campaign_time
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.journal.entry_readers import players_words
from gamemanager.app.notebook import player_notes
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.errors import at
from gamemanager.core.markdown import notes, tree
from gamemanager.core.records.gm_only_text import visible
from gamemanager.core.records.record_types import Evening, Page, Record
from gamemanager.core.text import shortened


def for_the_gm(
    campaign: Campaign, record: Record, mentioned: dict[str, None], has_handouts: bool
) -> Chapter:
    """Makes a chapter with everything in it, and adds what it links to or embeds to `mentioned`."""
    blocks, about = GmBlocks.of(campaign, record, mentioned, has_handouts).whole(), ""
    if isinstance(record, Evening):
        told = ((each.when, marked_words(each.text, each.struck)) for each in record.entries)
        blocks, about = (*blocks, *_entries(campaign, told)), record.summary_line()
    elif isinstance(record, Page) and record.template != "plain":
        about = TEMPLATES[record.template].name.capitalize()
    blocks = tuple(tree.under_title(record.title, blocks))
    return Chapter(record.id, record.title, blocks, remark=about)


def for_the_players(campaign: Campaign, record: Record) -> Chapter | None:
    """Makes a chapter of what players may see, if there is any. A page must be public or shown."""
    blocks: tree.Blocks = ()
    with at(f"“{shortened(record.title)}”"):
        if isinstance(record, Evening):
            length = len(notes.markdown_of(record))
            words = ((each.when, players_words(campaign, each)) for each in record.entries)
            told = ((when, (tree.Words(text),)) for when, text in words if text.strip())
            recap = player_notes.passage_for_players(campaign, record, 0, length)
            blocks = (*recap, *_entries(campaign, told))
        elif isinstance(record, Page) and player_notes.is_public(record):
            blocks = player_notes.for_a_file(campaign, record)
    title = visible(record.title)
    return Chapter(record.id, title, tuple(tree.under_title(title, blocks))) if blocks else None


def handout(campaign: Campaign, page: Page) -> Chapter | None:
    """Makes a chapter of what the players' screen would show of a page, if there is any."""
    with at(f"“{shortened(page.title)}”"):
        blocks = player_notes.for_players(campaign, page)
    made = Chapter(handout_key(page.id), visible(page.title), blocks, "To give out", form="handout")
    return made if blocks else None


def _entries(campaign: Campaign, told: Iterable[tuple[int, tree.Inlines]]) -> Iterator[tree.Block]:
    for when, entries in groupby(told, lambda entry: entry[0]):
        yield subheading(campaign_time.date_of(campaign, when), 6)
        yield tree.ItemList(0, 0, tuple(tree.ListItem(0, 0, line(*words)) for _, words in entries))
