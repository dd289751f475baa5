"""Decides what the middle of the encounter window shows."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import takewhile

from gamemanager.app.fight import runs
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import End, Next
from gamemanager.core.combat.group_commands import same_group
from gamemanager.core.combat.outcome import outcome_of
from gamemanager.core.combat.state import Command
from gamemanager.core.text import listed
from gamemanager.gui.actions import dice_preference, prompt_pages
from gamemanager.gui.actions.move_page import MoveDraft, MovePage, OfferedTurn
from gamemanager.gui.actions.task_move import GoalMove, with_task_move
from gamemanager.gui.fight.aftermath import AftermathPage, closed_page
from gamemanager.gui.fight.tracker import Tracker
from gamemanager.gui.fight.turn_memory import TurnMemory
from gamemanager.gui.shell.action_page import ActionPage, AnnouncementPage
from gamemanager.gui.shell.context import Context, Move, MoveKind
from gamemanager.gui.special.moves import special_moves
from gamemanager.gui.widgets.basics import Button, hint, paragraph
from gamemanager.gui.widgets.layout import LayoutPart, WidgetSlot, card, section

NEXT_TURN_ID = "fight.next"


class ActionArea(WidgetSlot):
    def __init__(self, context: Context, fight: LiveFight, tracker: Tracker) -> None:
        super().__init__()
        self._context, self._fight, self._tracker = context, fight, tracker
        fight.whose_dice = partial(dice_preference.load, context.preferences)
        self._system = context.system(fight.ruleset.key)
        self._habits: dict[int, tuple[MoveKind, int]] = {}  # each one's last move and target
        self._put_off: dict[int, tuple[int, MoveDraft]] = {}  # what each waits to do, and the round
        self._turn_memory = TurnMemory(fight)
        self._actor = 0  # whose moves the panel last offered
        self._reused_page: ActionPage | None = (
            None  # the system's own, or the one for choosing a move
        )
        self.page = ActionPage()
        self.keys: Callable[[], Mapping[str, str]] = dict

    def do(
        self,
        command: Command,
        by_hand: bool = False,
        overruled: bool = False,
        mover: int | None = None,
    ) -> None:
        """Runs a command. `mover` is given for a move that somebody makes in their own turn."""
        if not self._fight.action:
            self._turn_memory.begin(command, mover)
        try:
            self._fight.do(command, by_hand, overruled)
        finally:
            if not self._fight.action:
                self._turn_memory.abandon()

    def let_act(self, who: int | None) -> None:
        """Lets a combatant act out of turn. Given None, it goes back to whoever's turn it is."""
        self._turn_memory.now.outsider = None if who == self._tracker.acting else who
        self.refresh()

    def refresh(self) -> None:
        if self._system.round_page and self.page is self._reused_page and self._is_under_way:
            self.page.refresh()
            return
        self.page.leave()
        if isinstance(self.page, MovePage):
            self._turn_memory.now.drafts[self._actor] = self.page.draft
        self._turn_memory.catch_up(self._tracker.acting)
        outsider = self._turn_memory.now.outsider
        self.page = self._next_page(self._tracker.acting if outsider is None else outsider)
        if not isinstance(self.page, MovePage):
            self._tracker.mark_targets(())
        self.hold(self.page, lasting=self.page is self._reused_page)
        (self.page if self.page.focusProxy() else self._tracker).setFocus()

    def aim_at(self, who: int) -> None:
        if isinstance(self.page, MovePage):
            self.page.point_at(who)

    @property
    def _is_under_way(self) -> bool:
        fight = self._fight
        return not (
            fight.waiting or fight.state.over or runs.closed_as(fight.campaign, fight.row.id)
        )

    def _next_page(self, actor: int | None) -> ActionPage:
        fight, state = self._fight, self._fight.state
        if closed := runs.closed_as(fight.campaign, fight.row.id):
            return closed_page(fight, closed, self.window().close)
        if fight.waiting:
            return prompt_pages.page_for(fight, self._context)
        if state.over:
            return AftermathPage(self._context, fight)
        if self._system.round_page:
            self._reused_page = self._reused_page or self._system.round_page(
                self._context, fight, self.do
            )
            self._reused_page.refresh()
            return self._reused_page
        if not state.present:
            how = "Type a name in the box at the bottom left, such as “Dana” or “2d6 hound”."
            return AnnouncementPage("Nobody is here yet", [paragraph(how, "muted")])
        if not state.round:
            return AnnouncementPage("Ready", self._briefing(), "Begin", partial(self.do, Next()))
        if actor is None:
            why = paragraph("Add someone, correct someone, or end the fight.", "muted")
            return AnnouncementPage(
                "Nobody can act", [why], "End the fight", partial(self.do, End())
            )
        self._reused_page = self._reused_page or MovePage(fight, self._tracker.mark_targets)
        assert isinstance(self._reused_page, MovePage)
        self._actor = actor
        self._reused_page.offer(self._turn(actor))
        return self._reused_page

    def _briefing(self) -> list[LayoutPart]:
        fight = self._fight
        sides: dict[str, list[str]] = {}
        for fighter in fight.state.present:
            sides.setdefault(fighter.side, []).append(fighter.name)
        return [
            *(
                section(side, card(paragraph(listed(names)), pad=(12, 8, 12, 8)))
                for side, names in sides.items()
            ),
            hint("Double-click a combatant to correct them."),
        ]

    def _turn(self, actor: int) -> OfferedTurn:
        fighters = self._fight.state.fighters
        usual, last = self._habits.get(actor, (None, None))
        order = self._tracker.rows_in_order
        likeliest = min(
            order,
            key=lambda s: (
                s.id == actor,
                fighters[s.id].side == fighters[actor].side,
                s.out,
                s.id != last,
            ),
        )

        def make(move: Move, command: Command, by_hand: bool, overruled: bool) -> None:
            if move.hostile and (target := command.target_id) is not None:
                self._habits[actor] = (move.kind, target)
            elif move.kind is GoalMove.TASK:
                self._habits.pop(actor, None)
            if command.passes_turn and not move.command.passes_turn and command.actor_id == actor:
                self._put_off[actor] = (self._fight.state.round, MoveDraft(move.kind, move.command))
            else:
                self._put_off.pop(actor, None)
            in_turn = actor == self._tracker.acting and not command.passes_turn
            self.do(command, by_hand, overruled, actor if in_turn else None)

        line = self._system.turn_line(self._fight.state, actor)
        now, in_turn = self._turn_memory.now, actor == self._tracker.acting
        if in_turn and now.acted == actor and not line:
            line = f"Has acted. Press {self.keys().get(NEXT_TURN_ID)} for the next turn."
        notices = []
        if in_turn and now.mover is not None and now.mover != actor:
            passed = (
                f"{fighters[now.mover].name} can do no more, so the turn has already passed on."
            )
            notices.append(card((paragraph(passed), 1), tone="warning", pad=(12, 8, 8, 8)))
        if not in_turn:
            back = Button("Back to the turn", partial(self.let_act, None))
            notices.append(card((paragraph("Acting out of turn."), 1), back, tone="warning"))
        outcome = outcome_of(self._fight.combat, self._fight.state)
        is_last_side = outcome and outcome.winner is not None and not outcome.by_goals
        if outcome and is_last_side and len({f.side for f in fighters}) > 1:
            end = Button("End the fight", partial(self.do, End()))
            notices.append(
                card(
                    (paragraph(f"One side is left standing: {outcome.winner}."), 1),
                    end,
                    tone="warning",
                )
            )
        moves = self._system.moves(self._fight.state, actor, likeliest.id)
        if fighters[actor].record.special_actions:
            moves[1:1] = special_moves(self._fight, actor, likeliest.id)
        moves = with_task_move(self._fight.combat, self._fight.state, actor, moves)
        ids = [each.id for each in order if not (each.out or each.acted_early)]
        after = ids[ids.index(actor) :] if actor in ids else []
        fellows = list(takewhile(lambda who: same_group(fighters[actor], fighters[who]), after))
        return OfferedTurn(
            fighters[actor].name,
            moves,
            make,
            self.keys(),
            self._context.shows_odds,
            usual,
            line,
            tuple(notices),
            group=len(fellows) if in_turn else 0,
            draft=now.drafts.get(actor) or self._move_put_off(actor),
        )

    def _move_put_off(self, actor: int) -> MoveDraft | None:
        """Returns the move that a combatant has waited this round to make, if it still can be."""
        round, draft = self._put_off.get(actor, (0, None))
        is_due = round == self._fight.state.round
        return draft if draft and is_due and not self._fight.objection(draft.command) else None
