"""Exact chances, as a rule system reports them before a roll."""

from typing import NamedTuple


class Slice(NamedTuple):
    label: str
    chance: float
    tone: str = "muted"  # good, warning or bad, as the one acting would see it


class Bar(NamedTuple):
    """Outcomes that exclude one another."""

    title: str
    slices: tuple[Slice, ...]

    def chance_of(self, label: str) -> float:
        return sum(each.chance for each in self.slices if each.label == label)


class Odds(NamedTuple):
    lead: Slice | None
    bars: tuple[Bar, ...] = ()
    remark: str = ""


def percent(chance: float) -> str:
    """Never 0% of what can happen, or 100% of what might not."""
    if 0 < chance <= 0.005 or 0.995 <= chance < 1 - 1e-12:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"
