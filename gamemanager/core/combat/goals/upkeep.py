"""Does what follows every command in a fight that has goals, or in which somebody is carried."""

from typing import cast

from gamemanager.core.combat.goals import judging
from gamemanager.core.combat.state import F, NeutralScene, S, Scene
from gamemanager.core.combat.ways_out import carrying


def after_command(scene: Scene[S, F]) -> None:
    neutral = cast(NeutralScene, scene)
    carrying.drop_what_cannot_be_carried(neutral)
    judging.review(neutral)


def after_round(scene: Scene[S, F]) -> None:
    judging.review(cast(NeutralScene, scene), round_is_ending=True)
