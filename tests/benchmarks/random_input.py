"""A long run of random clicks and keys, which fails on any exception or inexact undo."""

import faulthandler
import os
import traceback
from unittest import mock

from PySide6.QtWidgets import QApplication

from gamemanager.cli import main
from gamemanager.gui.actions import dice_preference
from gamemanager.gui.launch import apply_style
from gamemanager.gui.preferences import Preferences
from tests.gui.conftest import Program
from tests.gui.random_user import RandomUser
from tests.gui.test_random_input import FIGHTS

RUNS, INPUTS = 12, 500
LONGEST_RUN = 300  # seconds


def one_run(home, seed):
    program = Program(main.opener(), home)
    library = program.start()
    library.open("Encounters", FIGHTS[seed % len(FIGHTS)])
    library.click("Start the fight")
    if seed % 2:
        program.fight.press("Ctrl+Shift+P")
        dice_preference.save_mode(program.workspace.window.context.preferences, "players")
    try:
        return RandomUser(program, seed).play(INPUTS)
    finally:
        program.quit()


def run(folder, scale, first=0):
    apply_style(QApplication.instance() or QApplication([]), Preferences(folder))
    undos = faults = 0
    faulthandler.enable()
    for seed in range(first, first + RUNS * scale):
        faulthandler.dump_traceback_later(LONGEST_RUN, exit=True)  # a hang is a fault too
        try:
            with mock.patch.dict(os.environ, GAMEMANAGER_HOME=str(folder / str(seed))):
                undos += one_run(folder / str(seed), seed)
        except Exception:
            faults += 1
            print(f"Seed {seed}:\n{traceback.format_exc()}", flush=True)
    faulthandler.cancel_dump_traceback_later()
    print(f"Random input: {RUNS * scale} runs of {INPUTS}, {undos} undos checked, {faults} faults")
    if faults:
        raise SystemExit(1)
