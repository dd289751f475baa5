"""Opens the example campaign's window from the copy installed in the folder given."""

import sys
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from gamemanager import paths
from gamemanager.app.campaign.built_ins import START_PAGE
from gamemanager.cli.main import opener
from gamemanager.gui.launch import apply_style
from gamemanager.gui.preferences import Preferences
from gamemanager.gui.workspace import Workspace

for folder in ("data", "ui", "resources", "docs"):
    assert paths.bundled(folder).is_relative_to(Path(sys.argv[1]).resolve()), folder
    assert paths.bundled(folder).is_dir(), folder
app, preferences = QApplication([]), Preferences(paths.user_folder())
apply_style(app, preferences)
window = Workspace(opener(), preferences, Random(0)).start(None)
assert len(window.campaign.index.of_kinds(["agent"])) == 4
assert window.navigator.chosen == [START_PAGE]
window.close()
print("The installed copy opens the example campaign.")
