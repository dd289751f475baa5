"""Puts together two people's edits to one character: lists by entry, and entries by field."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, Literal, NamedTuple

import msgspec

from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.transfer.merging import clash_wording, merge_base
from gamemanager.app.transfer.merging.field_merging import FieldMerger
from gamemanager.app.transfer.merging.merge_base import ABSENT, ORDER, MergeBase, PartPath
from gamemanager.core.records import gm_only_parts, own_fields
from gamemanager.core.records.patches import keyed
from gamemanager.core.records.record_types import ITEM_KINDS, Character, HistoryEntry
from gamemanager.core.value import replace

MergeSide = Literal["mine", "theirs"]
ChosenSides = Mapping[PartPath, MergeSide]  # the side that has been chosen in each clash


class Clash(NamedTuple):
    """Describes, in words, one part that the two sides have changed in different ways."""

    path: PartPath
    what: str
    mine: str
    theirs: str
    kept: MergeSide

    @property
    def outcome(self) -> str:
        if self.kept == "mine":
            return f"{self.what}: kept yours, {self.mine}, and not the file’s, {self.theirs}."
        return f"{self.what}: kept the file’s, {self.theirs}, and not yours, {self.mine}."


@dataclass(frozen=True)
class Merge:
    rulebook: Rulebook
    mine: Character
    theirs: Character
    base: MergeBase
    from_a_row: bool = False  # a spreadsheet has no ids, so its new entries are known by name
    ancestor: Character | None = None  # the base itself, if its GM-only parts are known too
    # False where some of their change to a counter may be in mine already, so that it must clash.
    adds_counters: bool = True
    gm_fields_base: MergeBase = merge_base.NOTHING_KNOWN  # for when there is no `ancestor`
    # True where the base is exact, so that equal changes to a counter are two changes.
    counts_alike_twice: bool = False

    @cached_property
    def clashes(self) -> list[Clash]:
        return self._run({})[1]

    def record(self, sides: ChosenSides, when: int) -> Character:
        """Returns the merged character, whose history holds the side of each clash that lost."""
        merged, clashes = self._run(sides)
        known = {entry.text for entry in merged.history}
        lines = (f"Clash in an import. {clash.outcome}" for clash in clashes)
        fresh = (HistoryEntry(when, line) for line in lines if line not in known)
        return replace(merged, history=(*merged.history, *fresh))

    def favouring(self, side: MergeSide) -> Character:
        """Returns the merged character with that side of every clash, and no note of them."""
        return self._run({clash.path: side for clash in self.clashes})[0]

    def _run(self, sides: ChosenSides) -> tuple[Character, list[Clash]]:
        own, other = (merge_base.compared(self.rulebook, each) for each in (self.mine, self.theirs))
        merger = _Merger(self, sides)
        whole = merger.part((), (), own, other)
        whole = whole | {"inventory": merger.one_in_use(whole["inventory"], own["inventory"])}
        # A profile that has come out as one side had it stays exactly as that side stored it.
        profiles = {}
        for name, profile in whole["profiles"].items():
            pairs = ((self.mine, own), (self.theirs, other))
            same = (who.profiles for who, full in pairs if full["profiles"].get(name) == profile)
            if name in (stored := next(same, whole["profiles"])):
                profiles[name] = stored[name]
        shown = msgspec.convert(whole | {"profiles": profiles}, Character)
        merged = gm_only_parts.combined(shown, self.mine, self.theirs, self.ancestor)
        gm_base = (
            merge_base.of_fields(own_fields.held(self.ancestor))
            if self.ancestor
            else self.gm_fields_base
        )
        fields = FieldMerger(
            self.rulebook.own_fields,
            self.base,
            gm_base,
            self.adds_counters,
            merger.keeps_my_field,
            self.counts_alike_twice,
        )
        return own_fields.holding(merged, fields.merged(self.mine, self.theirs)), merger.clashes


class _Merger:
    """Merges two documents, and collects their clashes.

    Each method takes a part's path, and the same path in the names that a GM knows.
    """

    def __init__(self, merge: Merge, sides: ChosenSides) -> None:
        self._merge, self._base, self._sides = merge, merge.base, sides
        self.clashes: list[Clash] = []

    def part(self, path: PartPath, names: PartPath, mine: Any, theirs: Any) -> Any:
        base = self._base
        if mine == theirs or base.had(path, theirs):
            return mine
        if base.had(path, mine):
            return theirs
        if isinstance(mine, dict) and isinstance(theirs, dict):
            parts = {
                key: self.part((*path, key), (*names, key), *_pair(key, mine, theirs))
                for key in mine | theirs
            }
            return {key: value for key, value in parts.items() if value is not ABSENT}
        if isinstance(mine, list) and isinstance(theirs, list):
            return self._entries(path, names, keyed(mine), keyed(theirs))
        if path[-1] == "notes" and isinstance(mine, str) and isinstance(theirs, str):
            return self._lines(path, names, _lines_of(mine), _lines_of(theirs))
        # Gear's profile is first stored whole, so its empty fields are nobody's edit.
        is_new = path[0] == "inventory" and "profiles" in path and base.had(path, ABSENT)
        if is_new and not (mine and theirs):
            return mine or theirs
        return self._clash(path, names, mine, theirs)

    def _clash(self, path: PartPath, names: PartPath, mine: Any, theirs: Any) -> Any:
        """Notes a clash and returns the side kept: the GM's choice, or else mine if it exists."""
        kept = self._sides.get(path) or ("theirs" if mine is ABSENT else "mine")
        rulebook = self._merge.rulebook
        told = (clash_wording.value(rulebook, names, each) for each in (mine, theirs))
        what = clash_wording.place(rulebook, names)
        self.clashes.append(Clash(path, what, next(told), next(told), kept))
        return mine if kept == "mine" else theirs

    def keeps_my_field(
        self, path: PartPath, name: str, mine: str | None, theirs: str | None
    ) -> bool:
        """Notes a clash in one of the GM's own fields, and says whether my side is kept."""
        kept = self._sides.get(path) or ("mine" if mine else "theirs")
        self.clashes.append(Clash(path, name, mine or "not there", theirs or "not there", kept))
        return kept == "mine"

    def _entries(
        self, path: PartPath, names: PartPath, mine: dict[str, Any], theirs: dict[str, Any]
    ) -> list[Any]:
        if self._merge.from_a_row:
            theirs = self._with_my_ids(path, mine, theirs)
        keys = theirs | mine if self._base.had((*path, ORDER), list(mine)) else mine | theirs
        entries = (
            self.part(
                (*path, key), (*names, clash_wording.entry_name(entry)), *_pair(key, mine, theirs)
            )
            for key, entry in keys.items()
        )
        return [entry for entry in entries if entry is not ABSENT]

    def _with_my_ids(
        self, path: PartPath, mine: dict[str, Any], theirs: dict[str, Any]
    ) -> dict[str, Any]:
        """Gives my id to each entry of theirs that both sides have added under one name."""

        def added(side: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
            return {
                key: entry
                for key, entry in side.items()
                if isinstance(entry, dict) and "id" in entry and key not in other
                if self._base.had((*path, key), ABSENT)
            }

        own, entries, name = (
            list(added(mine, theirs).values()),
            dict(theirs),
            clash_wording.entry_name,
        )
        for key, entry in added(theirs, mine).items():
            if twin := next((each for each in own if name(each) == name(entry)), None):
                own.remove(twin)
                entries[key] = entry | {"id": twin["id"]}
        return keyed(entries.values())

    def _lines(self, path: PartPath, names: PartPath, mine: list[str], theirs: list[str]) -> str:
        """Merges notes by line. They clash only where both sides have rewritten the same line."""
        base, own, other = self._base, keyed(mine), keyed(theirs)
        old = {key for key, line in (own | other).items() if base.had((*path, key), line)}
        rewritten = len(old) < base.line_count(path)
        known = {own.get(key, other.get(key)) for key in old}
        deleted = Counter(line for key, line in own.items() if key in old and key not in other)
        added = Counter(line for key, line in other.items() if key not in old and key not in own)
        lines: list[str] = []
        for how, start, end, *span in SequenceMatcher(None, mine, theirs).get_opcodes():
            if how == "equal":
                lines += mine[start:end]
                continue
            ours = [line for line in mine[start:end] if not _take(deleted, line)]
            new = [line for line in theirs[slice(*span)] if _take(added, line) or not line.strip()]
            new = new if any(map(str.strip, new)) else []
            both = new and any(line.strip() and line not in known for line in ours)
            if (both and rewritten) or (not base.knows(path) and any(map(str.strip, ours + new))):
                texts = ("\n".join(each) if each else ABSENT for each in (ours, new))
                kept = self._clash((*path, str(start)), names, *texts)
                lines += [] if kept is ABSENT else [kept]
            else:
                lines += ours + new
        return "\n".join(lines).strip()

    def one_in_use(self, carried: list[Any], mine: list[Any]) -> list[Any]:
        """Leaves one weapon, armour and shield in use, though each side took up another."""
        own = {copy["id"] for copy in mine if copy["equipped"]}
        for kind in (kind for kind in ITEM_KINDS if kind != "gear"):
            used = [copy for copy in carried if copy["equipped"] and copy["item"]["kind"] == kind]
            if len(used) > 1:
                used.sort(key=lambda copy: copy["id"] not in own)
                path = ("inventory", f"{kind} in use")
                self._clash(path, path, *map(clash_wording.entry_name, (used[0], used[-1])))
                used.pop(0 if self.clashes[-1].kept == "mine" else -1)
                carried = [c | {"equipped": False} if c in used else c for c in carried]
        return carried


def _pair(key: str, mine: dict[str, Any], theirs: dict[str, Any]) -> tuple[Any, Any]:
    return mine.get(key, ABSENT), theirs.get(key, ABSENT)


def _lines_of(text: str) -> list[str]:
    return text.split("\n") if text else []


def _take(left: Counter[str], line: str) -> bool:
    """Uses up one of that line, and says whether there was one."""
    left[line] -= 1
    return left[line] >= 0
