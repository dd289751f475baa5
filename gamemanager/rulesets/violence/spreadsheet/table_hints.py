"""Says how the columns of Violence appear in the window's tables."""

from gamemanager.core.table_hints import TableHints
from gamemanager.rulesets.violence.model.rules import ViolenceRules


def table_hints(rules: ViolenceRules) -> TableHints:
    return TableHints(
        usual={
            "agent": ("Skills", "Melee training", "Shooting training"),
            "npc": ("Melee training", "Shooting training"),
            "monster": ("Evasion", "Shooting", "Melee", "Appearing"),
            "weapon": ("Violence class", "Magazine"),
            "armour": ("Violence class",),
        },
        suggestions={"Skills": rules.skills, "Traits": rules.traits},
        # Dictated experiences and breakdowns are locked, and the slots for experiences can be full.
        sheet_only=("Experiences", "Breakdown"),
    )
