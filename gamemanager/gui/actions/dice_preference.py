"""Remembers whose dice are typed in. It belongs to this computer, like the other preferences."""

from gamemanager.core.combat.whose_dice import DiceMode, WhoseDice
from gamemanager.gui.preferences import Preferences

MODES: dict[DiceMode, str] = {
    "rolled": "rolled for me",
    "players": "I type the players’",
    "all": "I type my own",
}
_ALL = "own dice"  # the only one of these that the first release has
_PLAYERS = "players dice"
_EXCEPTIONS = "dice exceptions"


def _is_saved(preferences: Preferences, key: str) -> bool:
    return preferences.get(key, True) == preferences.get(key, False)


def load(preferences: Preferences) -> WhoseDice:
    mode: DiceMode = "players" if preferences.get(_PLAYERS, False) else "rolled"
    saved = preferences.get(_EXCEPTIONS, dict[str, object]())
    return WhoseDice(
        "all" if preferences.get(_ALL, False) else mode,
        {key: typed for key, typed in saved.items() if isinstance(typed, bool)},
        _is_saved(preferences, _ALL) or _is_saved(preferences, _PLAYERS),
    )


def save_mode(preferences: Preferences, mode: DiceMode) -> None:
    preferences.put(_ALL, mode == "all")
    preferences.put(_PLAYERS, mode == "players")


def save_exceptions(preferences: Preferences, exceptions: dict[str, bool]) -> None:
    preferences.put(_EXCEPTIONS, exceptions)


def is_worth_offering(preferences: Preferences) -> bool:
    """Says whether the program rolls the players' dice, and the GM has never been asked."""
    return not (_is_saved(preferences, _PLAYERS) or preferences.get(_ALL, False))
