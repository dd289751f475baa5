"""Says how the columns of Infinitas appear in the window's tables."""

from gamemanager.core.columns.table_hints import TableHints
from gamemanager.core.records.record_types import CHARACTER_KINDS
from gamemanager.rulesets.infinitas.sheet import InfinitasRules


def table_hints(rules: InfinitasRules) -> TableHints:
    return TableHints(
        usual=dict.fromkeys(CHARACTER_KINDS, ("Points",)), suggestions={"Other ways": rules.ways}
    )
