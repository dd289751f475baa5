"""Makes, lists and moves the notebook's pages and folders, and attaches pictures to notes."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple, TypeVar

from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.indexing import mentions
from gamemanager.app.notebook.templates import TEMPLATES
from gamemanager.core.errors import Problem
from gamemanager.core.markdown.limits import DEEPEST_FOLDER
from gamemanager.core.markdown.link_names import link_key, link_name
from gamemanager.core.records.record_types import Attachment, Named, Page, PageTemplate
from gamemanager.core.text import counted, name_order
from gamemanager.core.value import replace
from gamemanager.formats import picture_sizes

FOLDERS = "folders"  # the setting that keeps folders which may have no pages
AnyNamed = TypeVar("AnyNamed", bound=Named)


class ListedPage(NamedTuple):
    id: str
    name: str
    listing: mentions.NotebookListing


def listed_pages(campaign: Campaign) -> list[ListedPage]:
    """Returns the pages outside the trash from A to Z, without reading their text."""
    rows = campaign.file.read(lambda file: file.mentions.of_kind("page"))
    return [ListedPage(key, name, mentions.listing_from(text)) for key, _, name, text in rows]


def listed_page(campaign: Campaign, record_id: str) -> ListedPage | None:
    """Returns one of `listed_pages`, or None if the record is not among them."""
    entry = campaign.index.get(record_id)
    if not entry or entry.kind != "page":
        return None
    rows = campaign.file.read(lambda f: f.mentions.places(mentions.NAMED + link_key(entry.name)))
    found = (ListedPage(key, name, mentions.listing_from(text)) for key, _, name, text in rows)
    return next((each for each in found if each.id == record_id), None)


def tidy_folder(path: str) -> str:
    """Returns a folder's path as it is stored, as in “Places/Docks”. The top is an empty text."""
    steps = [step for each in path.split("/") if (step := each.strip())]
    if {".", ".."} & set(steps):
        raise Problem("A folder cannot be called “.” or “..”.")
    if len(steps) > DEEPEST_FOLDER:
        raise Problem(f"Folders can be at most {DEEPEST_FOLDER} deep inside one another.")
    return "/".join(steps)


def is_within(path: str, folder: str) -> bool:
    return not folder or f"{path}/".startswith(f"{folder}/")


def folder_ids(campaign: Campaign, folder: str) -> tuple[str, ...]:
    """Returns the ids of the pages in a folder, at any depth."""
    listed = listed_pages(campaign)
    return tuple(each.id for each in listed if is_within(each.listing.folder, folder))


def _kept(campaign: Campaign) -> list[str]:
    return campaign.setting(FOLDERS, list[str]) or []


def folders(campaign: Campaign) -> list[str]:
    """Returns the path of every folder, each before those inside it."""
    paths = {*_kept(campaign), *(page.listing.folder for page in listed_pages(campaign))}
    split = [path.split("/") for path in paths if path]
    every = {"/".join(steps[: n + 1]) for steps in split for n in range(len(steps))}
    return sorted(every, key=lambda path: [(name_order(s), s) for s in path.split("/")])


def new_page(
    campaign: Campaign, name: str = "", folder: str = "", template: PageTemplate = "plain"
) -> Page:
    spec = TEMPLATES[template]
    name, folder = name.strip() or f"New {spec.name}", tidy_folder(folder)
    page = Page(name=name, folder=folder, template=template, notes=spec.text)
    campaign.commit(f"Add {page.title}", [page])
    return page


def _pages(campaign: Campaign, ids: Iterable[str]) -> list[Page]:
    return [each for each in campaign.read_many(ids) if isinstance(each, Page)]


def move_pages(campaign: Campaign, ids: Iterable[str], folder: str) -> None:
    """Moves pages to a folder. The folders that they leave stay, even if they are now empty."""
    pages, folder = _pages(campaign, ids), tidy_folder(folder)
    if pages := [page for page in pages if page.folder != folder]:
        kept = sorted({*_kept(campaign), *(page.folder for page in pages)} - {""})
        what = pages[0].title if len(pages) == 1 else counted(len(pages), "page")
        moved = [replace(page, folder=folder) for page in pages]
        campaign.commit(f"Move {what}", moved, settings={FOLDERS: kept or None})


def mark_as(campaign: Campaign, ids: Iterable[str], template: PageTemplate) -> None:
    """Makes pages into scenes, handouts or the like, and leaves their text as it is."""
    if pages := [page for page in _pages(campaign, ids) if page.template != template]:
        what = pages[0].title if len(pages) == 1 else counted(len(pages), "page")
        marked = [replace(page, template=template) for page in pages]
        campaign.commit(f"Mark {what} as a {TEMPLATES[template].name}", marked)


def add_folder(campaign: Campaign, path: str) -> str:
    if not (path := tidy_folder(path)):
        raise Problem("Give the folder a name.")
    campaign.commit(f"Add the folder {path}", settings={FOLDERS: sorted({*_kept(campaign), path})})
    return path


def _pages_within(campaign: Campaign, folder: str) -> list[Page]:
    if not folder:
        raise Problem("Choose a folder.")
    listed = listed_pages(campaign)
    return _pages(campaign, (each.id for each in listed if is_within(each.listing.folder, folder)))


def move_folder(campaign: Campaign, old: str, new: str) -> None:
    """Renames or moves a folder with all that is in it. It joins any folder of the new path."""
    if not (new := tidy_folder(new)):
        raise Problem("Give the folder a name.")
    if new != old and is_within(new, old):
        raise Problem("A folder cannot be moved into itself.")

    def moved(path: str) -> str:
        return tidy_folder(new + path[len(old) :]) if is_within(path, old) else path

    pages = [replace(page, folder=moved(page.folder)) for page in _pages_within(campaign, old)]
    kept = sorted(set(map(moved, _kept(campaign))))
    campaign.commit(f"Move the folder {old}", pages, settings={FOLDERS: kept or None})


def trash_folder(campaign: Campaign, folder: str) -> None:
    """Takes a folder away and puts its pages in the trash. Restoring one brings its folder back."""
    pages = [replace(page, trashed=True) for page in _pages_within(campaign, folder)]
    kept = [path for path in _kept(campaign) if not is_within(path, folder)]
    campaign.commit(f"Delete the folder {folder}", pages, settings={FOLDERS: kept or None})


def with_picture(record: AnyNamed, file: str, data: bytes) -> tuple[AnyNamed, str]:
    """Attaches a picture, and returns the record and the name to write in `![[name]]`.

    The caller stores the data, by passing it to `Campaign.commit` among its `pictures`.
    Only a PNG or a JPEG is taken, since an export with any other could not be imported.
    """
    picture_sizes.check(data)
    digest, path = sha256(data).hexdigest(), PurePosixPath(link_name(PurePosixPath(file).name))
    name, number = path.name, 1
    while (taken := record.attached(name)) not in ("", digest):
        number += 1
        name = f"{path.stem} {number}{path.suffix}"
    if taken:
        return record, name
    return replace(
        record, attachments=(*(record.attachments or ()), Attachment(name, digest))
    ), name
