"""Lists what a fight has left on the ground and on the fallen, and shares it out."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.item_rules import LooseItem
from gamemanager.core.combat.items import moving
from gamemanager.core.combat.state import Combatant, FightState, NeutralCombatRules, Scene
from gamemanager.core.value import replace

Shares = dict[int, int]  # how many each combatant gets


class Lot(NamedTuple):
    """Holds items of loot that are all alike."""

    items: tuple[LooseItem, ...]
    is_on_the_ground: bool
    owner: int | None  # whom it goes back to, unless the GM says otherwise

    @property
    def key(self) -> str:
        return f"{self.items[0].holder}/{self.items[0].copy.id}"

    @property
    def number(self) -> int:
        return sum(each.copy.count for each in self.items)


class Loot:
    def __init__(self, combat: NeutralCombatRules, state: FightState, sheets: Collection[int]):
        """`sheets` are the combatants whose sheets the fight will be written to."""
        self._combat, self._state, self._sheets = combat, state, sheets
        self._party = {each.side for each in state.fighters if each.record.kind == "agent"}
        able = (state.fighters[who] for who in sheets)
        able = (f for f in able if not (combat.goals.is_dead(f) or self._is_looted(f)))
        self.takers = [f.id for f in sorted(able, key=lambda f: f.record.kind != "agent")]
        alike: dict[object, Lot] = {}
        for item, is_lying, owner in self._found():
            holder = item.holder if item.holder in sheets else None
            key = (moving.described(combat, state, item, 1), is_lying, holder, owner)
            earlier = alike[key].items if key in alike else ()
            alike[key] = Lot((*earlier, item), is_lying, owner)
        self.lots = sorted(alike.values(), key=lambda lot: lot.owner is None)

    def _is_looted(self, fighter: Combatant) -> bool:
        is_spared = fighter.side in self._party and not self._combat.goals.is_dead(fighter)
        return not is_spared and moving.can_be_searched(self._combat, self._state, fighter)

    def _found(self) -> Iterator[tuple[LooseItem, bool, int | None]]:
        combat, state, sheets = self._combat, self._state, self._sheets

        def first_owner(item: LooseItem) -> int | None:
            owner = moving.origin_of(state, item.holder, item.copy.id).owner
            return owner if owner in sheets and owner != item.holder else None

        for item in moving.on_the_ground(combat, state):
            yield item, True, item.holder if item.holder in sheets else first_owner(item)
        for fighter in state.fighters:
            is_looted = self._is_looted(fighter)
            # Somebody with no sheet would take with them whatever they had been lent.
            has_borrowed = fighter.side in self._party and fighter.id not in sheets
            for item in moving.held_by(combat, fighter) if is_looted or has_borrowed else ():
                owner = first_owner(item)
                if is_looted or owner is not None:
                    is_foe = fighter.side not in self._party
                    is_returned = fighter.id not in sheets or (is_foe and owner in self.takers)
                    yield item, False, owner if is_returned else None

    def shares(self, lot: Lot, chosen: Mapping[str, Shares]) -> Shares:
        """Returns who gets how many. Choices that were made before an undo may no longer hold."""
        if lot.key not in chosen:
            return {} if lot.owner is None else {lot.owner: lot.number}
        shares, left = {}, lot.number
        for who, wanted in chosen[lot.key].items():
            if (who in self.takers or who == lot.owner) and (count := min(wanted, left)) > 0:
                shares[who], left = count, left - count
        return shares

    def shared_out(self, chosen: Mapping[str, Shares]) -> FightState:
        """Returns the fight as it would be with the loot in its takers' hands."""
        scene = Scene(self._combat, self._state, GameTable())
        lifted: list[tuple[int | None, LooseItem]] = []
        for lot in self.lots:
            wanted = self.shares(lot, chosen)
            for item in lot.items:
                left = item.copy.count
                for who in wanted:
                    if count := min(wanted[who], left):
                        lifted.append((who, moving.lift(scene, _counting(item, left), count)))
                        wanted[who], left = wanted[who] - count, left - count
                if left and lot.is_on_the_ground:
                    lifted.append((None, moving.lift(scene, _counting(item, left), left)))
        for taker, item in lifted:
            if taker is None:
                moving.put_down(scene, item)
            else:
                moving.hand_to(scene, taker, item)
        return scene.state


def _counting(item: LooseItem, count: int) -> LooseItem:
    return replace(item, copy=replace(item.copy, count=count))
