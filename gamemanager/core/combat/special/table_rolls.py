"""Rolls on the GM's random tables in a fight, from copies that travel in the command."""

from collections.abc import Iterator

from gamemanager.core.combat.logs.transcript import ASIDE
from gamemanager.core.combat.rolls.prompts import GM
from gamemanager.core.combat.state import NeutralScene
from gamemanager.core.markdown import tree
from gamemanager.core.markdown.inlines import read_inlines
from gamemanager.core.random_tables import chances
from gamemanager.core.records import random_rows as limits
from gamemanager.core.records.gm_only_text import MARK
from gamemanager.core.records.record_types import RandomTable
from gamemanager.core.value import Value, replace


class TableCopy(Value, frozen=True):
    table: RandomTable
    links: dict[str, str] = {}  # the id of each table that its rows name, by the name as written


def row_inlines(text: str) -> list[tree.Inline]:
    return list(read_inlines(text, lambda at: at, lambda at: text.count(MARK, 0, at) % 2 == 1))


class _Roller:
    def __init__(self, scene: NeutralScene, copies: tuple[TableCopy, ...], victim: str) -> None:
        self._scene, self._victim = scene, victim
        self.copies = {each.table.id: each for each in copies}
        self._rolls = 0

    def roll(self, key: str, inside: tuple[str, ...]) -> Iterator[tuple[str, bool]]:
        """Yields each piece of the result, and whether it is for the GM only."""
        copy = self.copies[key]
        self._rolls += 1
        is_endless = len(inside) >= limits.DEEPEST or self._rolls > limits.MOST_ROLLS
        if key in inside or is_endless:
            yield copy.table.title, False
            return
        if (row := self._row(copy.table)) is None:
            yield f"“{copy.table.title}” has no row left to roll.", False
            return
        for each in row_inlines(copy.table.rows[row].text):
            linked = copy.links.get(each.target, "") if isinstance(each, tree.Link) else ""
            if linked in self.copies:
                for words, is_secret in self.roll(linked, (*inside, key)):
                    yield words, is_secret or each.style.gm_only
            elif isinstance(each, tree.InlineDice):
                total = self._scene.table.total(GM, copy.table.title, each.text)
                yield str(total), each.style.gm_only
            else:
                yield each.text, each.style.gm_only

    def _row(self, table: RandomTable) -> int | None:
        scene = self._scene
        drawn = {row for key, row in scene.state.drawn_rows if key == table.id}
        allowed = [each for each in chances.open_spans(table) if each.row not in drawn]
        if not allowed:
            return None
        label = f"{table.title}, for {self._victim}"
        if table.dice:
            total = scene.table.total(GM, label, table.dice)
        else:
            rolled = scene.table.roll(GM, label, sum(row.weight for row in table.rows))
            total = rolled.faces[0]
            scene.say("{}, {}: {}", label, chances.die_name(table), rolled)
        row = next((each.row for each in allowed if each.low <= total <= each.high), None)
        if row is None:
            # One lot among the totals that are left has the same odds as rolling until one comes.
            pick = scene.table.lot(scene.fresh_id(), sum(each.all_ways for each in allowed))
            for each in allowed:
                row, pick = each.row, pick - each.all_ways
                if pick < 0:
                    break
            scene.say("That gives no row that is left, so one is drawn by lot.", tone="muted")
        if table.no_repeats and row is not None:
            scene.state = replace(
                scene.state, drawn_rows=(*scene.state.drawn_rows, (table.id, row))
            )
        return row


def roll_on(scene: NeutralScene, copies: tuple[TableCopy, ...], key: str, who: int) -> bool:
    """Rolls that table for a combatant and logs the row. Returns False if it is not there."""
    roller = _Roller(scene, copies, scene[who].name)
    if key not in roller.copies:
        return False
    pieces = list(roller.roll(key, ()))
    public = "".join(words for words, is_secret in pieces if not is_secret).strip()
    secret = "".join(words for words, is_secret in pieces if is_secret).strip()
    scene.say("{:name}, {}: {}", scene[who].name, roller.copies[key].table.title, public)
    if secret:
        scene.say("For the GM only: {}", secret, tone=ASIDE)
    return True
