"""Works out what a fight has done to the gear on sheets that may have changed in the meantime.

Each item is followed from the sheet that it began on. Only what that sheet still has can be passed
on, so fights that were open together never hand over the same thing twice.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from gamemanager.core.combat.items.moving import origin_of
from gamemanager.core.combat.state import FightState, NeutralCombatRules
from gamemanager.core.records.inventory import is_free, titled
from gamemanager.core.records.record_types import MOST_OF_ONE, Carried
from gamemanager.core.value import new_id, replace


class _Piece(NamedTuple):
    """Holds all or some of an item as the fight left it."""

    holder: int | None  # None on the ground
    copy: Carried
    is_part: bool


class GearWriter:
    """Changes `inventories`, and lists the changes. All of its results are by combatant."""

    def __init__(
        self,
        combat: NeutralCombatRules,
        state: FightState,
        sheets: Mapping[int, tuple[Carried, ...]],
        new_sheets: Collection[int],
        declined: Collection[str],
        lent: Mapping[tuple[int, str], int],
    ) -> None:
        """Takes the sheets' gear as it is now. `lent` counts what only the encounter gave them."""
        self._rules, self._state, self._sheets = combat.items, state, sheets
        self._declined, self._lent = declined, lent
        self.inventories = {who: list(sheets.get(who, ())) for who in (*sheets, *new_sheets)}
        self.told: dict[int, list[str]] = defaultdict(list)
        self.offers: dict[int, dict[str, str]] = defaultdict(dict)  # the words for each key
        self._arrivals: list[tuple[int, Carried]] = []
        pieces = self._pieces()
        for who in sheets:
            joined_as = state.fighters[who].joined_as
            for copy in joined_as.inventory if joined_as else ():
                self._follow(who, copy, pieces.pop((who, copy.id), []))
        for (owner, item), found in pieces.items():
            for piece in found:
                self._bring_in(owner, item, piece)
        for who, copy in self._arrivals:
            self._add(who, copy)

    def _pieces(self) -> dict[tuple[int, str], list[_Piece]]:
        state = self._state
        placed = [(each.holder, each.copy, False) for each in state.ground]
        placed += [(f.id, copy, True) for f in state.fighters for copy in f.as_record().inventory]
        pieces: dict[tuple[int, str], list[_Piece]] = defaultdict(list)
        for holder, copy, is_held in placed:
            origin = origin_of(state, holder, copy.id)
            is_deleted = holder not in self.inventories and self._is_agent(holder)
            keeper = origin.owner if is_deleted else holder
            piece = _Piece(keeper if is_held else None, copy, origin.is_part)
            pieces[origin.owner, origin.item].append(piece)
        return pieces

    def _is_agent(self, who: int) -> bool:
        fighter = self._state.fighters[who]
        return fighter.record.kind == "agent" and bool(fighter.joined_as)

    def _naming(self, word: str, who: int | None) -> str:
        """Names only agents, since the players may read this and may not know anybody else."""
        is_named = who is not None and self._is_agent(who) and not self._state.fighters[who].hidden
        return f" {word} {self._state.fighters[who].name}" if is_named and who is not None else ""

    def _is_accepted(self, who: int, key: str, words: str) -> bool:
        self.offers[who][key] = words
        if key not in self._declined:
            self.told[who].append(words)
        return key not in self._declined

    def _bring_in(self, owner: int, item: str, piece: _Piece) -> None:
        """Delivers an item that began on no sheet: a monster's, or one that the GM added."""
        who, words = piece.holder, f"Gains {titled(piece.copy)}"
        if who is None or who not in self.inventories or not piece.copy.count:
            return
        if owner not in self._sheets:
            self.told[who] += [words] if who in self._sheets else []
        elif not self._is_accepted(who, f"{who}/gain {item}", words):
            return
        self._arrivals.append((who, piece.copy))

    def _find(self, owner: int, item: str) -> tuple[int, Carried] | None:
        """Finds an item on its owner's sheet, or on one that another fight has passed it to."""
        for who in (owner, *self._sheets):
            joined_as = self._state.fighters[who].joined_as
            if who == owner or not (joined_as and any(c.id == item for c in joined_as.inventory)):
                for copy in self.inventories[who]:
                    if copy.id == item:
                        return who, copy
        return None

    def _follow(self, owner: int, before: Carried, pieces: list[_Piece]) -> None:
        keeper, live = self._find(owner, before.id) or (owner, None)
        lent = self._lent.get((owner, before.id), 0)
        if not pieces:
            words = f"Loses {titled(before)}"
            if live and self._is_accepted(keeper, f"{owner}/lose {before.id}", words):
                self._put(keeper, live, live.count - before.count)
            return
        main = next((piece for piece in pieces if not piece.is_part), None)
        now, edits = live or replace(before, count=0), list[str]()
        if main:
            now, edits = self._rules.written(before, main.copy, now)
        used = before.count - sum(piece.copy.count for piece in pieces)
        left = max(0, now.count - used)
        if used and live:
            self.told[keeper].append(f"{now.item.title}: {now.count} → {left or 'none left'}")
        there = max(0, now.count + lent - used) if keeper == owner else 0
        has_main_gone = False
        for piece in (each for each in pieces if each.holder != owner and each.copy.count):
            count = min(piece.copy.count, there)
            there, left = there - count, left - count
            moved = replace(now, equipped=piece.copy.equipped) if piece is main else piece.copy
            self._pass_on(owner, piece, replace(moved, count=count))
            if piece is main and count:
                has_main_gone = True
                if piece.holder is not None and piece.holder in self._sheets:
                    self.told[piece.holder] += edits
        if live and not has_main_gone:
            self.told[keeper] += edits
        if live and (has_main_gone or now != live or left != live.count):
            rest = replace(self._rules.split_off(now), id=new_id()) if has_main_gone else now
            self._put(keeper, rest, left, live)

    def _pass_on(self, owner: int, piece: _Piece, moved: Carried) -> None:
        who, name = piece.holder, titled(moved)
        if moved.count:
            to = self._naming("to", who)
            verb = "Leaves behind" if who is None else "Passes" if to else "Parts with"
            self.told[owner].append(f"{verb} {name}{to}")
        if who is None or who not in self.inventories:
            return
        if moved.count:
            self._arrivals.append((who, moved))
            self.told[who].append(f"Gains {name}{self._naming('from', owner)}")
        if short := piece.copy.count - moved.count:
            missing = titled(moved, short)
            self.told[who].append(
                f"Does not gain {missing}, which has since left its owner’s sheet"
            )

    def _put(self, who: int, copy: Carried, count: int, old: Carried | None = None) -> None:
        """Replaces a copy on a sheet. One of which the last has just gone is removed."""
        copies, old = self.inventories[who], old or copy
        is_kept = count > 0 or (count == old.count == 0 and old is not copy)
        place = copies.index(old)
        copies[place : place + 1] = (
            [replace(copy, count=min(count, MOST_OF_ONE))] if is_kept else []
        )

    def _add(self, who: int, copy: Carried) -> None:
        """Adds an item to a sheet, on top of a stack of the same if that loses nothing."""
        copies = self.inventories[who]
        is_plain = not copy.profiles or self._rules.split_off(copy) == copy
        for each in copies if is_plain else ():
            is_stack = copy.item.kind == "gear" or max(each.count, copy.count) > 1
            if each.item == copy.item and is_stack and each.count + copy.count <= MOST_OF_ONE:
                self._put(who, each, each.count + copy.count)
                return
        if any(each.id == copy.id for each in copies):
            copy = replace(copy, id=new_id())
        copies.append(replace(copy, equipped=copy.equipped and is_free(copies, copy.item.kind)))
