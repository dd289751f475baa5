"""Finds the record that a link leads to, and the shortest link that leads to a record."""

import posixpath
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gamemanager.app.campaign.indexing import mentions
from gamemanager.core.markdown.link_names import PIN, link_key, link_name, target_parts
from gamemanager.core.records.kinds import KINDS
from gamemanager.core.records.record_types import Page, Record
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.mention_reader import PlaceColumns

PIN_LENGTH = 8


class LinkPlace(NamedTuple):
    """Says where a record is for links. One that is not a page is in a folder such as “NPCs”."""

    id: str
    kind: str
    name: str
    folder: str
    aliases: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        return {link_key(each) for each in (self.name, *self.aliases)}


def _kind_folder(kind: str) -> str:
    return KINDS[kind].plural_title if kind in KINDS else ""


def place_of(record: Record) -> LinkPlace:
    folder = record.folder if isinstance(record, Page) else _kind_folder(record.kind)
    return LinkPlace(record.id, record.kind, record.title, folder, mentions.aliases_of(record))


def place_from(columns: PlaceColumns) -> LinkPlace:
    key, kind, name, stored = columns
    listing = mentions.listing_from(stored)
    folder = listing.folder if kind == "page" else _kind_folder(kind)
    return LinkPlace(key, kind, name, folder, listing.aliases)


def _steps(folder: str) -> list[str]:
    return [link_key(each) for each in folder.split("/") if each]


def _written(folder: str) -> str:
    return "".join(f"{link_name(each)}/" for each in folder.split("/") if each)


class LinkResolver:
    """Resolves links as the campaign stands. It remembers answers, so make one for each job.

    `instead` gives other places to some records, or None to leave them out.
    """

    def __init__(
        self, file: CampaignFile, instead: Mapping[str, LinkPlace | None] | None = None
    ) -> None:
        self._file, self._instead = file, instead or {}
        self._named: dict[str, list[LinkPlace]] = {}
        self._added: dict[str, list[LinkPlace]] = {}
        for place in filter(None, self._instead.values()):
            for key in place.keys:
                self._added.setdefault(key, []).append(place)

    def named(self, key: str) -> list[LinkPlace]:
        """Returns the records outside the trash that have a name or an alias with that key."""
        if key not in self._named:
            rows = self._file.read(lambda file: file.mentions.places(mentions.NAMED + key))
            stored = [place_from(row) for row in rows if row[0] not in self._instead]
            self._named[key] = stored + self._added.get(key, [])
        return self._named[key]

    def resolve(self, target: str, source: LinkPlace) -> LinkPlace | None:
        """Returns where a link in the source leads: the nearest of those that have its name."""
        if not target:
            return source
        folder, name, pin, _ = target_parts(target)
        key = link_key(name)
        places = self.named(key)
        places = [each for each in places if pin and each.id.startswith(pin)] or places
        if len(places) < 2 and not folder:
            return next(iter(places), None)
        relative = _steps(posixpath.normpath(f"/{source.folder}/{folder}"))
        is_relative = folder.startswith(("./", "../"))
        written, ranked = _steps(folder), []
        for place in places:
            steps = _steps(place.folder)
            ways = (
                bool(folder) and not is_relative and steps == written,
                not folder.startswith("/") and steps == relative,
                not (is_relative or folder.startswith("/"))
                and (not written or steps[-len(written) :] == written),
            )
            if any(ways):
                is_alias, is_spelt_so = link_key(place.name) != key, link_name(place.name) == name
                rank = (is_alias, ways.index(True), not is_spelt_so, place.kind != "page")
                ranked.append((rank, len(steps), place.folder, place))
        return min(ranked)[-1] if ranked else None

    def target_for(self, place: LinkPlace, source: LinkPlace, like: str = "") -> str:
        """Returns a target that leads from the source to the place, in the form of `like`."""
        for target in self._targets(place, source, like):
            if (found := self.resolve(target, source)) and found.id == place.id:
                break
        return target

    def _targets(self, place: LinkPlace, source: LinkPlace, like: str) -> Iterator[str]:
        folder, was, _, suffix = target_parts(like)
        name = was if was and link_key(was) in place.keys else link_name(place.name)
        whole = _written(place.folder)
        if folder.startswith(("./", "../")):
            path = posixpath.relpath(f"/{whole}", f"/{_written(source.folder)}")
            yield f"{'' if path.startswith('.') else './'}{path}/{name}{suffix}"
        elif folder:
            yield f"{folder}{name}{suffix}"
            yield f"{'/' if folder.startswith('/') else ''}{whole}{name}{suffix}"
        yield f"{name}{suffix}"
        yield f"{whole or '/'}{name}{suffix}"
        yield f"{name}{PIN}{place.id[:PIN_LENGTH]}{suffix}"
        yield f"{name}{PIN}{place.id}{suffix}"
