"""Puts a side's orders into words."""

from gamemanager.core.combat.tactics import PLAY_LEVELS, Orders
from gamemanager.core.text import counted

FLEEING = {0: "Never", 1: "At the first loss", 50: "With half out", 75: "With three quarters out"}


def orders_in_words(orders: Orders) -> str:
    """Names the orders that differ from the usual ones."""
    return ", ".join(
        filter(
            None,
            (
                "" if orders.level == Orders().level else PLAY_LEVELS[orders.level],
                "" if orders.focus else "spread fire",
                f"{counted(orders.rounds_at_range, 'round')} at range"
                if orders.rounds_at_range
                else "",
                f"bursts of {orders.burst}" if orders.burst != Orders().burst else "",
                "" if orders.grenades else "no grenades",
                f"flee {FLEEING[orders.flee_at].lower()}" if orders.flee_at else "",
            ),
        )
    )
