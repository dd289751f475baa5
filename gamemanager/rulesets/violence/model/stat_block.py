"""Defines a monster's stat block. All of it is data: no code knows any particular monster."""

from typing import Literal

import msgspec

from gamemanager.core.combat.wound_causes import WoundCause
from gamemanager.core.roll_ranges import RangeRow
from gamemanager.core.value import Value, drop_at, replace

HarmSource = Literal["shot", "melee", "explosive"]
SOURCES: tuple[HarmSource, ...] = ("shot", "melee", "explosive")
HarmEffect = Literal["injury", "down", "sprawl", "destroyed"]


class HarmRow(RangeRow, frozen=True, kw_only=True):
    text: str = ""
    effects: tuple[HarmEffect, ...] = ()
    driven_off: str = ""  # dice and a unit, such as "d8 hours"
    condition: str = ""


class HarmTable(Value, frozen=True):
    name: str = "Harm"
    dice: str = "d6"
    rows: tuple[HarmRow, ...] = (HarmRow(low=1, high=6, text="Nothing happens."),)
    escalates: bool = False  # +1 for each earlier roll in this encounter
    house: bool = False


class HarmResponse(Value, frozen=True):
    does: Literal["normal", "ignore", "sprawl", "destroy", "table"] = "normal"
    table: int = 0


class Harm(Value, frozen=True):
    injured: HarmResponse = HarmResponse()
    down: HarmResponse = HarmResponse()

    @property
    def all_on_one_table(self) -> bool:
        return self.injured.does == "table" and self.injured == self.down


AS_A_PERSON = Harm()


class StatBlock(Value, frozen=True, kw_only=True):
    evasion: int = 0
    always_hit: bool = False
    appearing: str = ""

    shoots: Literal["no", "carried", "own"] = "no"  # with a gun that it carries, or its own
    hits_on: int = 16
    extra_injuries: str = ""
    check: int = 0
    suppresses_as: int = 0
    shot_note: str = ""  # what else its shot does, for the GM to narrate

    melee: str = "1d12"
    per_assistant: str = ""
    always_hurt: bool = False
    always_injures: bool = False
    devours: bool = False
    dodge: int = 10

    # What the Injuries that it gives are named for. Unset, these are guessed.
    melee_wounds: WoundCause | msgspec.UnsetType = msgspec.UNSET
    shot_wounds: WoundCause | msgspec.UnsetType = msgspec.UNSET

    harm: dict[HarmSource, Harm] = {}
    tables: tuple[HarmTable, ...] = ()

    def harm_from(self, source: HarmSource) -> Harm:
        """Returns how it takes harm from a source. A deleted table counts as normal harm."""
        harm = self.harm.get(source, AS_A_PERSON)
        if harm.injured.does != "table" and harm.down.does != "table":
            return harm
        return Harm(self._usable(harm.injured), self._usable(harm.down))

    def _usable(self, response: HarmResponse) -> HarmResponse:
        lost = response.does == "table" and not 0 <= response.table < len(self.tables)
        return HarmResponse() if lost else response


def with_new_table(block: StatBlock) -> StatBlock:
    name = f"Harm {len(block.tables) + 1}" if block.tables else "Harm"
    return with_tables(block, (*block.tables, HarmTable(name)))


def with_tables(block: StatBlock, tables: tuple[HarmTable, ...]) -> StatBlock:
    """Sets the harm tables. A first table takes all harm, unless some already goes elsewhere."""
    if tables and not block.tables and all(block.harm_from(s) == AS_A_PERSON for s in SOURCES):
        block = replace(
            block, harm=dict.fromkeys(SOURCES, Harm(HarmResponse("table"), HarmResponse("table")))
        )
    return replace(block, tables=tables)


def is_used(block: StatBlock, index: int) -> bool:
    harms = block.harm.values()
    return any(HarmResponse("table", index) in (harm.injured, harm.down) for harm in harms)


def without_table(block: StatBlock, index: int) -> StatBlock:
    """Removes a harm table. Results that went to it go back to normal."""

    def repointed(response: HarmResponse) -> HarmResponse:
        if response.does != "table" or response.table < index:
            return response
        return (
            HarmResponse() if response.table == index else HarmResponse("table", response.table - 1)
        )

    harm = {s: Harm(repointed(h.injured), repointed(h.down)) for s, h in block.harm.items()}
    return replace(block, harm=harm, tables=drop_at(block.tables, index))


def can_be_stopped(block: StatBlock) -> bool:
    """Says whether any harm at all can take the monster out of a fight."""

    def stops(response: HarmResponse) -> bool:
        rows = block.tables[response.table].rows if response.does == "table" else ()
        return response.does == "destroy" or any(
            row.driven_off or "down" in row.effects or "destroyed" in row.effects for row in rows
        )

    harms = map(block.harm_from, SOURCES)
    return any(h.down.does == "normal" or stops(h.injured) or stops(h.down) for h in harms)
