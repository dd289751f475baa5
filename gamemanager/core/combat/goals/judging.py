"""Works out which goals are met and which have failed, and says so in the log."""

from gamemanager.core.combat.goal_progress import FightGoals, GoalProgress, GoalStatus
from gamemanager.core.combat.goals import wording
from gamemanager.core.combat.goals.subjects import subjects, takes_part
from gamemanager.core.combat.outcome import still_fighting
from gamemanager.core.combat.state import PRISONERS, Combatant, NeutralScene
from gamemanager.core.records.goals import Goal
from gamemanager.core.value import replace


class _Judge:
    def __init__(self, scene: NeutralScene, goals: FightGoals, round_is_ending: bool) -> None:
        combat, state, side = scene.combat, scene.state, goals.plan.side
        self._combat, self._state, self._goals, self._rules = combat, state, goals, combat.goals
        self._rounds = state.round if round_is_ending else combat.goals.rounds_played(state)
        cast = [*filter(takes_part, state.fighters)]
        ours, theirs = [f for f in cast if f.side == side], [f for f in cast if f.side != side]
        self._is_standing = any(combat.is_standing(state, f) for f in ours)
        self._is_beaten = bool(ours) and not any(still_fighting(combat, state, f) for f in ours)
        self._holds_the_field = (
            self._is_standing
            and bool(theirs)
            and not any(still_fighting(combat, state, f) for f in theirs)
        )

    def judged(self) -> FightGoals:
        """Judges the goals that can win first, since a deadline rests on them.

        Once the fight is won, it cannot be lost by a later fall or deadline. If somebody falls in
        the very action that would have won it, it is lost.
        """
        plan, was = self._goals.plan, self._goals
        progress = {goal.id: self._winning(goal) for goal in plan.goals if goal.can_win}
        wins = self._combined([each.status for each in progress.values()])
        status = "failed" if wins == "open" and self._is_beaten else wins
        for goal in plan.goals:
            if not goal.can_win:
                progress[goal.id] = self._losing(goal, wins == "met")
                status = "failed" if progress[goal.id].status == "failed" else status
        return replace(was, progress=progress, status=status)

    def _combined(self, statuses: list[GoalStatus]) -> GoalStatus:
        if not statuses:
            return "met" if self._holds_the_field else "open"
        decisive: GoalStatus = "failed" if self._goals.plan.needs_all else "met"
        if decisive in statuses:
            return decisive
        return "open" if "open" in statuses else statuses[0]

    def _winning(self, goal: Goal) -> GoalProgress:
        was = self._goals.of(goal)
        if was.final or (self._state.over and was.status == "failed"):
            return was
        if goal.kind == "task":
            return replace(was, status="met" if was.successes >= goal.number else "open")
        if goal.kind != "hold":
            who = subjects(self._state, goal)
            judge = self._capture(who) if goal.kind == "capture" else self._escape(goal, who)
            return GoalProgress(judge if who else "open")
        if self._rounds >= goal.number and self._is_standing:
            return GoalProgress("met", final=True)
        return GoalProgress(
            "met" if self._holds_the_field else "failed" if self._is_beaten else "open"
        )

    def _capture(self, wanted: list[Combatant]) -> GoalStatus:
        living = [each for each in wanted if not self._rules.is_dead(each)]
        if any(each.way_out in PRISONERS for each in living):
            return "met"
        within_reach = [each for each in living if not self._rules.has_got_away(each)]
        if not within_reach:
            return "failed"
        # Whoever is left lying at the end is at the mercy of those who hold the field.
        return "met" if self._state.over and self._holds_the_field else "open"

    def _escape(self, goal: Goal, who: list[Combatant]) -> GoalStatus:
        living = [each for each in who if not self._rules.is_dead(each)]
        if not living or (goal.record and len(living) < len(who)):
            return "failed"
        if all(map(self._rules.has_got_away, living)):
            return "met"
        return "failed" if self._is_beaten else "open"

    def _losing(self, goal: Goal, is_won: bool) -> GoalProgress:
        was = self._goals.of(goal)
        if was.final:
            return was
        if goal.kind == "deadline":
            has_failed = self._rounds >= goal.number and not is_won
        else:
            is_safe = is_won and self._goals.status == "met"
            has_failed = not is_safe and any(map(self._has_fallen, subjects(self._state, goal)))
        if has_failed:
            return GoalProgress("failed", final=self._state.round > 0)
        return GoalProgress("met" if is_won else "open")

    def _has_fallen(self, fighter: Combatant) -> bool:
        if fighter.way_out:
            return fighter.way_out != "fled"
        is_up = still_fighting(self._combat, self._state, fighter)
        return not (is_up or self._rules.has_got_away(fighter))


def review(scene: NeutralScene, round_is_ending: bool = False) -> None:
    """Brings the goals up to date. Among those who act at once, it waits until all of them have."""
    was = scene.state.goals
    if was is None or scene.combat.mid_moment(scene.state):
        return
    now = _Judge(scene, was, round_is_ending).judged()
    if now != was:
        scene.state = replace(scene.state, goals=now)
        if scene.watched:
            _announce(scene, was, now)


def _announce(scene: NeutralScene, was: FightGoals, now: FightGoals) -> None:
    for goal in now.plan.goals:
        status = now.of(goal).status
        if status != was.of(goal).status and (goal.can_win or status == "failed"):
            words = wording.sentence_in(scene.state, goal)
            scene.say("{}: {}.", wording.NEWS[status], words, tone=wording.TONES[status])
    if now.status != was.status:
        told = wording.verdict(now) or "The fight is undecided again."
        scene.say("{}", told, tone=wording.TONES[now.status])
