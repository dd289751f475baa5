"""Brings fights that earlier releases stored up to date."""

from typing import Any

from gamemanager.core.fight import FightUpgrade


def _mark_the_crossbow_as_house(state: dict[str, Any]) -> dict[str, Any]:
    if crossbow := state["rules"]["figures"]["classes"].get("crossbow"):
        crossbow["house"] = True
    return state


UPGRADES = (FightUpgrade(_mark_the_crossbow_as_house),)
