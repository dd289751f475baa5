"""Says who has parted with a weapon. Each rule system says whether that leaves them disarmed."""

from gamemanager.core.combat.state import Badge, FightState

DISARMED = Badge.public("Disarmed", "warning")
DISARMED_MEANS = "They have lost a weapon in this fight, and have no other ready."


def has_lost_a_weapon(state: FightState, who: int) -> bool:
    moved = {key for key, each in state.origins.items() if each.owner == who and not each.is_part}
    if not moved:
        return False
    elsewhere = [each.copy for each in state.ground]
    elsewhere += [c for each in state.fighters if each.id != who for c in each.record.inventory]
    return any(copy.id in moved and copy.item.kind == "weapon" for copy in elsewhere)
