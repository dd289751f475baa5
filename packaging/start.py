"""Where the built program starts, and its worker processes too."""

import sys

# PyInstaller's hook teaches freeze_support to recognise a worker. The spec keeps it from running
# at every start, since only a worker or its resource tracker needs multiprocessing loaded.
if "--multiprocessing-fork" in sys.argv or "-c" in sys.argv:
    import multiprocessing

    import pyi_rth_multiprocessing  # noqa: F401

    multiprocessing.freeze_support()

from gamemanager.__main__ import run

sys.exit(run())
