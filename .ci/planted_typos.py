"""Typos that mypy must catch. If one stops being an error, mypy reports its unused `ignore`."""

from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.value import replace
from gamemanager.gui.bound import Bound
from gamemanager.rulesets.violence.commands.shooting import Shoot
from gamemanager.rulesets.violence.model.state import ViolenceScene


def in_a_form(command: Bound[Shoot]) -> None:
    command["distanse"]  # type: ignore[index]
    command.part(lambda shot: shot.distanse)  # type: ignore[attr-defined]


def in_a_rule(scene: ViolenceScene, who: int) -> None:
    scene.change(who, pron="yes")  # type: ignore[attr-defined]
    scene.put(replace(scene[who], pron="yes"))  # type: ignore[call-arg]
    scene.put(replace(scene[who], hidden="yes"))  # type: ignore[arg-type]


def outside_the_rules(fight: LiveFight) -> list[object]:
    return [fighter.nam for fighter in fight.state.fighters]  # type: ignore[attr-defined]
