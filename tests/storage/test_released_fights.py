"""Every record, undo step and fight in the released campaigns opens, undoes and redoes.

Each format's expected.json is what the released program itself read in them.
"""

import json
import operator
import shutil
from contextlib import closing
from functools import reduce
from hashlib import sha256
from pathlib import Path
from random import Random

import msgspec
import pytest

from gamemanager.app.fight import stored_fight
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.commands import End
from gamemanager.core.combat.logs.log import plain
from gamemanager.core.combat.rolls.prompts import ChoicePrompt, Picks, RollPrompt
from gamemanager.core.value import document
from gamemanager.rulesets import RULESETS
from tests.formats.transfer import everything

FOLDER = Path(__file__).with_name("released")
EXPECTED = {
    name: expected
    for file in sorted(FOLDER.glob("*.expected.json"))
    for name, expected in json.loads(file.read_text("utf-8")).items()
}


@pytest.fixture
def open_released(opener, tmp_path):
    return lambda name: closing(opener.open(Path(shutil.copy(FOLDER / name, tmp_path))))


def open_fights(campaign):
    """Each fight, reopened if it was closed."""
    rows = campaign.file.fights.all()
    campaign.commit("Reopen", settings={f"fights/{row.id}": None for row in rows})
    return [LiveFight(campaign, row.id, Random(1)) for row in rows]


def holds(read, stored):
    """Whether all that was stored is in what was read, which may have gained defaults."""
    if isinstance(stored, dict):
        return all(key in read and holds(read[key], part) for key, part in stored.items())
    if isinstance(stored, list):
        return len(read) == len(stored) and all(map(holds, read, stored))
    return read == stored


def stored_commands(fight):
    """Each step's command, by the step's number."""
    shapes = reduce(operator.or_, fight.combat.commands)
    for number, step in enumerate(fight.campaign.file.fights.whole(fight.row.id).steps):
        if step.command:
            action = stored_fight.action_from_bytes(step.command, fight.combat)
            yield number, msgspec.json.decode(action.command, type=shapes)


def test_every_released_campaign_is_checked():
    of_a_gm = set(FOLDER.glob("*.campaign")) - set(FOLDER.glob("*.character.campaign"))
    assert {file.name for file in of_a_gm} == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_every_step_opens_undoes_and_redoes(open_released, name):
    with open_released(name) as campaign:
        fights = open_fights(campaign)
        assert {fight.row.id for fight in fights} == set(EXPECTED[name]["fights"])
        for fight in fights:
            expected = EXPECTED[name]["fights"][fight.row.id]
            fight.rewind(0)
            states = [fight.state]
            while fight.can_redo:
                fight.redo()
                states.append(fight.state)
            assert len(states) == expected["steps"]
            for number, state in reversed(list(enumerate(states))):
                assert fight.state == state
                rules, *parts, rest = map(json.loads, campaign.file.fights.pieces(state.id, number))
                rest.pop("version", None)  # of the stored shape, which is no part of the state
                fighters = list(map(operator.or_, parts[::2], parts[1::2]))
                assert holds(document(state), rest | {"rules": rules, "fighters": fighters})
                assert len(fight.combat.standings(state)) == len(state.present)
                fight.undo()
            log = "\n".join(plain(line) for step in fight.log(0, len(states)) for line in step)
            assert sha256(log.encode()).hexdigest()[:16] == expected["log"]
            offered = {
                f"{offer.roll}/{modifier.key}"
                for number, command in stored_commands(fight)
                for offer in command.offers(states[number - 1])
                for modifier in offer.modifiers
            }
            assert offered >= set(expected["modifiers"]), "a stored action switches these by key"


@pytest.mark.parametrize("name", EXPECTED)
def test_every_fight_carries_on_to_its_end(open_released, name):
    chance = Random(1)

    def answer_all(fight):
        while fight.waiting:
            prompt = fight.waiting.prompt
            if isinstance(prompt, RollPrompt):
                fight.answer(prompt.rolled(chance))
            else:
                fight.answer(
                    Picks((prompt.options[0].key,) if isinstance(prompt, ChoicePrompt) else ())
                )

    with open_released(name) as campaign:
        for fight in open_fights(campaign):
            asks = fight.waiting.prompt.label if fight.waiting else ""
            assert asks == EXPECTED[name]["fights"][fight.row.id]["asks"]
            answer_all(fight)
            if not fight.state.over:
                fight.do(End())
                answer_all(fight)
            assert fight.state.over


@pytest.mark.parametrize("name", EXPECTED)
def test_the_library_undoes_to_its_start_and_redoes(open_released, name):
    with open_released(name) as campaign:
        libraries = [everything(campaign)]
        assert len(libraries[0]) == EXPECTED[name]["records"]
        while campaign.undoable():
            campaign.undo()
            libraries.append(everything(campaign))
        assert libraries[-1] != libraries[0]
        for library in reversed(libraries[:-1]):
            campaign.undo(redo=True)
            assert everything(campaign) == library


def test_together_they_hold_every_released_command(open_released):
    found = set()
    for name in (each for each in EXPECTED if each.startswith("format-1")):
        with open_released(name) as campaign:
            for fight in open_fights(campaign):
                found |= {(fight.ruleset.key, type(each)) for _, each in stored_commands(fight)}
    names = (FOLDER / "format-1.names.txt").read_text("utf-8").splitlines()
    missing = [
        (ruleset.key, tag)
        for ruleset in RULESETS
        for command in ruleset.combat.commands
        if f"{ruleset.key}.command<type={(tag := command.__struct_config__.tag)}>" in names
        and (ruleset.key, command) not in found
    ]
    assert missing == [("infinitas", "Together")]  # which has no attack to make together
