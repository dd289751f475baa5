"""Builds the sheet from which a player plays under Infinitas."""

from functools import partial

from PySide6.QtWidgets import QWidget

from gamemanager.core.combat.own_rolls import PLAYER
from gamemanager.core.records.inventory import titled
from gamemanager.core.records.record_types import Carried
from gamemanager.core.text import counted
from gamemanager.gui.bound import Bound
from gamemanager.gui.player import parts
from gamemanager.gui.shell.context import PlayColumns, PlayerScreens, PlaySheet
from gamemanager.gui.systems.infinitas.sheet import LIKE
from gamemanager.gui.widgets.basics import Button, hint
from gamemanager.gui.widgets.layout import Rebuilt, card, column, flow, section, shown_when
from gamemanager.rulesets.infinitas import INFINITAS, weapons
from gamemanager.rulesets.infinitas.combat.commands import RollAlone
from gamemanager.rulesets.infinitas.combat.contest import Contender
from gamemanager.rulesets.infinitas.combat.own_rolls import OWN_ROLLS, LosePoint
from gamemanager.rulesets.infinitas.sheet import BEST, SHEET, ways_of


def _columns(play: PlaySheet) -> PlayColumns:
    rules, character = play.context.rules(INFINITAS), play.character

    def way(skill: tuple[str, int]) -> QWidget:
        name, level = skill
        roll = Button("Roll", partial(play.roll, name, RollAlone(PLAYER, name)))
        roll.setAccessibleName(f"Roll {name}")
        like = LIKE[max(-BEST, min(BEST, level)) + BEST]
        return parts.titled_card("", name, hint(f"{rules.level(level)} · {like}"), [roll])

    def weapon(copy: Carried) -> QWidget:
        name, skill = copy.item.title, weapons.way_of(copy.item)
        attack = partial(play.roll, name, RollAlone(PLAYER, skill))
        button = parts.named_button("Attack", name, attack, "primary" if copy.equipped else "")
        return parts.titled_card("sword-cross", titled(copy), hint(f"Rolls {skill}"), [button])

    def is_weapon(copy: Carried) -> bool:
        return copy.item.kind == "weapon"

    sheet = character.profile(SHEET)
    ways = sheet.derived(lambda now: [(w, now.skills.get(w, 0)) for w in ways_of(now, rules)])
    arms = character.derived(lambda who: list(filter(is_weapon, who.inventory)))
    return PlayColumns(
        [
            section("Ways of contending", parts.listed_cards(ways, way)),
            shown_when(arms, bool, section("Weapons", parts.listed_cards(arms, weapon))),
        ],
        [_points(play), parts.gear(character, is_weapon, lambda copy: "")],
    )


def _points(play: PlaySheet) -> QWidget:
    me: Bound[Contender] = play.fight.derived(lambda state: state.fighters[PLAYER])

    def boxes(now: Bound[Contender]) -> QWidget:
        return parts.Boxes("Points", now.derived(lambda f: f.points), now.value.sheet.points)

    def told(now: Contender) -> str:
        left = f"{now.points} of {counted(now.sheet.points, 'point')}"
        return left if now.points else "Incapacitated, until the contest is over"

    lose = Button("I lost the round", partial(play.roll, "Round lost", LosePoint()), icon="bandage")
    over = Button("The contest is over", partial(play.roll, "Contest over", OWN_ROLLS.ending))
    me.watch(lambda now: lose.setEnabled(bool(now.points)))
    me.watch(lambda now: over.setEnabled(bool(now.lost)))
    content = column(
        parts.live(me, told, "strong"),
        Rebuilt(me, boxes, lambda now: now.sheet.points),
        hint("Points are luck and grit, not health. They are full again for each contest."),
        flow(lose, over, gap=4),
    )
    dead = shown_when(play.character, lambda who: who.dead, parts.notice("Dead."))
    return section("Points", dead, card(content, pad=parts.CARD))


PLAYER_SCREENS = PlayerScreens(OWN_ROLLS, _columns)
