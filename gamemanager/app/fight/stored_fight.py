"""Turns a fight's state and its half-answered action into stored bytes, and back.

What an earlier release stored is brought up to date as it is read, by its rule system's upgrades.
"""

from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec.structs import asdict

from gamemanager.app.fight.play import AnsweredCommand
from gamemanager.core.combat.state import FightState, FightUpgrade, NeutralCombatRules
from gamemanager.core.errors import Problem
from gamemanager.core.records.record_types import Character
from gamemanager.core.value import replace

_encode = msgspec.json.encode
_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_LASTING = ("id", "name", "side", "group", "record", "joined_as")  # most of a combatant's bulk
_FIRST_VERSION = msgspec.Raw(b"1")  # format 1 stored none


def to_pieces(state: FightState, combat: NeutralCombatRules) -> list[bytes]:
    """Cuts the state where a step usually leaves things alone, so that steps can share pieces."""
    rest = asdict(state)
    pieces = [rest.pop("rules")]
    for fighter in map(asdict, rest.pop("fighters")):
        pieces += [{field: fighter.pop(field) for field in _LASTING}, fighter]
    return [_encode(piece) for piece in (*pieces, rest | {"version": combat.version})]


def from_pieces(pieces: list[bytes], combat: NeutralCombatRules) -> FightState:
    rules, *parts, rest = pieces
    fighters: list[dict[str, msgspec.Raw]] = []
    try:
        for part in map(_fields, parts):
            if "id" in part:
                fighters.append(part)
            else:
                fighters[-1] |= part
        fields = _fields(rest)
        version = msgspec.json.decode(fields.pop("version", _FIRST_VERSION), type=int)
        whole = _encode({**fields, "rules": msgspec.Raw(rules), "fighters": fighters})
        for upgrade in _upgrades_from(version, combat):
            whole = _encode(upgrade.state(msgspec.json.decode(whole)))
        state: FightState = msgspec.json.decode(whole, type=combat.fight)
    except msgspec.DecodeError as error:
        raise Problem(f"This fight cannot be read: {error}") from error
    return state


class _CombatantRecords(msgspec.Struct):
    """The records in one piece of a state. Only a combatant's lasting piece has any."""

    record: Character | None = None
    joined_as: Character | None = None


def pictures(pieces: Iterable[bytes]) -> set[str]:
    """Returns the digest of every picture that a fight's combatants have had, at any step."""
    found: set[str] = set()
    for piece in pieces:
        with suppress(msgspec.DecodeError):  # a damaged piece must not hide the others' pictures
            held = msgspec.json.decode(piece, type=_CombatantRecords)
            found.update(*(each.pictures() for each in (held.record, held.joined_as) if each))
    return found


def action_to_bytes(action: AnsweredCommand, combat: NeutralCombatRules) -> bytes:
    return _encode(replace(action, version=combat.version))


def action_from_bytes(stored: bytes, combat: NeutralCombatRules) -> AnsweredCommand:
    action = msgspec.json.decode(stored, type=AnsweredCommand)
    for upgrade in _upgrades_from(action.version, combat):
        command = upgrade.command(msgspec.json.decode(action.command))
        action = replace(action, command=msgspec.Raw(_encode(command)))
    return action


def _upgrades_from(version: int, combat: NeutralCombatRules) -> tuple[FightUpgrade, ...]:
    if not 1 <= version <= combat.version:
        raise Problem("This fight was saved by a newer Game Manager. Update to open it.")
    return combat.upgrades[version - 1 :]
