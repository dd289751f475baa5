"""Brings fights that earlier releases stored up to date."""

from typing import Any

from gamemanager.core.combat.state import FightUpgrade


def _mark_the_crossbow_as_house(state: dict[str, Any]) -> dict[str, Any]:
    if crossbow := state["rules"]["figures"]["classes"].get("crossbow"):
        crossbow["house"] = True
    return state


def _keep_assistants_free(command: dict[str, Any]) -> dict[str, Any]:
    """A melee under way finishes as it began, or the dice given so far would not fit it."""
    if command.get("type") == "Together":
        return command | {"attack": _keep_assistants_free(command["attack"])}
    return command | {"free_assistants": True} if command.get("type") == "Melee" else command


UPGRADES = (FightUpgrade(_mark_the_crossbow_as_house, _keep_assistants_free),)
