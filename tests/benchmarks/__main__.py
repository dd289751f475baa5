"""Runs the benchmarks, each beside its baseline: python -m tests.benchmarks [NAME...]"""

import argparse
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import qInstallMessageHandler

NAMES = (
    "rehearsal",
    "balancing",
    "library",
    "tables",
    "browsing",
    "notes",
    "journal",
    "links",
    "reading",
    "cards",
    "fight",
    "imports",
    "import_window",
    "markdown_import",
    "kills",
    "random_input",
)


def say_what_matters(_kind, _context, message):
    """Drawing off screen, Qt complains of every window that it cannot size or raise."""
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument("--scale", type=int, default=1, help="multiplies the sizes")
    arguments = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(say_what_matters)
    for name in arguments.names or NAMES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["GAMEMANAGER_HOME"] = folder
            import_module(f"tests.benchmarks.{name}").run(Path(folder), arguments.scale)
