"""Names the files that a message is about."""

from collections.abc import Collection

from gamemanager.core.text import listed, shortened


def some_named(paths: Collection[str], most: int = 5) -> str:
    names = [f"“{shortened(path, 80)}”" for path in sorted(paths)[:most]]
    return listed(names + ([f"{len(paths) - most:,} more"] if len(paths) > most else []))
