"""A fight stored by an earlier release is brought up to date as it is read."""

from dataclasses import replace

import msgspec
import pytest

from gamemanager.app.fight import stored_fight
from gamemanager.app.fight.play import AnsweredCommand
from gamemanager.core.combat.commands import Remark
from gamemanager.core.combat.state import FightUpgrade
from gamemanager.core.errors import Problem


def later_release(combat):
    upgrade = FightUpgrade(
        lambda state: state | {"name": f"{state['name']}!"},
        lambda command: command | {"text": f"{command['text']}!"},
    )
    return replace(combat, upgrades=(*combat.upgrades, upgrade))


def test_a_state_is_upgraded_once(fight):
    later = later_release(fight.combat)
    upgraded = stored_fight.from_pieces(stored_fight.to_pieces(fight.state, fight.combat), later)
    assert (upgraded.name, upgraded.fighters) == ("Pier!", fight.state.fighters)
    assert stored_fight.from_pieces(stored_fight.to_pieces(upgraded, later), later) == upgraded


def test_a_half_answered_action_is_upgraded_once(fight):
    later, action = (
        later_release(fight.combat),
        AnsweredCommand(msgspec.Raw(msgspec.json.encode(Remark("Hi")))),
    )
    for stored_by in (fight.combat, later):
        action = stored_fight.action_from_bytes(
            stored_fight.action_to_bytes(action, stored_by), later
        )
        assert msgspec.json.decode(action.command, type=Remark) == Remark("Hi!")


def test_a_fight_from_a_newer_release_says_so(fight):
    pieces = stored_fight.to_pieces(fight.state, later_release(fight.combat))
    with pytest.raises(Problem, match="newer Game Manager"):
        stored_fight.from_pieces(pieces, fight.combat)
