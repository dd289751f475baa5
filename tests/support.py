"""Scripted dice and look-ups that tests of every layer share."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import product
from math import prod

from gamemanager import paths
from gamemanager.app.campaign.built_ins import BuiltIns
from gamemanager.app.campaign.campaign import Campaign
from gamemanager.app.campaign.rulebook import Rulebook
from gamemanager.app.fight.live_fight import LiveFight
from gamemanager.core.combat.game_table import GameTable
from gamemanager.core.combat.rolls.prompts import Faces, Prompt, RollPrompt, Unanswered
from gamemanager.core.combat.state import Command
from gamemanager.core.records.record_types import Record
from gamemanager.rulesets import RULESETS

BUILT_INS = BuiltIns(paths.bundled("data"))
shipped_rules = Rulebook(RULESETS, BUILT_INS).shipped


class Script:
    """A source of dice for a Table, written as the rules write them: "d20 11; d6 2, 5".

    It fails on a die of the wrong size or one too many, and as a context manager, on leaving
    with any unused.
    """

    def __init__(self, dice: str = "") -> None:
        self.left: list[tuple[int, int]] = []
        for part in filter(str.strip, dice.split(";")):
            sides, *faces = map(int, re.findall(r"\d+", part))
            self.left += [(sides, face) for face in faces]

    def __call__(self, prompt: Prompt) -> Faces:
        assert isinstance(prompt, RollPrompt), f"“{prompt.label}” is not a roll"
        taken, self.left = self.left[: len(prompt.sides)], self.left[len(prompt.sides) :]
        scripted = tuple(sides for sides, _ in taken)
        assert scripted == prompt.sides, f"“{prompt.label}” rolls {prompt.sides}, not {scripted}"
        return Faces(tuple(face for _, face in taken))

    def __enter__(self) -> "Script":
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        assert failure or not self.left, f"never rolled (sides, face): {self.left}"


def record(campaign: Campaign, name: str) -> Record:
    """The one record with exactly that name."""
    rows = [row for row in campaign.index.values() if row.name == name]
    assert len(rows) == 1, f"{len(rows)} records are called {name}"
    return campaign.read(rows[0].id)


def play(fight: LiveFight, command: Command, dice: str = "") -> None:
    """Do a command in a stored fight, typing in the scripted dice."""
    with Script(dice) as script:
        fight.do(command, by_hand=True)
        while fight.waiting:
            fight.answer(script(fight.waiting.prompt))


def every_outcome(
    run: Callable[[GameTable], object],
    answers: tuple[Faces, ...] = (),
    share: Fraction = Fraction(1),
) -> Iterator[tuple[object, Fraction]]:
    """What `run` returns for every way that its dice can fall, each with its exact chance."""
    try:
        outcome = run(GameTable(answers))
    except Unanswered as unanswered:
        sides = unanswered.prompt.sides
        for faces in product(*(range(1, size + 1) for size in sides)):
            yield from every_outcome(run, (*answers, Faces(faces)), share / prod(sides))
    else:
        yield outcome, share


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def scribble(path, table):
    """Ruin the first page of one table of a campaign file."""
    ((page,),) = run_sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def chance_of(bar, label):
    return sum(each.chance for each in bar.slices if each.label == label)
