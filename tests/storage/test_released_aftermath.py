"""Fights that format 1 stored can pass items on, and are written to the sheets."""

import shutil
from contextlib import closing

from gamemanager.app.fight import aftermath
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.items import moving
from gamemanager.core.combat.items.commands import Give
from gamemanager.core.combat.rolls.prompts import DECLINE, Picks
from tests.storage.test_released_fights import EXPECTED, FOLDER, open_fights


def test_an_item_is_passed_on_in_a_released_fight_of_each_system(opener, tmp_path):
    played = set()
    for name in (each for each in EXPECTED if (FOLDER / each).is_file()):
        with closing(opener.open(shutil.copy(FOLDER / name, tmp_path / name))) as campaign:
            for fight in open_fights(campaign):
                if fight.ruleset.key in played:
                    continue
                fight.cancel()
                if fight.state.over:
                    fight.undo()
                agents = [each for each in fight.state.present if each.record.kind == "agent"]
                if len(agents) > 1 and (held := moving.held_by(fight.combat, agents[0])):
                    check_gift(fight, *agents[:2], held[0].copy)
                    played.add(fight.ruleset.key)
    assert played == {"violence", "nights", "infinitas"}


def check_gift(fight, giver, taker, copy):
    def counts():
        sheets = (fight.campaign.get(each.record.id) for each in (giver, taker))
        return [sum(c.count for c in s.inventory if c.item.id == copy.item.id) for s in sheets]

    had, other_had = counts()
    for command in (Give(giver.id, taker.id, copy.id), End()):
        fight.do(command, overruled=True)
        while fight.waiting:
            fight.answer(Picks((DECLINE,)))
    aftermath.write_back(fight)
    assert counts() == [had - 1, other_had + 1]
    fight.campaign.undo()
