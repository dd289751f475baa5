"""Says what cover and range mean under Violence."""

from gamemanager.core.combat.positions import range_between
from gamemanager.core.combat.state import PositionRules
from gamemanager.core.value import replace
from gamemanager.rulesets.violence.combat import pseudohistorical
from gamemanager.rulesets.violence.model.rules import ViolenceRange
from gamemanager.rulesets.violence.model.state import CarriedGear, ViolenceFight, ViolenceFighter

RANGES: tuple[ViolenceRange, ...] = ("close", "medium", "long")
COVERED, IN_THE_OPEN = "In cover or moving", "Still, in the open"


def range_matters(state: ViolenceFight, gun: CarriedGear | None) -> bool:
    if not gun or pseudohistorical.in_use(state):
        return False
    return bool(state.rules.gear_class(gun.gear.kind).check_at)


def last_range(state: ViolenceFight, one: int, other: int) -> ViolenceRange | None:
    last = range_between(state, one, other)
    return next((each for each in RANGES if each == last), None)


POSITIONS = PositionRules[ViolenceFight, ViolenceFighter](
    ranges=RANGES,
    usual_range="medium",
    minds_range=lambda state, fighter: any(
        range_matters(state, gun) for gun in fighter.arms_for(state.rules, "gun")
    ),
    covers=lambda state: (COVERED, IN_THE_OPEN),
    cover_of=lambda fighter: IN_THE_OPEN if fighter.in_the_open else COVERED,
    with_cover=lambda state, fighter, cover: replace(fighter, in_the_open=cover == IN_THE_OPEN),
)
