"""Says how a rehearsal plays Infinitas."""

from gamemanager.core.combat.commands import Next
from gamemanager.core.combat.tactics import Fate, Tactics
from gamemanager.rulesets.infinitas.contest import Contender, Contest

TACTICS = Tactics[Contest, Contender](
    "Everyone rolls every round, with the modifiers that they have now and, unless you have said "
    "otherwise, the skill that goes with what they have in hand. Dice never kill.",
    ("flee_at",),
    ("Loses a point", "Incapacitated", ""),
    lambda state, began, ended: Fate(ended.lost > began.lost, not ended.points, False),
    lambda fight: fight.do(Next()),
    round_in_play=lambda state: state.round + 1,
)
