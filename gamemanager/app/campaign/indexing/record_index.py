"""Keeps the index of a campaign's records: what lists sort and count by, without the records."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cache
from operator import attrgetter
from sys import intern
from typing import NamedTuple

import msgspec

from gamemanager.core.text import fold, name_key
from gamemanager.storage.campaign_file import CampaignFile
from gamemanager.storage.stores.record_reader import ListedColumns
from gamemanager.storage.stores.record_store import RecordRow

LOADED_AT_ONCE = 2000  # records; a larger index is not read until all of it is needed


class IndexEntry(msgspec.Struct, frozen=True, gc=False):
    """Describes one record. A record gets a different entry each time that it is written."""

    id: str
    kind: str
    name: str
    folded: str  # the name as searches compare it
    sort_key: str  # the name as lists order it
    tags: tuple[str, ...]
    ailing: bool  # hurt, dying or broken down
    changing: bool  # time would do something to it
    trashed: bool
    changed: float  # when, in seconds since 1970


class RecordGroup(NamedTuple):
    """Holds the values by which records are counted."""

    kind: str
    trashed: bool
    ailing: bool
    tags: tuple[str, ...]


def _split(tags: str) -> tuple[str, ...]:
    return tuple(filter(None, str(tags).split("\n")))


def _entries(rows: Iterable[ListedColumns]) -> dict[str, IndexEntry]:
    """Makes the entries by id. Equal texts are shared, to save memory in a large index."""
    split, kind_of = cache(_split), cache(lambda kind: intern(str(kind)))
    return {
        key: IndexEntry(
            key,
            kind_of(kind),
            name,
            folded,
            folded if order == folded else order,
            split(tags),
            bool(ailing),
            bool(changing),
            bool(trashed),
            changed,
        )
        for key, kind, name, folded, order, tags, ailing, changing, trashed, changed in rows
    }


def a_to_z(entries: Iterable[IndexEntry]) -> list[IndexEntry]:
    return sorted(entries, key=attrgetter("sort_key"))


class RecordIndex(Mapping[str, IndexEntry]):
    """Maps each record's id to its entry, the trash included. Only its Campaign changes it."""

    def __init__(self, file: CampaignFile) -> None:
        self._file = file
        self.is_loaded = False
        self._known: dict[str, IndexEntry] = {}  # until it is loaded, only those asked for by id
        self._last_search: tuple[list[str], set[str]] = ([], set())
        self._holders: dict[str, set[str]] = {}  # of the last item asked about, until any change

    def __getitem__(self, record_id: str) -> IndexEntry:
        if not self.is_loaded and record_id not in self._known:
            self._known |= self._file.read(lambda file: _entries(file.listed_by_id(record_id)))
        return self._known[record_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.load())

    def __len__(self) -> int:
        return len(self.load())

    def values(self) -> ValuesView[IndexEntry]:
        return self.load().values()

    def entries(self, ids: Iterable[str]) -> list[IndexEntry | None]:
        return [*map(self._known.get if self.is_loaded else self.get, ids)]

    def of_kinds(self, kinds: Collection[str]) -> list[IndexEntry]:
        """Returns the entries of those kinds outside the trash, from A to Z."""
        return a_to_z([each for each in self.values() if each.kind in kinds and not each.trashed])

    def first_of_kinds(self, kinds: Collection[str], count: int) -> list[IndexEntry]:
        """Returns the start of `of_kinds`, without loading the index."""
        if self.is_loaded:
            return self.of_kinds(kinds)[:count]
        found = self._file.read(lambda file: _entries(file.first_listed(list(kinds), count)))
        return list(found.values())

    def in_trash(self) -> list[IndexEntry]:
        return a_to_z(each for each in self.values() if each.trashed)

    def named(self, name: str) -> list[IndexEntry]:
        """Returns the entries outside the trash that have that name, in any case or accents."""
        wanted = name_key(name)
        live = (each for each in self.values() if not each.trashed)
        return [each for each in live if " ".join(each.folded.split()) == wanted]

    def tagged(self, tag: str) -> list[IndexEntry]:
        """Returns the entries outside the trash that have that tag, from A to Z."""
        wanted = fold(tag)
        has_it = cache(lambda tags: wanted in map(fold, tags))
        return a_to_z(each for each in self.values() if has_it(each.tags) and not each.trashed)

    def tags(self) -> set[str]:
        """Returns every tag that a record has."""
        return {tag for group in self.counts() for tag in group.tags}

    def counts(self) -> Counter[RecordGroup]:
        """Counts the records in each group, without loading the index."""
        counts = Counter[RecordGroup]()
        for kind, trashed, ailing, tags, count in self._file.read(lambda f: list(f.counted())):
            counts[RecordGroup(kind, bool(trashed), bool(ailing), _split(tags))] += count
        return counts

    def holders_of(self, item_id: str) -> list[IndexEntry]:
        """Returns the entries outside the trash of all who carry a copy of the item."""
        if item_id not in self._holders:
            self._holders = {item_id: self._file.read(lambda file: file.holding(item_id))}
        ids = self._holders[item_id]
        return [each for each in self.values() if each.id in ids and not each.trashed]

    def with_words(self, text: str, among: Sequence[IndexEntry]) -> list[IndexEntry]:
        """Returns those of the entries whose records have every word of the text somewhere."""
        words = name_key(text).encode(errors="replace").decode().split()
        if not words:
            return list(among)
        if words != self._last_search[0]:
            self._last_search = words, self._file.read(lambda file: file.with_words(words))
        ids = self._last_search[1]
        return [each for each in among if each.id in ids]

    def load(self) -> Mapping[str, IndexEntry]:
        """Reads all of the index, if that has not been done."""
        if not self.is_loaded:
            # An entry that has been seen stays as it was, so that `reload` notices its change.
            entries = self._file.read(lambda file: _entries(file.listed()))
            entries.update(self._known)
            self._known, self.is_loaded = entries, True
        return self._known

    def load_if_small(self) -> None:
        if not self._file.read(lambda file: file.has_more_than(LOADED_AT_ONCE)):
            self.load()

    def reload(self) -> list[str]:
        """Reads the index afresh, and returns the ids of the records that may have changed."""
        old, new = self._known, self._file.read(lambda file: _entries(file.listed()))
        self._known, self.is_loaded, self._last_search = new, True, ([], set())
        self._holders = {}
        return [key for key in old | new if old.get(key) != new.get(key)]

    def update(self, written: Sequence[RecordRow], deleted: Iterable[str]) -> None:
        """Takes in what the campaign has just written to its file."""
        self._holders = {}
        for key in deleted:
            self._known.pop(key, None)
        self._known |= _entries(row.listed for row in written)
        words, ids = self._last_search
        for row in written if words else ():
            (ids.add if all(word in row.words for word in words) else ids.discard)(row.id)
        self._file.pulse.without_pausing()  # the lists have yet to hear of the change
